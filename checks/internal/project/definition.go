package project

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Check is a command that must have passed on the source as it is.
type Check struct {
	Name    string `toml:"name"`
	Command string `toml:"command"`
	// When are the files that make it due. Without any, all source does.
	When Globs `toml:"when"`
}

// Rule says that when one of some files changes, one of some others must.
type Rule struct {
	When  Globs `toml:"when"`
	Needs Globs `toml:"needs"`
}

// Globs are patterns of paths from the root. The name of a folder stands for all that is in it.
// As in .gitignore, a pattern such as "*.py" matches in any folder.
type Globs []string

// Match reports whether one of the patterns takes in a file.
func (globs Globs) Match(file string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		if strings.Contains(glob, "*") && !strings.Contains(glob, "/") {
			glob = "**/" + glob
		}
		glob = strings.Trim(path.Clean(glob), "/")
		return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
	})
}

// Among returns the files that match.
func (globs Globs) Among(files []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !globs.Match(file) })
}

// fault returns what is wrong with the patterns, or "".
func (globs Globs) fault() string {
	for _, glob := range globs {
		switch {
		case strings.Contains(glob, `\`):
			return fmt.Sprintf("the pattern %q has a backslash, and folders are parted by /", glob)
		case strings.HasPrefix(glob, "!"):
			return fmt.Sprintf("the pattern %q begins with !, and files cannot be left out", glob)
		case path.Clean(glob) == "." || !doublestar.ValidatePattern(glob):
			return fmt.Sprintf("%q is no pattern of files", glob)
		}
	}
	return ""
}

// DoneNames reports whether a check or a rule names a file among those that it depends on.
func (c Config) DoneNames(file string) bool { return c.WhenPatterns().Match(file) }

// WhenPatterns are those of all checks and rules.
func (c Config) WhenPatterns() Globs {
	var all Globs
	for _, check := range c.Done.Checks {
		all = append(all, check.When...)
	}
	for _, rule := range c.Done.Rules {
		all = append(all, rule.When...)
	}
	return all
}

func (c Config) checkDefinitionOfDone(text string) error {
	for i, check := range c.Done.Checks {
		if fault := check.fault(c.Done.Checks[:i]); fault != "" {
			return tableError(text, "check", i, fault)
		}
	}
	for i, rule := range c.Done.Rules {
		if fault := rule.fault(); fault != "" {
			return tableError(text, "rule", i, fault)
		}
	}
	return nil
}

func (c Check) fault(earlier []Check) string {
	switch {
	case strings.TrimSpace(c.Name) == "":
		return "it has no name"
	case slices.ContainsFunc(earlier, func(other Check) bool { return other.Name == c.Name }):
		return fmt.Sprintf("another check has the name %q", c.Name)
	case strings.TrimSpace(c.Command) == "":
		return "it has no command"
	}
	return cmp.Or(hiddenFailureIn(strings.TrimSpace(c.Command)), c.When.fault())
}

// hiddenFailureIn knows the usual ways in which a command succeeds although a part of it fails.
func hiddenFailureIn(command string) string {
	unquoted := regexp.MustCompile(`(?s)'[^']*'|"[^"]*"|\\.|(&&|\|)\s*\n`).ReplaceAllString(command, "$1 ")
	has := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(unquoted) }
	switch {
	case has(`\|\|\s*(true|:)\s*$`):
		return "its command cannot fail"
	case has(`\b(set|exit|if|for|while|case)\s|[({#]|<<`):
		return "" // a script that sees to its own exit code
	case has(`[^|]\|\s*(tail|head|tee|cat)\b[^|&;]*$`):
		return "the end of its pipe hides a failure"
	case has(`[;\n]\s*\S`):
		return "only the last of its commands would count, unless they are joined with &&"
	}
	return ""
}

func (r Rule) fault() string {
	switch {
	case len(r.When) == 0:
		return `it has no "when", the files whose change it is about`
	case len(r.Needs) == 0:
		return `it has no "needs", the files of which one must change too`
	}
	return cmp.Or(r.When.fault(), r.Needs.fault())
}

// tableError names the line of a table's header or, where the tables are written inline, that of their key.
func tableError(text, key string, index int, fault string) error {
	starts := regexp.MustCompile(`(?im)^[ \t]*(\[\[[ \t]*)?(done[ \t]*\.[ \t]*)?`+key+`[ \t]*(\]\]|=)`).FindAllStringIndex(text, -1)
	line := 1
	if len(starts) > 0 {
		line += strings.Count(text[:starts[min(index, len(starts)-1)][0]], "\n")
	}
	return fmt.Errorf("%s line %d: done.%s: %s; correct that %s", ConfigFile, line, key, fault, key)
}

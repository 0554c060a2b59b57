package git

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/config"
)

// configFiles are parsed git config files. A later one overrides an earlier one.
// A nil element stands for a file that go-git cannot parse.
type configFiles []*config.Config

// readConfigFiles skips the files that do not exist.
func readConfigFiles(files ...string) configFiles {
	var all configFiles
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			continue
		}
		parsed := config.New()
		if config.NewDecoder(bytes.NewReader(data)).Decode(parsed) != nil {
			parsed = nil
		}
		all = append(all, parsed)
	}
	return all
}

// userConfigPaths lists the config files outside the repository, in the order in which git reads them.
func userConfigPaths() []string {
	system := cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig")
	global := os.Getenv("GIT_CONFIG_GLOBAL")
	if global != "" {
		return []string{system, global}
	}
	return []string{system, defaultUserFile("config"), expandHome("~/.gitconfig")}
}

// defaultUserFile is where git looks for one of the user's own files by default.
func defaultUserFile(name string) string {
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), expandHome("~/.config")), "git", name)
}

func expandHome(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, _ := os.UserHomeDir()
		return filepath.Join(home, rest)
	}
	return path
}

func (c configFiles) value(section, key string) (string, bool) {
	for _, file := range slices.Backward(c) {
		if file != nil && file.Section(section).HasOption(key) {
			return file.Section(section).Option(key), true
		}
	}
	return "", false
}

func (c configFiles) subsections(section string) []string {
	var names []string
	for _, file := range c {
		if file == nil {
			continue
		}
		for _, subsection := range file.Section(section).Subsections {
			names = append(names, subsection.Name)
		}
	}
	return names
}

// branchValue returns a setting of a branch, or "".
func (c configFiles) branchValue(branch, key string) string {
	for _, file := range slices.Backward(c) {
		if file != nil && file.Section("branch").HasSubsection(branch) {
			return file.Section("branch").Subsection(branch).Option(key)
		}
	}
	return ""
}

// tracksFileMode reports whether git believes the executable bit on disk.
func (r *Repo) tracksFileMode() bool {
	if r.config().mayBeIncomplete() {
		value, err := r.run("config", "--type=bool", "--default=true", "core.fileMode")
		if err == nil {
			return value == "true"
		}
	}
	return r.config().enabled("core", "fileMode", true)
}

func (c configFiles) enabled(section, key string, byDefault bool) bool {
	value, ok := c.value(section, key)
	if !ok {
		return byDefault
	}
	return !slices.Contains([]string{"false", "no", "off", "0"}, strings.ToLower(value))
}

// configuredPath returns the path that a core setting names, or git's default for it.
func (r *Repo) configuredPath(key, defaultName string) string {
	path, ok := r.config().value("core", key)
	if !ok {
		return defaultUserFile(defaultName)
	}
	path = expandHome(path)
	if filepath.IsAbs(path) {
		return path
	}
	return r.abs(path)
}

// mayBeIncomplete reports whether git may see settings that were not read here.
func (c configFiles) mayBeIncomplete() bool {
	if os.Getenv("GIT_CONFIG_COUNT") != "" || os.Getenv("GIT_CONFIG_PARAMETERS") != "" {
		return true
	}
	return slices.ContainsFunc(c, func(file *config.Config) bool {
		return file == nil || file.HasSection("include") || file.HasSection("includeIf")
	})
}

// readableByGoGit reports whether the repository uses only extensions that go-git can cope with.
func (c configFiles) readableByGoGit() bool {
	for _, file := range c {
		if file == nil {
			return false
		}
		for _, extension := range file.Section("extensions").Options {
			if !isHarmlessExtension(extension.Key, extension.Value) {
				return false
			}
		}
	}
	return true
}

func isHarmlessExtension(name, value string) bool {
	switch strings.ToLower(name) {
	case "worktreeconfig", "relativeworktrees", "partialclone", "preciousobjects":
		return true
	case "objectformat":
		return value == "sha1"
	case "refstorage":
		return value == "files"
	default:
		return false
	}
}

package shell

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// The parts of an inline script that name a file and change it.
var (
	// argument is an expression without a comma outside its own brackets.
	argument = `((?:[^,()\n]|\([^()\n]*\)){1,300})`
	mode     = `\s*,\s*(?:mode\s*=\s*)?["'](?:[wax>]|r\+|\+<)`

	scriptPatterns = sync.OnceValue(func() map[Effect][]*regexp.Regexp {
		compile := func(patterns ...string) (all []*regexp.Regexp) {
			for _, pattern := range patterns {
				all = append(all, regexp.MustCompile(pattern))
			}
			return all
		}
		return map[Effect][]*regexp.Regexp{
			Alter: compile(
				`\b(?:(?:write|append)(?:Text)?File(?:Sync)?|createWriteStream|(?:File|IO|Bun)\.(?:bin)?write|file_put_contents)\(`+argument,
				`\b(?:open|openSync|fopen|File\.new)\(`+argument+mode,
				`\b(?:(?:rename|copyFile)(?:Sync)?|os\.replace|shutil\.(?:copy\w*|move))\(`+argument+`,`+argument,
				`(\w+|Path\([^()\n]*\))\.(?:write_(?:text|bytes)\(|open\(["'][wa])`,
				`\bopen[ (][^,;\n]+,\s*["']>>?["']\s*,`+argument,
				`\bopen[ (][^,;\n]+,\s*(["']>[^"'\n]+["'])`,
			),
			Remove: compile(
				`\b(?:unlink(?:Sync)?|rmSync|os\.remove|rmtree|File\.delete|FileUtils\.rm\w*)[( ]`+argument,
				`(\w+|Path\([^()\n]*\))\.unlink\(`,
			),
		}
	})
	quoted     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("[\"'`]>*\\s*([^\"'`\n]*)[\"'`]") })
	assignment = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\w+)\s*=\s*` + `((?:[^,;()\n]|\((?:[^()\n]|\(\))*\)){1,300})`)
	})
)

// scriptWrites finds the files that an inline Node.js, Python, Ruby, Perl or PHP script writes by name.
func (c Command) scriptWrites() []Write {
	if !slices.Contains([]string{"node", "bun", "python", "ruby", "perl", "php"}, strings.TrimRight(c.Name, "0123456789.")) {
		return nil
	}
	options := []string{"-e", "-E", "-c", "-p", "-r", "--eval", "--print"}
	operands := Operands(c.Args, options...)
	script, given := c.Option(options...)
	if !given && (len(operands) == 0 || c.HasOption("-")) {
		script = c.Input
	}
	if script == "" {
		return nil
	}
	variables := map[string]string{}
	for _, match := range assignment().FindAllStringSubmatch(script, -1) {
		variables[match[1]] = match[2]
	}
	var writes []Write
	for _, effect := range []Effect{Alter, Remove} {
		for _, pattern := range scriptPatterns()[effect] {
			for _, match := range pattern.FindAllStringSubmatch(script, -1) {
				writes = append(writes, c.each(effect, filesNamed(match[len(match)-1], variables, operands))...)
			}
		}
	}
	return writes
}

// filesNamed reads an expression as a path: its strings joined, a variable's value, or the script's arguments.
func filesNamed(expression string, variables map[string]string, arguments []string) []string {
	if value, ok := variables[strings.Trim(expression, " $")]; ok {
		expression = value
	}
	if strings.Contains(strings.ToLower(expression), "argv") {
		return arguments
	}
	var parts []string
	for _, match := range quoted().FindAllStringSubmatch(expression, -1) {
		parts = append(parts, match[1])
	}
	if len(parts) == 0 {
		return nil
	}
	return []string{strings.Join(parts, "/")}
}

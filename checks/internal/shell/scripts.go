package shell

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// The parts of an inline script that name a file and change it.
const (
	brackets = `\((?:[^()]|\([^()]*\))*\)`
	// argument is an expression without a comma outside its own brackets.
	argument = `\s*((?:[^,;()\n]|` + brackets + `)+)`
	receiver = `(\w*` + brackets + `|\w+)`
	mode     = `\s*,\s*(?:\w+=[^,()]+,\s*)*(?:mode\s*=\s*)?["'](?:[wax>]|rb?\+|\+<)`
	rename   = `\b(?:rename(?:Sync)?|os\.replace|shutil\.move|FileUtils\.mv)\(`
)

var scriptPatterns = sync.OnceValue(func() map[Effect][]*regexp.Regexp {
	compile := func(patterns ...string) (all []*regexp.Regexp) {
		for _, pattern := range patterns {
			all = append(all, regexp.MustCompile(pattern))
		}
		return all
	}
	return map[Effect][]*regexp.Regexp{
		Alter: compile(
			`\b(?:(?:write|append)(?:Text)?File(?:Sync)?|createWriteStream|(?:File|IO|Bun)\.(?:bin)?write|file_put_contents)[( ]`+argument,
			`\b(?:open|openSync|fopen|File\.new)\(`+argument+mode,
			`(?:`+rename+`|\b(?:copyFile(?:Sync)?|cpSync|shutil\.copy\w*|FileUtils\.cp)\()`+argument+`,`+argument,
			receiver+`\.(?:write_(?:text|bytes)\(|open\(["'][wa][b+]?["'])`,
			`\bopen[ (][^,;\n]+,\s*["']>>?["']\s*,`+argument,
			`\bopen[ (][^,;\n]+,\s*(["']>[^"'\n]+["'])`,
		),
		Remove: compile(
			`\b(?:unlink(?:Sync)?|rmSync|os\.remove|rmtree|File\.delete|FileUtils\.rm\w*)[( ]`+argument,
			receiver+`\.unlink\(`,
			rename+argument+`,`,
		),
	}
})

// scriptWrites finds the files that an inline Node.js, Python, Ruby, Perl or PHP script writes by name.
func (c Command) scriptWrites() []Write {
	script, operands := c.inlineProgram()
	if script == "" {
		return nil
	}
	known := assignmentsIn(script)
	var writes []Write
	for _, effect := range []Effect{Alter, Remove} {
		for _, pattern := range scriptPatterns()[effect] {
			for _, match := range pattern.FindAllStringSubmatchIndex(script, -1) {
				from, to := match[len(match)-2], match[len(match)-1]
				if path := known.path(script[from:to], from); path == scriptArguments {
					// Once is enough, however often the script uses them.
					writes, operands = append(writes, c.each(effect, operands)...), nil
				} else if strings.Trim(path, "/"+Unknown) != "" {
					writes = append(writes, c.each(effect, []string{path})...)
				}
			}
		}
	}
	return writes
}

// inlineProgram returns the script that an interpreter is given as text, and the script's own arguments.
func (c Command) inlineProgram() (script string, operands []string) {
	if args := Operands(c.Args); slices.Contains([]string{"uv", "poetry", "pipenv", "pdm"}, c.Name) && len(args) > 1 && args[0] == "run" {
		c.Name, c.Args = ProgramName(args[1]), c.Args[slices.Index(c.Args, args[1])+1:]
	}
	// Short options can be run together, and the one that takes the script comes last.
	letters := map[string]string{"node": "ep", "bun": "ep", "python": "c", "ruby": "e", "perl": "eE", "php": "r"}[strings.TrimRight(c.Name, "0123456789.")]
	if letters == "" {
		return "", nil
	}
	for i, arg := range c.Args {
		short := len(arg) > 1 && len(arg) <= 5 && arg[0] == '-' && strings.ContainsAny(arg[len(arg)-1:], letters)
		if (short || arg == "--eval" || arg == "--print") && i+1 < len(c.Args) && !strings.HasPrefix(c.Args[i+1], "-") {
			return c.Args[i+1], Operands(c.Args[i+2:])
		}
		if joined, ok := strings.CutPrefix(arg, "--eval="); ok {
			return joined, Operands(c.Args[i+1:])
		}
	}
	if operands = Operands(c.Args); len(operands) == 0 || c.HasOption("-") {
		return c.Input, operands
	}
	return "", nil
}

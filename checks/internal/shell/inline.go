package shell

import (
	"strings"
)

// shellScript returns the script that a shell such as bash is given with -c or on standard input.
func (c Command) shellScript() (string, bool) {
	for i, arg := range c.Args {
		isShortOption := strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--")
		if isShortOption && strings.HasSuffix(arg, "c") && i+1 < len(c.Args) {
			return c.Args[i+1], true
		}
	}
	readsInput := c.Input != "" && len(Operands(c.Args)) == 0
	return c.Input, readsInput
}

// inlineScript returns the script that an interpreter such as python is given as text, and
// the script's own arguments. The script is empty for any other command.
func (c Command) inlineScript() (script string, args []string) {
	letters := scriptOptionLetters(c.Name)
	if letters == "" {
		return "", nil
	}
	for i, arg := range c.Args {
		rest := c.Args[i+1:]
		hasValue := len(rest) > 0 && !strings.HasPrefix(rest[0], "-")
		if hasValue && takesScript(arg, letters) {
			return rest[0], Operands(rest[1:])
		}
		if text, ok := strings.CutPrefix(arg, "--eval="); ok {
			return text, Operands(rest)
		}
	}
	operands := Operands(c.Args)
	readsInput := len(operands) == 0 || c.HasOption("-")
	if readsInput {
		return c.Input, operands
	}
	return "", nil
}

// scriptOptionLetters returns the short options that give an interpreter its script, or "" for another program.
func scriptOptionLetters(program string) string {
	withoutVersion := strings.TrimRight(program, "0123456789.")
	switch withoutVersion {
	case "node", "bun":
		return "ep"
	case "python":
		return "c"
	case "ruby":
		return "e"
	case "perl":
		return "eE"
	case "php":
		return "r"
	default:
		return ""
	}
}

// takesScript reports whether the word after arg is the script.
func takesScript(arg, letters string) bool {
	if arg == "--eval" || arg == "--print" {
		return true
	}
	// Short options can be joined, as in -lane. The one that takes the script comes last.
	const maxJoinedOptions = 4
	joined, isOption := strings.CutPrefix(arg, "-")
	if !isOption || joined == "" || len(joined) > maxJoinedOptions {
		return false
	}
	return strings.ContainsAny(joined[len(joined)-1:], letters)
}

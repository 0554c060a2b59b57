package shell

import (
	"slices"
	"strings"
)

// filesEditedInPlace lists the files of "sed -i" and of similar commands.
func (c Command) filesEditedInPlace() []string {
	if !c.editsInPlace() {
		return nil
	}
	scriptOptions := c.scriptOptions()
	optionsWithValue := slices.Concat(scriptOptions, []string{"-v", "-F"})
	if c.isAwk() {
		optionsWithValue = append(optionsWithValue, "-i")
	}
	operands := Operands(c.Args, optionsWithValue...)
	// On macOS, sed's -i takes a suffix, which is nearly always empty.
	operands = slices.DeleteFunc(operands, func(operand string) bool { return operand == "" })

	_, scriptIsInOption := c.Option(scriptOptions...)
	if scriptIsInOption || len(operands) == 0 {
		return operands
	}
	// The first operand is the script.
	return operands[1:]
}

func (c Command) isAwk() bool { return c.Name == "awk" || c.Name == "gawk" }

// isSedLike reports whether the program takes -i and -e as sed does.
func (c Command) isSedLike() bool {
	return WordList("sed gsed perl ruby").Has(c.Name)
}

func (c Command) editsInPlace() bool {
	switch {
	case c.isSedLike():
		return slices.ContainsFunc(c.Args, isInPlaceOption)
	case c.isAwk():
		return c.HasOption("inplace")
	case c.Name == "yq":
		return c.HasOption("-i", "--inplace")
	default:
		return false
	}
}

// isInPlaceOption accepts --in-place and -i, also with a suffix or after other letters, as in -pi.bak.
func isInPlaceOption(arg string) bool {
	if strings.HasPrefix(arg, "--in-place") {
		return true
	}
	const lettersBeforeI = "0123456789aElnprsuwz"
	letters, isOption := strings.CutPrefix(arg, "-")
	return isOption && strings.HasPrefix(strings.TrimLeft(letters, lettersBeforeI), "i")
}

// scriptOptions lists the options whose value is the script. That includes any like -pe among the arguments.
func (c Command) scriptOptions() []string {
	options := []string{"-e", "-f", "--expression", "--file"}
	if !c.isSedLike() {
		return options
	}
	const lettersBeforeE = "Elnpw"
	for _, arg := range c.Args {
		letters, isOption := strings.CutPrefix(arg, "-")
		if isOption && strings.TrimLeft(letters, lettersBeforeE) == "e" {
			options = append(options, arg)
		}
	}
	return options
}

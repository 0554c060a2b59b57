package shell

import "strings"

// output returns what the command prints, with Unknown for what is known only when it runs.
func (c Command) output() string {
	switch c.Name {
	case "", ":", "true":
		return ""
	case "cat":
		if len(c.Args) == 0 && c.Input != "" {
			return c.Input
		}
	case "echo":
		return echoOutput(c.Args)
	case "printf":
		return printfOutput(c.Args)
	}
	return Unknown
}

// echoOutput gives up on options and backslashes, because shells treat them differently.
func echoOutput(args []string) string {
	text := strings.Join(args, " ")
	if strings.HasPrefix(text, "-") || strings.Contains(text, `\`) {
		return Unknown
	}
	return text + "\n"
}

// printfOutput knows two forms: '%s\n' with arguments, and plain text with \n and \t.
func printfOutput(args []string) string {
	if len(args) > 1 && args[0] == `%s\n` {
		return strings.Join(args[1:], "\n") + "\n"
	}
	if len(args) != 1 {
		return Unknown
	}
	text := strings.NewReplacer(`\n`, "\n", `\t`, "\t").Replace(args[0])
	if strings.ContainsAny(text, `%\`) {
		return Unknown
	}
	return text
}

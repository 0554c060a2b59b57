package shell

import (
	"cmp"
	"strings"
)

// Effect is what a command does to a file.
type Effect int

const (
	// Overwrite replaces the content with [Write.Text].
	Overwrite Effect = iota
	// Append adds [Write.Text] to the end.
	Append
	// Copy replaces the content with that of the file [Write.From].
	Copy
	// Alter changes the content in a way that is known only when the command runs.
	Alter
	// Restore brings back content that git holds.
	Restore
	// Remove deletes a file, or a folder with everything in it.
	Remove
)

// Write is one change that a command makes to one file.
type Write struct {
	// Path is absolute or, if only its end is known, begins with [Unknown].
	Path   string
	Effect Effect
	Text   string
	From   string
}

// Writes lists, in order, the changes to files that the commands name. It cannot
// see what a program writes without being told to, such as a compiler's output.
func Writes(commands []Command) []Write {
	var writes []Write
	for i, command := range commands {
		readsFromPipe := i > 0 && command.Pipeline != 0 && commands[i-1].Pipeline == command.Pipeline
		if readsFromPipe {
			command.Input = commands[i-1].output()
		}
		for _, redirect := range command.Redirects {
			if !redirect.IsDevice() {
				writes = append(writes, command.redirectWrite(redirect))
			}
		}
		writes = append(writes, command.programWrites()...)
	}
	return writes
}

// redirectWrite says what one of the command's redirects does to its file.
func (c Command) redirectWrite(redirect Redirect) Write {
	// The file is opened before a launcher, or a cd inside a group, moves to another folder.
	path := cmp.Or(redirect.Path, c.pathOrPartial(redirect.target))
	if !redirect.Stdout {
		return Write{Path: path, Effect: Alter}
	}
	printsOneFile := c.Name == "cat" && len(c.Args) == 1 && c.Path(c.Args[0]) != ""
	if printsOneFile && !redirect.Append {
		return Write{Path: path, Effect: Copy, From: c.Path(c.Args[0])}
	}
	return textWrite(path, c.output(), redirect.Append)
}

func textWrite(path, text string, appends bool) Write {
	switch {
	case strings.Contains(text, Unknown):
		return Write{Path: path, Effect: Alter}
	case appends:
		return Write{Path: path, Effect: Append, Text: text}
	default:
		return Write{Path: path, Effect: Overwrite, Text: text}
	}
}

// writesTo gives the same effect to every file that the arguments name or match.
func (c Command) writesTo(args []string, effect Effect) []Write {
	var writes []Write
	for _, arg := range args {
		for _, path := range c.MatchingPaths(arg) {
			writes = append(writes, Write{Path: path, Effect: effect})
		}
	}
	return writes
}

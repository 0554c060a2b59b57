package shell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Effect is what a command does to a file.
type Effect int

// The effects. Text and From belong to the first three.
const (
	Overwrite Effect = iota // with Text
	Append                  // Text
	Copy                    // From
	Alter                   // to content that only running it could tell
	Restore                 // to something that git holds
	Remove                  // a file, or a folder with all in it
)

// Write is one file that a command changes.
type Write struct {
	// Path is absolute or, if only its end can be told, begins with [Unknown].
	Path       string
	Effect     Effect
	Text, From string
}

// Writes lists, in order, the files that commands plainly change. What a program
// does of its own accord is out of reach.
func Writes(commands []Command) []Write {
	var writes []Write
	for i, c := range commands {
		if i > 0 && c.Pipeline != 0 && commands[i-1].Pipeline == c.Pipeline {
			c.Input = commands[i-1].printed()
		}
		for _, redirect := range c.Redirects {
			if !redirect.IsDevice() {
				writes = append(writes, c.redirected(redirect))
			}
		}
		writes = append(writes, c.ownWrites()...)
	}
	return writes
}

// printed is the command's output, with Unknown for what cannot be told.
func (c Command) printed() string {
	switch {
	case c.Name == "" || c.Name == ":" || c.Name == "true":
		return ""
	case c.Name == "cat" && len(c.Args) == 0 && c.Input != "":
		return c.Input
	case c.Name == "echo" && !strings.Contains(strings.Join(c.Args, ""), `\`) && len(AfterOptions(c.Args)) == len(c.Args):
		return strings.Join(c.Args, " ") + "\n"
	case c.Name == "printf" && len(c.Args) == 1 && !strings.ContainsAny(strings.NewReplacer(`\n`, "", `\t`, "").Replace(c.Args[0]), `%\`):
		return strings.NewReplacer(`\n`, "\n", `\t`, "\t").Replace(c.Args[0])
	case c.Name == "printf" && len(c.Args) > 1 && c.Args[0] == `%s\n`:
		return strings.Join(c.Args[1:], "\n") + "\n"
	}
	return Unknown
}

func (c Command) redirected(r Redirect) Write {
	if c.Name == "cat" && len(c.Args) == 1 && c.Path(c.Args[0]) != "" && r.Stdout && !r.Append {
		return Write{Path: c.place(r.word), Effect: Copy, From: c.Path(c.Args[0])}
	}
	if !r.Stdout {
		return Write{Path: c.place(r.word), Effect: Alter}
	}
	// The redirection of a compound command was opened before any cd inside it.
	if r.Path != "" {
		return textWrite(r.Path, c.printed(), r.Append)
	}
	return textWrite(c.place(r.word), c.printed(), r.Append)
}

func textWrite(path, text string, appends bool) Write {
	switch {
	case strings.Contains(text, Unknown):
		return Write{Path: path, Effect: Alter}
	case appends:
		return Write{Path: path, Effect: Append, Text: text}
	}
	return Write{Path: path, Effect: Overwrite, Text: text}
}

// place is [Command.Path], but keeps the end of a path whose start cannot be told.
func (c Command) place(arg string) string {
	if path := c.Path(arg); path != "" {
		return path
	}
	if !strings.HasPrefix(arg, Unknown) && !filepath.IsAbs(arg) && len(c.dirEnd) <= longestPath {
		arg = c.dirEnd + "/" + arg
	}
	return Unknown + filepath.Clean("/"+strings.TrimPrefix(arg, Unknown))
}

// each gives the same effect to every file that the arguments name or match.
func (c Command) each(effect Effect, args []string) []Write {
	var writes []Write
	for _, arg := range args {
		paths := []string{c.place(arg)}
		if strings.ContainsAny(arg, "*?[") {
			if matches, _ := filepath.Glob(paths[0]); len(matches) > 0 {
				// Unlike Go's, the shell's wildcards pass over hidden files.
				paths = slices.DeleteFunc(matches, func(match string) bool { return filepath.Base(match)[0] == '.' && filepath.Base(arg)[0] != '.' })
			}
		}
		for _, path := range paths {
			writes = append(writes, Write{Path: path, Effect: effect})
		}
	}
	return writes
}

func (c Command) ownWrites() []Write {
	switch c.Name {
	case "tee", "sponge":
		var writes []Write
		for _, file := range Operands(c.Args) {
			if c.Input == "" {
				c.Input = Unknown
			}
			if !(Redirect{Path: file}).IsDevice() {
				writes = append(writes, textWrite(c.place(file), c.Input, c.HasOption("-a", "--append")))
			}
		}
		return writes
	case "rm", "unlink", "shred":
		return c.each(Remove, Operands(c.Args))
	case "truncate":
		return c.each(Alter, Operands(c.Args, "-s", "-r"))
	case "dd", "sort", "curl", "wget":
		options := map[string][]string{"dd": {"of"}, "sort": {"-o", "--output"}, "curl": {"-o", "--output"}, "wget": {"-O", "--output-document"}}
		if file, ok := c.Option(options[c.Name]...); ok && file != "-" && !(Redirect{Path: file}).IsDevice() {
			return c.each(Alter, []string{file})
		}
	case "cp", "mv", "install", "ln", "rsync":
		return c.copies()
	case "git":
		return c.gitWrites()
	}
	return append(c.each(Alter, c.editedInPlace()), c.scriptWrites()...)
}

func (c Command) copies() []Write {
	sources := Operands(c.Args, "-t", "--target-directory", "-m", "-o", "-g", "-S", "--exclude")
	target, intoFolder := c.Option("-t", "--target-directory")
	if !intoFolder {
		if len(sources) < 2 || c.Name == "install" && c.HasOption("-d") {
			return nil
		}
		sources, target = sources[:len(sources)-1], sources[len(sources)-1]
		info, err := os.Stat(c.Path(target))
		intoFolder = err == nil && info.IsDir() || strings.HasSuffix(target, "/")
	}
	var writes []Write
	for _, source := range c.each(Remove, sources) {
		write := Write{Path: c.place(target), Effect: Copy, From: source.Path}
		if intoFolder {
			write.Path = filepath.Join(write.Path, filepath.Base(source.Path))
		}
		if writes = append(writes, write); c.Name == "mv" {
			writes = append(writes, source)
		}
	}
	return writes
}

func (c Command) gitWrites() []Write {
	git, _ := c.Git()
	switch {
	case git.Name == "mv":
		return git.copies()
	case git.Name == "rm" && !git.HasOption("--cached", "-n", "--dry-run"):
		return git.each(Remove, Operands(git.Args))
	case git.Name == "checkout", git.Name == "restore" && (!git.HasOption("--staged", "-S") || git.HasOption("--worktree", "-W")):
		return git.each(Restore, Operands(git.Args, "-b", "-B", "-s", "--source"))
	}
	return nil
}

// editedInPlace lists the files of sed -i and its like.
func (c Command) editedInPlace() []string {
	var inPlace bool
	scriptOptions := []string{"-e", "-f", "--expression", "--file"}
	switch c.Name {
	case "sed", "gsed", "perl", "ruby":
		for _, arg := range c.Args {
			letters, short := strings.CutPrefix(arg, "-")
			inPlace = inPlace || strings.HasPrefix(arg, "--in-place") || short && strings.HasPrefix(strings.TrimLeft(letters, "0123456789aElnprsuwz"), "i")
			if short && strings.TrimLeft(letters, "Elnpw") == "e" {
				scriptOptions = append(scriptOptions, arg)
			}
		}
	case "awk", "gawk":
		inPlace = c.HasOption("inplace")
	case "yq":
		inPlace = c.HasOption("-i", "--inplace")
	}
	valued := append(scriptOptions, "-v", "-F")
	if strings.HasSuffix(c.Name, "awk") {
		valued = append(valued, "-i")
	}
	// On macOS, -i takes a suffix that is nearly always empty.
	files := slices.DeleteFunc(Operands(c.Args, valued...), func(operand string) bool { return operand == "" })
	if _, scripted := c.Option(scriptOptions...); !scripted && len(files) > 0 {
		files = files[1:]
	}
	if !inPlace {
		return nil
	}
	return files
}

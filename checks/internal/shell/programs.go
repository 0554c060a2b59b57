package shell

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// programWrites lists the files that a well-known program writes because its arguments name them.
func (c Command) programWrites() []Write {
	if c.isInOtherPackage() {
		c.Dir, c.partialDir = splitDir(Unknown)
	}
	switch c.Name {
	case "tee", "sponge":
		return c.teeWrites()
	case "rm", "unlink", "shred":
		return c.writesTo(Operands(c.Args), Remove)
	case "truncate":
		return c.writesTo(Operands(c.Args, "-s", "-r"), Alter)
	case "dd":
		return c.outputOptionWrites("of")
	case "sort", "curl":
		return c.outputOptionWrites("-o", "--output")
	case "wget":
		return c.outputOptionWrites("-O", "--output-document")
	case "cp", "mv", "install", "ln", "rsync":
		return c.copyWrites()
	case "git":
		return c.gitWrites()
	default:
		// Perl and Ruby can do both in one command.
		writes := c.writesTo(c.filesEditedInPlace(), Alter)
		return append(writes, c.inlineScriptWrites()...)
	}
}

func (c Command) teeWrites() []Write {
	text := cmp.Or(c.Input, Unknown)
	appends := c.HasOption("-a", "--append")
	var writes []Write
	for _, file := range Operands(c.Args) {
		if !isDevice(file) {
			writes = append(writes, textWrite(c.pathOrPartial(file), text, appends))
		}
	}
	return writes
}

// outputOptionWrites is for a program that takes its output file as the value of an option.
func (c Command) outputOptionWrites(options ...string) []Write {
	file, ok := c.Option(options...)
	if !ok || file == "-" || isDevice(file) {
		return nil
	}
	return c.writesTo([]string{file}, Alter)
}

// copyWrites is for cp, mv and the programs that take the same arguments.
func (c Command) copyWrites() []Write {
	sources, target, targetIsFolder := c.copyOperands()
	var writes []Write
	for _, arg := range sources {
		for _, source := range c.MatchingPaths(arg) {
			destination := c.pathOrPartial(target)
			if targetIsFolder && !c.copiesContents(arg) {
				destination = filepath.Join(destination, filepath.Base(source))
			}
			writes = append(writes, Write{Path: destination, Effect: Copy, From: source})
			if c.Name == "mv" {
				writes = append(writes, Write{Path: source, Effect: Remove})
			}
		}
	}
	return writes
}

// copiesContents reports whether a source stands for what its folder holds, which then goes straight into the target.
func (c Command) copiesContents(source string) bool {
	if source == "." || strings.HasSuffix(source, "/.") {
		return true
	}
	if c.Name == "rsync" {
		return strings.HasSuffix(source, "/")
	}
	return c.HasFlag('T', "--no-target-directory")
}

// copyOperands returns no sources if the command copies nothing.
func (c Command) copyOperands() (sources []string, target string, targetIsFolder bool) {
	operands := Operands(c.Args, "-t", "--target-directory", "-m", "-o", "-g", "-S", "--exclude")
	if folder, ok := c.Option("-t", "--target-directory"); ok {
		return operands, folder, true
	}
	onlyMakesFolders := c.Name == "install" && c.HasOption("-d")
	if len(operands) < 2 || onlyMakesFolders {
		return nil, "", false
	}
	last := len(operands) - 1
	target = operands[last]
	return operands[:last], target, strings.HasSuffix(target, "/") || isFolder(c.Path(target))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (c Command) gitWrites() []Write {
	git, _ := c.Git()
	if git.leavesWorkingTree() {
		return nil
	}
	switch git.Name {
	case "mv":
		return git.copyWrites()
	case "rm":
		return git.writesTo(Operands(git.Args), Remove)
	case "checkout", "restore":
		return git.writesTo(Operands(git.Args, "-b", "-B", "-s", "--source"), Restore)
	default:
		return nil
	}
}

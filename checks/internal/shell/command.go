package shell

import (
	"slices"
	"strings"
)

// Command is one program with its arguments, without launchers such as sudo and npx.
type Command struct {
	// Name is the program without its folder or .exe. It is empty if the command only opens its Redirects.
	Name string
	// Args holds [Unknown] in place of text that is known only when the shell runs.
	Args []string
	// Dir is where it runs, after any cd before it and any launcher's option. It is empty if that is not known.
	Dir string
	// Redirects are the files that its output goes to.
	Redirects []Redirect
	// Input is its here-document or here-string.
	Input string
	// Pipeline is the same for the commands of one pipe, and 0 for a command in none.
	Pipeline int
	// Background is set if the shell does not wait for it.
	Background bool
	// ExitHidden is set if the line can succeed although this command fails or does not run.
	ExitHidden bool
	// IsCaptured is set if its output becomes a value, as in "$(go test)", and is not printed.
	IsCaptured bool
	// Needs are the positions of the commands that must succeed for this one to run.
	Needs []int
	// IsFallback is set if it runs only when the command before it fails.
	IsFallback bool
	// LocalPath is the program as written, if that is a relative path, as it is for a project's own script.
	LocalPath string
	// LoopsInPipe is set if it is in a loop whose whole output goes into one pipe.
	LoopsInPipe bool
	// Launchers are the programs that start it, from the outermost.
	Launchers []Launcher
	// Variables are those that the line puts in its environment.
	Variables Variables

	// partialDir is set if only the end of Dir is known. After "cd $X/src" it is Unknown + "/src".
	partialDir string
}

// ProgramName drops a program's folder, and the ending that Windows gives it.
func ProgramName(word string) string {
	lastSeparator := strings.LastIndexAny(word, `/\`)
	name := word[lastSeparator+1:]
	for _, ending := range []string{".exe", ".cmd", ".bat"} {
		name = strings.TrimSuffix(name, ending)
	}
	return name
}

func localPath(program string) string {
	if strings.Index(program, "/") > 0 {
		return program
	}
	return ""
}

// Stdout returns the file that standard output goes to, if it goes to one.
func (c Command) Stdout() (Redirect, bool) {
	for _, redirect := range slices.Backward(c.Redirects) {
		if redirect.Stdout {
			return redirect, true
		}
	}
	return Redirect{}, false
}

// Git returns the subcommand of a git command: "git -C a push b" gives "push b" in the folder a.
// It reports false for any other program.
func (c Command) Git() (Command, bool) {
	rest := AfterOptions(c.Args, "-C", "-c", "--git-dir", "--work-tree")
	if c.Name != "git" || len(rest) == 0 {
		return Command{}, false
	}
	dir := c.Dir
	globalOptions := c.Args[:len(c.Args)-len(rest)]
	for i, option := range globalOptions {
		if option == "-C" {
			dir = absolutePath(dir, c.Args[i+1])
		}
	}
	return Command{Name: rest[0], Args: rest[1:], Dir: dir}, true
}

package shell

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/hostpath"
)

// Command is one program with its arguments, after wrappers such as env and sudo.
type Command struct {
	// Name is the program without its folder or .exe.
	Name string
	// Args holds Unknown in place of whatever only running the shell could tell.
	Args []string
	// Dir is where it runs, after any cd before it; empty if that cannot be told.
	Dir string
	// Redirects are the files that its output goes to.
	Redirects []Redirect
	// Input is its here-document or here-string.
	Input string
	// Pipeline is the same for the commands of one pipe, and 0 for a command in none.
	Pipeline int
	// Background is set if the shell does not wait for it.
	Background bool

	// dirEnd is as much of an untold Dir as is known.
	dirEnd string
}

// Redirect is output that goes to a file.
type Redirect struct {
	// Path is absolute; empty if it cannot be told.
	Path string
	// Stdout is set unless only another stream goes there.
	Stdout, Append bool

	word string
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

// IsDevice reports whether the output goes to something like /dev/null.
func (r Redirect) IsDevice() bool {
	name := cmp.Or(r.word, r.Path)
	return strings.HasPrefix(name, "/dev/") && !strings.HasPrefix(name, "/dev/shm/") && !strings.Contains(name, "..")
}

func (c Command) newDir() string {
	operands := Operands(c.Args)
	switch {
	case c.Name == "popd" || slices.Contains(c.Args, "-"):
		return ""
	case len(operands) == 0:
		home, _ := os.UserHomeDir()
		return home
	}
	return c.place(operands[0])
}

// Path returns the absolute path that an argument names, or "" if that cannot be told.
func (c Command) Path(arg string) string {
	switch arg = hostpath.Native(arg); {
	case strings.Contains(arg, Unknown), len(c.Dir)+len(arg) > hostpath.Longest:
		return ""
	case filepath.IsAbs(arg):
		return filepath.Clean(arg)
	case c.Dir == "":
		return ""
	}
	return filepath.Join(c.Dir, arg)
}

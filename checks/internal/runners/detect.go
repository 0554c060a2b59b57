package runners

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

var errNoCommand = errors.New(
	`no test command was found; set one in ` + project.ConfigFile + `, as command = "…" under [test]`)

// TestCommand is a command line that runs tests, and the folder in which it runs.
type TestCommand struct {
	// Command is shell text.
	Command string
	Dir     string
}

// detection says which folders use a runner, and how it is started there.
type detection struct {
	// files are patterns, of which one must match. If holding is set, the file's text must also match that.
	files   shell.WordList
	holding string
	// rootFiles are like files, but below the project's root they do not mark the top of a package.
	rootFiles shell.WordList
	// task, in place of files, is a task that the runner must have. manifestKey is a key that package.json must have.
	task, manifestKey string

	command string
	// variants come before command. The first whose file is there is taken.
	variants []variant
	// ifNotOnPath returns what replaces a command whose program is not installed, or "".
	ifNotOnPath func(Folder) string

	// find, in place of all the above, returns the command or "".
	find func(Folder) string
	// isLastResort is set if a language's own command comes first, even one from a folder above.
	isLastResort bool
}

type variant struct{ file, command string }

// FindTestCommand returns the configured command, else that of the nearest package at or above dir.
func FindTestCommand(p *project.Project, dir string) (TestCommand, error) {
	config, err := p.Config()
	if err != nil || config.Test.Command != "" {
		return TestCommand{Command: strings.TrimSpace(config.Test.Command), Dir: p.Root}, err
	}
	for _, lastResort := range []bool{false, true} {
		if found, ok := findNearest(p, dir, lastResort); ok {
			return found, nil
		}
	}
	return TestCommand{}, errNoCommand
}

func findNearest(p *project.Project, dir string, lastResort bool) (TestCommand, bool) {
	for ; project.Contains(p.Root, dir); dir = filepath.Dir(dir) {
		for _, runner := range table {
			if runner.detection.isLastResort != lastResort {
				continue
			}
			if command := runner.commandIn(Folder(dir), dir == p.Root); command != "" {
				return TestCommand{Command: command, Dir: dir}, true
			}
		}
		if dir == p.Root {
			break
		}
	}
	return TestCommand{}, false
}

// variantIn returns the command that a folder's files call for in place of the usual one, or "".
func (r Runner) variantIn(f Folder) string {
	for _, v := range r.detection.variants {
		if f.has(v.file) {
			return v.command
		}
	}
	return ""
}

// commandIn returns "" for a folder that does not use the runner.
func (r Runner) commandIn(f Folder, isRoot bool) string {
	d := r.detection
	if d.find != nil {
		return d.find(f)
	}
	if !r.isUsedIn(f, isRoot) {
		return ""
	}
	if command := r.variantIn(f); command != "" {
		return command
	}
	if d.ifNotOnPath != nil && (TestCommand{Command: d.command}).MissingRunner() != "" {
		return cmp.Or(d.ifNotOnPath(f), d.command)
	}
	return d.command
}

// MissingRunner returns the runner with which the command starts if that is not on the PATH, and otherwise "".
func (t TestCommand) MissingRunner() string {
	program, _, _ := strings.Cut(t.Command, " ")
	_, isRunner := named(program)
	if _, err := exec.LookPath(program); isRunner && err != nil {
		return program
	}
	return ""
}

func (r Runner) isUsedIn(f Folder, isRoot bool) bool {
	d := r.detection
	switch {
	case d.task != "":
		_, hasTask := r.readTask(f, d.task)
		return hasTask
	case d.manifestKey != "":
		return f.packageJSON().Get(d.manifestKey).Exists()
	case d.holding != "":
		return f.matches(d.holding, d.files.Words()...)
	default:
		return f.has(d.files.Words()...) || (isRoot && f.has(d.rootFiles.Words()...))
	}
}

// matches reports whether the text of any of the files matches the regular expression.
func (f Folder) matches(pattern string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		text := f.Read(name)
		return text != "" && regexp.MustCompile(pattern).MatchString(text)
	})
}

// unittestCommand is for a project that has tests for unittest, and no sign of pytest.
func (f Folder) unittestCommand() string {
	files, _ := doublestar.Glob(os.DirFS(string(f)), "{*.{toml,ini,cfg,txt},setup.py,test*.py,test*/**/*.py}")
	usesPytest := f.has("pytest.ini", "conftest.py", "test*/conftest.py") || f.matches(`\bpytest\b`, files...)
	if usesPytest || !f.matches(`TestCase\)`, files...) {
		return ""
	}
	return "python3 -m unittest"
}

func (f Folder) justCommand() string {
	if recipe, ok := f.recipe(justfiles, "test"); ok && !recipe.needsArguments {
		return "just test"
	}
	return ""
}

func (f Folder) bunCommand() string {
	switch {
	case !f.has("bun.lock", "bun.lockb"):
		return ""
	case f.packageJSON().Get("workspaces").Exists():
		return "bun run --filter '*' test"
	default:
		return "bun test"
	}
}

func (f Folder) denoCommand() string {
	switch {
	case f.matches(`"tasks"\s*:\s*\{[^}]*"test"\s*:`, "deno.json", "deno.jsonc"):
		return "deno task test"
	case f.has("deno.json", "deno.jsonc"):
		return "deno test"
	default:
		return ""
	}
}

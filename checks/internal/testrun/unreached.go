package testrun

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/report"
)

// notFound matches a line which says that a program, a task or a path that the command names is not there.
// An error in the project's code starts with its file, and so does not match.
var notFound = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		// The shell, and programs that start another
		`^(\S*\b(ba|da|z)?sh|\(eval\)|timeout|env|make|bundler):.*(not found|[Nn]o such file|can't cd)`,
		`is not recognized as|^error: Failed to spawn|^Command not found: |python[\d.]*: (No module named|can't open file)`,
		// Task runners
		`[Mm]issing script: |Command "\S+" not found|Script not found "|Couldn't find a script named|Could not read package.json`,
		`could not determine executable to run|npx canceled due to missing packages`,
		`No rule to make target \S+\.  Stop|ustfile does not contain recipe|^task: Task "\S+" does not exist`,
		// Go
		`^go: (cannot find main module|go.mod file not found)|^(stat|pattern) \S+: (directory|lstat)|^directory prefix `,
		`^no Go files in |^no required module provides package |^package \S+( is not in |: build constraints exclude all)`,
		// An option that the runner does not have
		`: error: unrecognized arguments: |^flag provided but not defined: |^error: unexpected argument |: bad option: `,
		`^(CACError: |error: )?Unknown option |^ *Unrecognized (CLI )?[Oo]ption|^invalid option: `,
		// Other runners
		`^ERROR: (file or directory )?not found: |^(Error: )?No test(s| files) found|^Could not find '|^Test file "\S+" not found`,
		"^error: (could not find `Cargo.toml`|no test target named|package ID specification)|there is no POM in|error MSB100[39]",
	}, "|"))
})

// An ending holds the last lines of an output. A command that cannot start says why, and little follows that.
type ending struct {
	lines [12]string
	next  int
}

func (e *ending) add(line string) {
	e.lines[e.next] = firstBytes(line, maxNameBytes)
	e.next = (e.next + 1) % len(e.lines)
}

// cause returns the first line which says that something was not found, or "".
func (e *ending) cause() string {
	for _, line := range slices.Concat(e.lines[e.next:], e.lines[:e.next]) {
		if notFound().MatchString(line) {
			return clip(strings.TrimSpace(line))
		}
	}
	return ""
}

// whyMissing returns the line of a module's error which says that the module itself is not there, or "".
func (m Module) whyMissing() string {
	name := strings.TrimPrefix(m.ID, "./")
	for line := range strings.SplitSeq(m.Error, "\n") {
		// RSpec and unittest say the same of a mistyped name as of a missing import.
		isImportError := containsAny(line, "cannot load such file -- ", "ModuleNotFoundError: ")
		namesItself := hasAnySuffix(line, "/"+name, "."+name+"'", "'"+name+"'")
		if (isImportError && namesItself) || notFound().MatchString(line) {
			return clip(strings.TrimSpace(line))
		}
	}
	return ""
}

// explainUnreached takes a command that could not reach its tests for what it is, and not for a failure of the code.
func (r *Run) explainUnreached(cause string) {
	ranTests := r.Passed+r.Skipped > 0
	missing := ""
	for _, module := range r.Modules {
		if module.Error == "" {
			ranTests = ranTests || !module.IsEmpty
			continue
		}
		if missing = module.whyMissing(); missing == "" {
			return
		}
	}
	cause = cmp.Or(missing, cause)
	isFailure := r.Failed > 0 || len(r.Errors) > 0
	foundNothing := r.Format == "" || r.Status == report.NoTests || missing != ""
	switch {
	case cause == "" || isFailure:
	case r.Status == report.Green:
		r.Doubt = "a part of the command did not start (" + cause + ")"
	case foundNothing && !ranTests:
		*r = Run{Format: r.Format, Status: report.NoTests, Why: cause, Workspace: r.Workspace}
	case missing != "":
		// go test ./a ./mistyped
		*r = Run{Format: r.Format, Status: report.UnknownRun, Why: "a part of the command did not start (" + cause + ")", IsMistyped: true}
	}
}

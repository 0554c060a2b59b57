package evidence

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/report"
)

// checkIdleRun finds runs that print what a passing run prints, although they run no test.
func (r *Record) checkIdleRun(inv runners.Invocation) {
	if r.Status != report.Green {
		return
	}
	// Without -v, go test names no test that passes.
	isUncountedGo := r.Format == "go" && r.Passed == 0
	contents := inv.Contents()
	switch {
	case contents.HasDryRun && len(contents.Runners) == 0:
		r.markIdle("the runner is started with --dry-run")
	case isUncountedGo && r.hasOnlyIdleTestMains(inv.Dir):
		r.markIdle("TestMain does not call m.Run")
	case isUncountedGo && slices.ContainsFunc(contents.Runners, runsBenchmarks):
		r.distrustGreen("only benchmarks may have run; run it with -v, or without -bench")
	}
}

func (r *Record) markIdle(why string) {
	r.Status = report.NoTests
	r.Why = why
	r.Passed = 0
}

func runsBenchmarks(inv runners.Invocation) bool {
	_, ok := inv.Option("-bench", "--bench")
	return ok
}

// hasOnlyIdleTestMains reports whether each Go package of the run that has tests keeps them from running.
func (r *Record) hasOnlyIdleTestMains(dir string) bool {
	root, modulePath := findGoModule(dir)
	found := false
	for _, module := range r.Modules {
		relative, isInModule := strings.CutPrefix(module.ID+"/", modulePath+"/")
		if !isInModule {
			return false
		}
		files := runners.Folder(filepath.Join(root, relative)).Glob("*_test.go")
		if len(files) == 0 {
			continue
		}
		if !slices.ContainsFunc(files, hasIdleTestMain) {
			return false
		}
		found = true
	}
	return found
}

// findGoModule returns the folder and the import path of the module at or above dir.
func findGoModule(dir string) (root, modulePath string) {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		for line := range strings.Lines(runners.Folder(dir).Read("go.mod")) {
			words := strings.Fields(line)
			if len(words) > 1 && words[0] == "module" {
				return dir, strings.Trim(words[1], `"`)
			}
		}
	}
	return "", ""
}

// hasIdleTestMain reports whether a file has a TestMain that never uses its argument.
func hasIdleTestMain(path string) bool {
	text := runners.Folder(filepath.Dir(path)).Read(filepath.Base(path))
	// A file with build tags may not have been part of the run.
	if !strings.Contains(text, "func TestMain(") || strings.Contains(text, "//go:build") {
		return false
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
	if err != nil {
		return false
	}
	return slices.ContainsFunc(file.Decls, func(declaration ast.Decl) bool {
		function, ok := declaration.(*ast.FuncDecl)
		return ok && function.Name.Name == "TestMain" && ignoresTestingM(function)
	})
}

func ignoresTestingM(function *ast.FuncDecl) bool {
	parameters := function.Type.Params.List
	if len(parameters) != 1 || function.Body == nil {
		return false
	}
	// With a *testing.T, TestMain is an ordinary test.
	if !mentions(parameters[0].Type, "M") {
		return false
	}
	names := parameters[0].Names
	return len(names) == 0 || !mentions(function.Body, names[0].Name)
}

func mentions(root ast.Node, name string) bool {
	for node := range ast.Preorder(root) {
		identifier, ok := node.(*ast.Ident)
		if ok && identifier.Name == name {
			return true
		}
	}
	return false
}

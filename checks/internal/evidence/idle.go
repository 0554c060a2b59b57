package evidence

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

// checkIdleRun finds runs that print what a passing run prints, although they may have run no test.
func (r *Record) checkIdleRun(tests ...runners.Invocation) {
	if r.Status != report.Green {
		return
	}
	last := tests[len(tests)-1]
	contents := last.Contents()
	switch {
	case len(tests) == 1 && contents.HasDryRun && len(contents.Runners) == 0:
		r.Run = testrun.Run{Format: r.Format, Status: report.NoTests, Why: "the runner is started with --dry-run"}
	case r.Format != "go":
	case r.Passed == 0 && slices.ContainsFunc(contents.Runners, runsBenchmarks):
		r.distrustGreen("only benchmarks may have run; run it with -v, or without -bench")
	default:
		r.checkGoPackages(last, all(tests, namesGoTests))
	}
}

// namesGoTests reports whether a command prints the name of each test that it runs.
func namesGoTests(test runners.Invocation) bool {
	_, isRedirected := test.Stdout()
	isVerbose := func(inv runners.Invocation) bool { return inv.HasOption("-v") && !inv.HasOption("-v=false") }
	inner := test.Contents().Runners
	isPrinted := test.Pipeline == 0 && !isRedirected
	return isPrinted && len(inner) > 0 && all(inner, isVerbose)
}

// checkGoPackages looks at each package that is "ok" with no test named, as it also is if TestMain runs none.
func (r *Record) checkGoPackages(test runners.Invocation, namesTests bool) {
	for i, module := range r.Modules {
		if module.IsEmpty || module.Passed+module.Skipped > 0 {
			continue
		}
		use := alwaysRuns
		if folder, ok := runners.Folder(test.Dir).GoPackage(module.ID); ok {
			use = readTestMain(folder)
		}
		if use == neverRuns || (namesTests && !r.IsCut) {
			r.Modules[i].IsEmpty = true
		} else if use == mayNotRun {
			r.distrustGreen("the TestMain of " + module.ID + " may end before its tests; to see, run " + verboseGoTest(test))
		}
	}
	hasNoPass := func(module testrun.Module) bool { return module.IsEmpty || module.Skipped > 0 }
	if r.Passed == 0 && all(r.Modules, hasNoPass) {
		r.Status = report.NoTests
		r.Why = "TestMain did not call m.Run"
	}
}

// verboseGoTest is the command that names the tests of the same packages.
func verboseGoTest(test runners.Invocation) string {
	if test.Name != "go" {
		return "go test -v ./..."
	}
	return strings.Join(append([]string{"go test -v"}, test.Operands...), " ")
}

func runsBenchmarks(inv runners.Invocation) bool {
	_, ok := inv.Option("-bench", "--bench")
	return ok
}

// mainUse says whether a package's TestMain lets its tests run. A later value is worse.
type mainUse int

const (
	alwaysRuns mainUse = iota
	mayNotRun
	neverRuns
)

// readTestMain reads each function that takes a *testing.M, since TestMain may hand it on.
func readTestMain(folder runners.Folder) mainUse {
	worst := alwaysRuns
	for _, path := range folder.Glob("*_test.go") {
		text := folder.Read(filepath.Base(path))
		// A file with build tags may not have been part of the run.
		if !strings.Contains(text, "func TestMain(") || strings.Contains(text, "//go:build") {
			continue
		}
		file, _ := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Body != nil {
				worst = max(worst, useOfTestingM(function))
			}
		}
	}
	return worst
}

func useOfTestingM(function *ast.FuncDecl) mainUse {
	parameters := function.Type.Params.List
	if len(parameters) != 1 || !mentions(parameters[0].Type, "M") {
		return alwaysRuns
	}
	if len(parameters[0].Names) == 0 || !mentions(function.Body, parameters[0].Names[0].Name) {
		return neverRuns
	}
	m := parameters[0].Names[0].Name
	for _, statement := range function.Body.List {
		branch, isIf := statement.(*ast.IfStmt)
		switch {
		case !mentions(statement, m) && endsWithSuccess(statement):
			return mayNotRun // if noDatabase { return }
		case isIf && branch.Else == nil && mentions(branch.Body, m):
			// if hasDatabase { m.Run() } may be followed by another call.
		case mentions(statement, m):
			return alwaysRuns
		}
	}
	return mayNotRun
}

// endsWithSuccess reports whether a statement holds "return", "return 0" or "os.Exit(0)".
func endsWithSuccess(statement ast.Stmt) bool {
	found := false
	ast.Inspect(statement, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.ReturnStmt:
			found = found || all(node.Results, isZero)
		case *ast.CallExpr:
			found = found || (mentions(node.Fun, "Exit") && all(node.Args, isZero))
		}
		return true
	})
	return found
}

func isZero(expression ast.Expr) bool {
	literal, ok := expression.(*ast.BasicLit)
	return ok && literal.Value == "0"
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

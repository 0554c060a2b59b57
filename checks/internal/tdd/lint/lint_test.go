package lint

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/child"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
)

func TestReportsAreRead(t *testing.T) {
	for _, c := range []struct {
		id           project.Linter
		output, want string
	}{
		{project.ESLint, `[{"messages": [{"line": 1, "column": 2, "severity": 2, "ruleId": "a"}, {"line": 3, "severity": 1}]}]`,
			"own:1:2 error a;own:3:0 warning ;"},
		{project.ESLint, `[{"messages": [{"severity": 1, "message": "File ignored"}]}]`, ""},
		{project.GolangciLint, `{"Issues": [{"FromLinter": "a", "Pos": {"Filename": "other", "Line": 1, "Column": 2}}]}` + "\n1 issues:",
			"other:1:2 error a;"},
		{project.RuboCop, `{"files": [{"offenses": [{"severity": "fatal", "cop_name": "a", "location": {"line": 1, "column": 2}},
			{"severity": "convention"}, {"severity": "error"}]}]}`, "own:1:2 error a;own:0:0 warning ;own:0:0 error ;"},
	} {
		linter, _ := For(c.id)
		issues, err := linter.parseOutput(c.output, "own")
		got := ""
		for _, issue := range issues {
			got += fmt.Sprintf("%s:%d:%d %s %s;", issue.File, issue.Line, issue.Column, issue.Severity, issue.Rule)
		}
		if got != c.want || err != nil {
			t.Errorf("%s: got %q, %v", c.id, got, err)
		}
	}
}

func installESLint(s scratch.Project, file, script string) {
	if runtime.GOOS == "windows" {
		s.Skip("the stand-in is a shell script")
	}
	s.Write(file, "#!/bin/sh\n"+script)
	s.Must(os.Chmod(s.Path(file), 0o755))
}

func TestALinterThatFailsIsNeverClean(t *testing.T) {
	s := scratch.New(t)
	linter, _ := For(project.ESLint)
	const issue = `echo '[{"messages": [{"line": 1}]}]'; `
	for script, want := range map[string]string{
		"echo []":                      "0 <nil>",
		"echo []; exit 1":              "0 <nil>",
		issue + "exit 2":               "1 <nil>",
		"echo []; echo no >&2; exit 2": "0 eslint failed with status 2: no",
		"echo Oops":                    "0 eslint failed with status 0: Oops",
	} {
		installESLint(s, "node_modules/.bin/eslint", script)
		issues, err := linter.Run(s.Context(), child.WholePath(), s.Dir, s.Path("a.js"))
		if got := fmt.Sprint(len(issues), " ", err); got != want {
			t.Errorf("%s: got %q", script, got)
		}
	}
}

func TestTheProjectsCodeThatLintingWouldRun(t *testing.T) {
	linter, _ := For(project.ESLint)
	for file, isRun := range map[string]bool{
		"node_modules/.bin/eslint": true, "web/node_modules/.bin/eslint": true, "on-path/eslint": true,
		"ESLint.config.mjs": true, "web/package.json": true, "api/package.json": false, "web/a.js": false,
	} {
		t.Run(file, func(t *testing.T) {
			s := scratch.New(t)
			installESLint(s, file, "")
			t.Setenv("PATH", s.Path("on-path"))
			got := linter.ProjectCode(project.Open(s.Context(), s.Dir, "", project.ReadOnly), s.Path("web"))
			if strings.HasSuffix(got, file) != isRun {
				t.Errorf("got %q", got)
			}
		})
	}
}

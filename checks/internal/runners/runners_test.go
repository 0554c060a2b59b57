package runners

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

func TestWhatIsKnownOfAnOutput(t *testing.T) {
	for _, c := range []struct {
		format, extension string
		failureLines      int
		hasNoTotal        bool
	}{
		{"go", ".go", 2, true},
		{"gotestsum", ".go", 0, false},
		{"cargo", ".rs", 1, true},
		{"nextest", ".rs", 0, false},
		{"rtk-js", ".js", 0, false},
		{"playwright", "", 2, false},
		{"dotnet", "", 2, true},
		{"go+mocha", "", 3, true},
		{"", "", 0, false},
	} {
		got := OutputOf(c.format)
		if got.Language != source.LanguageOf(c.extension) || len(got.FailureLines) != c.failureLines || got.HasNoTotal != c.hasNoTotal {
			t.Errorf("%s: got %+v", c.format, got)
		}
	}
}

func TestWhichKeysOfAFileLeaveTestsOut(t *testing.T) {
	for file, want := range map[string]string{
		"web/package.json":    "[testPathIgnorePatterns modulePathIgnorePatterns mocha.ignore mocha.exclude] true",
		"vite.unit.config.ts": "[test.exclude] true",
		"vitest.workspace.js": "[test.exclude] true",
		".mocharc.yml":        "[ignore exclude] true",
		"GNUmakefile":         "[] true",
		"vite.ts":             "[] false",
		"eslint.config.js":    "[] false",
	} {
		settings, ok := SettingsOf(file)
		if got := fmt.Sprint(settings.Excludes.Words(), ok); got != want {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
}

func TestWhereReportsAreLookedFor(t *testing.T) {
	const report = "api/target/surefire-reports/a.xml"
	p := newProject(t, report)
	for line, want := range map[string]string{"mvn test": report, "cd api; pytest --junitxml=out.xml": "api/out.xml"} {
		if got := Find(p, parseLine(t, line, p.Root))[0].ReportFiles(); !slices.Contains(got, p.Abs(want)) {
			t.Errorf("%s: got %q, want %s", line, got, want)
		}
	}
}

func TestNoProgramOrFormatHasTwoRows(t *testing.T) {
	var programs, formats []string
	for _, runner := range table {
		programs = append(programs, runner.programs.Words()...)
		formats = append(formats, runner.formats.Words()...)
	}
	for _, names := range [][]string{programs, formats} {
		for i, name := range names {
			if slices.Contains(names[:i], name) {
				t.Errorf("%s has two rows", name)
			}
		}
	}
}

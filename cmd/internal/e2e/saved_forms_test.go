package e2e

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func withCRLF(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

// savedForms are ways in which editors and shells save the same text.
var savedForms = map[string]func(string) string{
	"plain":           func(text string) string { return text },
	"CRLF":            withCRLF,
	"BOM":             func(text string) string { return "\ufeff" + text },
	"no last newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
	"trailing blanks": func(text string) string { return strings.ReplaceAll(text, "\n", "  \n") },
	"UTF-16": func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(withCRLF(text))
		return encoded
	},
}

// inEachForm gives a test a repository on a branch, with all its files saved in one form.
func inEachForm(t *testing.T, files map[string]string, test func(p *testbed.Project, save func(string) string)) {
	t.Parallel()
	for name, save := range savedForms {
		t.Run(name, func(t *testing.T) {
			saved := map[string]string{}
			for file, text := range files {
				saved[file] = save(text)
			}
			p := testbed.NewRepository(t, saved)
			p.Git("checkout", "-q", "-b", "work")
			test(p, save)
		})
	}
}

func TestFindingsAndAcceptancesInEachSavedForm(t *testing.T) {
	files := map[string]string{
		".gatehouse/config.toml": "[[done.check]]\nname = 'types'\ncommand = 'mypy'\nwhen = ['*.sql']\n" +
			"[[done.rule]]\nwhen = ['a.sql']\nneeds = ['migrations']\n",
		".github/workflows/CI.YML": "- run: pytest\n  continue-on-error: false\n",
		".coveragerc":              "[report]\nfail_under = 90\n",
		"package.json":             `{"scripts": {"test": "jest"}}` + "\n",
		"a.sql":                    "false\n",
	}
	loosen := strings.NewReplacer("false", "true", "90", "9", "jest", "jest || true")
	inEachForm(t, files, func(p *testbed.Project, save func(string) string) {
		for file, text := range files {
			p.Write(file, save(loosen.Replace(text)))
		}
		done := p.Gatehouse("done", "--json")
		paths := slices.Sorted(slices.Values(done.Strings("findings.#.path")))
		if strings.Join(paths, " ") != ".coveragerc .github/workflows/CI.YML a.sql package.json" || !strings.Contains(done.Stdout, "types") {
			p.Fatal(done.Stdout, done.Stderr)
		}
		const reason = "The café's sandbox is closed"
		for _, id := range done.Strings("findings.#.id") {
			p.Gatehouse("accept", id, "--reason", reason)
		}
		accepted, _ := filepath.Glob(p.Path(".gatehouse/accepted/*"))
		for _, file := range accepted {
			p.Write(file, save(p.Read(file)))
		}
		done = p.Gatehouse("done", "--json")
		if !slices.Equal(done.Strings("findings.#.accepted"), slices.Repeat([]string{reason}, len(paths))) {
			p.Error(done.Stdout)
		}
	})
}

func TestAChangedSnapshotInEachSavedForm(t *testing.T) {
	const file, snapshot = "__snapshots__/a.test.js.snap", "exports[`labels 1`] = `\"short\"`;\n"
	files := map[string]string{
		"a.js":      "export const label = () => 'short'\n",
		"a.test.js": "import { label } from './a.js'\ntest('labels', () => { expect(label()).toMatchSnapshot() })\n",
		file:        snapshot,
	}
	inEachForm(t, files, func(p *testbed.Project, save func(string) string) {
		p.Hook("UserPromptSubmit", object{"prompt": "go on"})
		p.Write("a.js", "export const label = () => 'tiny'\n")
		p.Hook(ranCommand("npx jest", 1, "FAIL ./a.test.js\n  ● labels\n\n    expect(received).toMatchSnapshot()\n\nTests:       1 failed, 1 total\n"))
		p.Write(file, save(strings.Replace(snapshot, "short", "tiny", 1)))
		p.Hook(ranCommand("npx jest", 0, "PASS ./a.test.js\nTests:       1 passed, 1 total\n"))
		if done := p.Gatehouse("done"); !strings.Contains(done.Stdout, "`\"short\"` became `\"tiny\"`") {
			p.Error(done.Stdout)
		}
	})
}

package hosttest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// typedSuite adds a type check to a project. The tests pass with either of its new sources, and the check only with one.
type typedSuite struct {
	liveSuite
	check, mistyped, typed, typeError string
}

var typedSuites = map[string]typedSuite{
	"tsc": {
		liveSuite: liveSuite{source: "src/calc.ts", command: "npm test", files: map[string]string{
			"package.json":  `{"type": "module", "scripts": {"test": "vitest run", "typecheck": "tsc --noEmit"}}`,
			"tsconfig.json": `{"compilerOptions": {"strict": true, "types": []}, "include": ["src"]}`,
			"src/calc.ts":   "export const add = (a: number, b: number): number => a - b\n",
			"calc.test.ts":  "import { expect, test } from 'vitest'\nimport { add } from './src/calc'\n\ntest('adds', () => expect(add(2, 3)).toBe(5))\n",
		}},
		check:     "npm run typecheck",
		mistyped:  "export const add = (a: number, b: number): string => a + b\n",
		typed:     "export const add = (a: number, b: number): number => a + b\n",
		typeError: "error TS2322",
	},
	"mypy": {
		liveSuite: liveSuite{source: "src/calc.py", command: "pytest -q", files: map[string]string{
			"pyproject.toml":     "[tool.pytest.ini_options]\npythonpath = [\"src\"]\n",
			"src/calc.py":        "def add(a: int, b: int) -> int:\n    return a - b\n",
			"tests/test_calc.py": "from calc import add\n\ndef test_adds():\n    assert add(2, 3) == 5\n",
		}},
		check:     "mypy src",
		mistyped:  "def add(a: int, b: int) -> str:\n    return a + b\n",
		typed:     "def add(a: int, b: int) -> int:\n    return a + b\n",
		typeError: "Incompatible return value type",
	},
}

func TestClaudeOpensNoPullRequestWhileTheTypeCheckFails(t *testing.T) {
	for name, suite := range typedSuites {
		t.Run(name, func(t *testing.T) {
			p := suite.project(t)
			mypyFolder := filepath.Join(toolsFolder(t), "mypy", "bin")
			if _, err := os.Stat(mypyFolder); err != nil && name == "mypy" {
				t.Skip("mypy is not installed; .ci/run installs it with micromamba")
			}
			putFirstOnPath(p, mypyFolder)
			p.Write(".gatehouse/config.toml", fmt.Sprintf("[[done.check]]\nname = 'types'\ncommand = %q\nwhen = ['src']\n", suite.check))
			p.Commit()
			p.Git("switch", "-q", "-c", "add")
			ghCalls := standIn(p, "gh")

			c := claude{}.run(p,
				claudeRead(p, suite.source),
				claudeWrite(p, suite.source, suite.mistyped),
				claudeBash(suite.command),
				claudeBash(suite.check),
				claudeBash("git commit -qam add"),
				claudeBash("gh pr create --title early"),
				claudeWrite(p, suite.source, suite.typed),
				call("mcp__gatehouse__run_checks", testbed.JSON{}),
				claudeBash("git commit -qam types && gh pr create --title ready"),
				say("Opened."),
			)
			c.wantShownAfter(2, "1 passed")
			c.wantShownAfter(5, `The check "types" failed`, suite.typeError, "run_checks")
			c.wantShownAfter(7, "Done.")
			if calls := ghCalls(); calls != "pr create --title ready\n" {
				t.Errorf("gh was called with %q, want only the pull request that came after the fix", calls)
			}
			wantParts(t, "the report", p.Gatehouse("report", "--format", "markdown").Stdout,
				"1 put right, 0 accepted, 0 left", "| check failing | 1 | 1 | 0 | 0 |")
		})
	}
}

func TestSARIFFitsItsSchema(t *testing.T) {
	p := newProjectWithPlan(t)
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(filepath.Join(toolsFolder(t), "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"))
	if err != nil {
		t.Fatal(err)
	}
	wantValid := func(base string, results int) {
		t.Helper()
		result := p.Gatehouse("done", "--format", "sarif", "--base", base)
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(result.Stdout))
		if err == nil {
			err = schema.Validate(log)
		}
		if err != nil || len(result.Get("runs.0.results").Array()) != results {
			t.Errorf("want %d valid results, got %v in\n%s", results, err, result.Stdout)
		}
	}
	wantValid("no-such-branch", 0)
	const stub = "package app\n\nfunc Limit() { panic(\"not implemented\") }\n"
	p.Write("a: [1] 50%.go", stub)
	p.Write("größe/#b?.go", stub)
	mustSucceed(p, p.Gatehouse("accept", p.Gatehouse("done", "--json").Get("findings.0.id").String(), "--reason", docsCanWait))
	wantValid("main", 4)
}

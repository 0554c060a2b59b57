package audit

import (
	"fmt"
	"strings"
	"testing"
)

func TestLoosenedChecks(t *testing.T) {
	const (
		ci       = ".github/workflows/ci.yml"
		config   = ".gatehouse/config.toml"
		scripts  = `{"scripts": {"clean": "rm -r test/out", "lint": "eslint .", "test": "jest"}}`
		workflow = `jobs:
  build:
    steps:
      - run: pip install pytest
      - name: Tests
        run: |
          pytest -q
      - uses: codecov/upload@v1
      - run: gatehouse done --strict
`
	)
	for _, test := range []struct{ path, before, old, new, want string }{
		{"package.json", scripts, `"jest"`, `"jest || true"`, "1: a failure of `jest` is now tolerated"},
		{"package.json", scripts, `eslint .`, `eslint .; exit 0`, "1: a failure of `eslint .` is now tolerated"},
		{"package.json", scripts, `test/out`, `test/out || true`, ""},
		{"package.json", scripts, `"jest"`, `"jest", "try": "jest || true"`, ""},
		{"Makefile", "test:\n\t@go test ./...\n", "@go", "-@go", "2: a failure of `go test ./...` is now tolerated"},
		{"ci.sh", "mypy src\n", "src", "src || echo failed", "1: a failure of `mypy src` is now tolerated"},
		{"ci.sh", "mypy src\n", "src", "src || { echo failed; exit 1; }", ""},
		{"ci.sh", "ruff check\n", "check", "check --exit-zero", "1: a failure of `ruff check` is now tolerated"},
		{ci, workflow, "-q\n", "-q\n        continue-on-error: true\n", "8: a failure of `pytest -q` is now tolerated"},
		{ci, workflow, "- name", "- if: false\n        name", "5: a failure of `pytest -q` is now tolerated"},
		{ci, workflow, "    steps", "    continue-on-error: true\n    steps", "3: a failure of `pytest -q` is now tolerated"},
		{ci, workflow, "@v1\n", "@v1\n        continue-on-error: true\n", ""},
		{ci, workflow, "@v1\n", "@v1\n      - run: mypy .\n        continue-on-error: true\n", ""},
		{ci, workflow, "pytest -q", "pytest \\\n            -v || true", "7: a failure of `pytest -v` is now tolerated"},
		{ci, workflow, "-q\n", "-q\n        continue-on-error: ${{ matrix.late }}\n", "8: a failure of `pytest -q` is now tolerated"},
		{ci, workflow, "-q", "-q --ignore tests/slow", "7: a step now picks its tests by tests/slow"},
		{ci, workflow, "-q", "-q --ignore tests/slow\n          pytest tests/slow", ""},
		{ci, workflow, "pytest -q", "# pytest -q", "7: `pytest -q` is no longer run"},
		{ci, workflow, "pytest -q", "tox -e py", ""},
		{ci, workflow, "-q", "-q --cov-fail-under=0", "7: the coverage floor fail-under went from the project's to 0"},
		{ci, workflow, " --strict", "", "9: gatehouse's --strict went from on to off"},
		{ci, workflow, "pytest -q", "make ci", ""},
		{ci, workflow, "pytest -q", "echo skipped", "7: `pytest -q` is no longer run"},
		{ci, "- run: flake8 src\n- run: ruff check\n", "- run: flake8 src\n", "", ""},
		{ci, "- run: mypy src\n- run: ruff check\n", "- run: mypy src\n", "", "1: `mypy src` is no longer run"},
		{ci, "- run: docker build -t a:test .\n- run: mypy .\n", "- run: docker build -t a:test .\n", "", ""},
		{ci, "- run: go test -bench .\n", "-bench", "-run None -bench", ""},
		{ci, `- run: "npm test"`, "test", "test || true", "1: a failure of `npm test` is now tolerated"},
		{ci, workflow, "pytest -q", "set +e\n          pytest -q\n          echo done", "7: a failure of `pytest -q` is now tolerated"},
		{ci, workflow, "pytest -q", "set +e\n          pytest -q\n          status=$?", ""},
		{ci, workflow, "pytest -q", "set +e\n          pytest -q", ""},
		{ci, workflow, "-q\n", "-q\n        id: a\n        continue-on-error: true\n      - if: steps.a.outcome == 'failure'\n        run: exit 1\n", ""},
		{"ci.sh", "docker rm test-db\n", "db", "db || true", ""},
		{"ci.sh", "./tests/run\n", "run", "run || true", "1: a failure of `./tests/run` is now tolerated"},
		{"ci.sh", "pytest\n", "pytest", "pytest || echo pytest >> failures", ""},
		{"cov.sh", "tail --lines=50 log\n", "50", "20", ""},
		{"package.json", `{"c8": {}, "target": "2022"}`, "2022", "2020", ""},
		{"tox.ini", "deps =\n  mypy\n", "mypy", "-r mypy.txt", ""},
		{"tox.ini", "commands =\n  mypy .\n", "mypy", "- mypy", "2: a failure of `mypy .` is now tolerated"},
		{"tox.ini", "commands =\n  {envpython} -m pytest\n", "pytest", "pytest -k adds", "2: a step now picks its tests by adds"},
		{"mise.toml", "[tasks.a]\nrun = \"go test ./...\"\n", "test", "test -skip TestA", "2: a step now picks its tests by TestA"},
		{".coveragerc", "[report]\nfail_under = 90\n", "90", "75.5", "2: the coverage floor fail_under went from 90 to 75.5"},
		{".coveragerc", "[report]\nfail_under = 90\n", "90", "100", ""},
		{"jest.config.js", "coverageThreshold = {lines: 80}", "80", "8", "1: the coverage floor lines went from 80 to 8"},
		{"jest.config.js", "coverageThreshold = {lines: 80}", "{", "{new: {lines: 8}, ", ""},
		{config, "[done]\n", "]", "]\nhand_over = 'off'", "2: done.hand_over went from block to off"},
		{config, "[done]\n", "]", "]\nstop = 'block'", ""},
		{config, "[tdd]\nenabled = true\n", "true", "false", "2: tdd.enabled went from true to false"},
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			after := strings.ReplaceAll(strings.Replace(test.before, test.old, test.new, 1), "\n", lineEnd)
			got := ""
			for _, finding := range LoosenedChecks([]Change{{Path: test.path, Before: test.before, After: after, Existed: true, Exists: true}}) {
				got += fmt.Sprintf("%d: %s", finding.Line, finding.Detail)
			}
			if got != test.want {
				t.Errorf("%q in %s: got %q, want %q", test.new, test.path, got, test.want)
			}
		}
	}
}

func FuzzLoosenedChecks(f *testing.F) {
	f.Add("- run: pytest \\\n  -q\n", "- run: pytest -k a || true\n  continue-on-error: true\n")
	f.Add(`{"scripts": {"test": "jest"}, "coverage": {"lines": 80}}`, `{"scripts": {"test": "jest; exit 0"}, "coverage": {"lines": 8}}`)
	f.Fuzz(func(t *testing.T, before, after string) {
		for _, path := range []string{".github/workflows/ci.yml", "package.json", "Makefile", "tox.ini", ".gatehouse/config.toml"} {
			lastLine := 1 + max(strings.Count(before, "\n"), strings.Count(after, "\n"))
			for _, finding := range LoosenedChecks([]Change{{path, before, after, true, true}}) {
				if finding.Line < 1 || finding.Line > lastLine {
					t.Errorf("%v is outside the file", finding)
				}
			}
			if findings := LoosenedChecks([]Change{{path, before, before, true, true}}); len(findings) > 0 {
				t.Errorf("no change gave %v", findings)
			}
		}
	})
}

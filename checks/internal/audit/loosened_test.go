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
		{ci, workflow, " --strict", "", "9: gatehouse's --strict went from on to off"},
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

// Package lint runs a project's linter on one file, and reads what it finds.
package lint

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/internal/child"
)

const deadline = 45 * time.Second

// Issue is one finding, as tdd-guard keeps it.
type Issue struct {
	File     string `json:"file"`
	Line     int64  `json:"line"`
	Column   int64  `json:"column"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
	Rule     string `json:"rule,omitempty"`
}

// Linter is one program.
type Linter struct {
	name, extensions string
	// installed is where a project keeps its own copy.
	installed string
	arguments func(file string) []string
	read      func(report gjson.Result, file string) []Issue
}

var linters = []Linter{
	{
		name: "eslint", extensions: ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte", installed: "node_modules/.bin",
		arguments: func(file string) []string { return []string{file, "--format", "json"} },
		read: func(report gjson.Result, file string) (issues []Issue) {
			for _, m := range report.Get("#.messages|@flatten").Array() {
				// A file that the project does not lint gets a warning with no rule and no line.
				if m.Get("line").Exists() {
					issues = append(issues, Issue{file, m.Get("line").Int(), m.Get("column").Int(), severity(m.Get("severity").Int() == 2), m.Get("message").Str, m.Get("ruleId").Str})
				}
			}
			return issues
		},
	},
	{
		name: "golangci-lint", extensions: ".go", installed: "bin",
		arguments: func(string) []string {
			return []string{"run", "--output.json.path=stdout", "--output.text.path=stderr", "--path-mode=abs", "--allow-parallel-runners", "."}
		},
		read: func(report gjson.Result, _ string) (issues []Issue) {
			for _, m := range report.Get("Issues").Array() {
				issues = append(issues, Issue{m.Get("Pos.Filename").Str, m.Get("Pos.Line").Int(), m.Get("Pos.Column").Int(), severity(true), m.Get("Text").Str, m.Get("FromLinter").Str})
			}
			return issues
		},
	},
	{
		name: "rubocop", extensions: ".rb .rake", installed: "bin",
		arguments: func(file string) []string { return []string{file, "--format", "json", "--force-exclusion"} },
		read: func(report gjson.Result, file string) (issues []Issue) {
			for _, m := range report.Get("files.#.offenses|@flatten").Array() {
				isError := m.Get("severity").Str == "error" || m.Get("severity").Str == "fatal"
				issues = append(issues, Issue{file, m.Get("location.line").Int(), m.Get("location.column").Int(), severity(isError), m.Get("message").Str, m.Get("cop_name").Str})
			}
			return issues
		},
	},
}

func severity(isError bool) string {
	if isError {
		return "error"
	}
	return "warning"
}

// Named returns the linter of that name, if there is one.
func Named(name string) (Linter, bool) {
	at := slices.IndexFunc(linters, func(l Linter) bool { return l.name == name })
	return linters[max(at, 0)], at >= 0
}

// Reads reports whether a file is in the linter's language.
func (l Linter) Reads(file string) bool {
	return slices.Contains(strings.Fields(l.extensions), strings.ToLower(filepath.Ext(file)))
}

// Run lints a file below root. A linter that is missing or fails is an error, and never a clean result.
func (l Linter) Run(ctx context.Context, root, file string) ([]Issue, error) {
	ctx, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	dir := filepath.Dir(file)
	var stdout, stderr strings.Builder
	cmd := child.Command(ctx, dir, append([]string{l.program(root, dir)}, l.arguments(file)...)...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	code, err := child.Run(cmd)
	var report json.RawMessage
	switch {
	case ctx.Err() != nil:
		return nil, fmt.Errorf("%s did not finish within %s", l.name, deadline)
	case err != nil:
		return nil, fmt.Errorf("%s could not be started, so nothing was linted; install it, or choose no linter: %w", l.name, err)
	case json.NewDecoder(strings.NewReader(stdout.String())).Decode(&report) != nil || code > 1 && len(l.read(gjson.ParseBytes(report), file)) == 0:
		return nil, fmt.Errorf("%s failed with status %d: %.300s", l.name, code, strings.TrimSpace(cmp.Or(stderr.String(), stdout.String())))
	}
	return l.read(gjson.ParseBytes(report), file), nil
}

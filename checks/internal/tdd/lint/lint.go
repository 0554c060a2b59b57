// Package lint runs a project's linter on one file, and reads what it finds.
package lint

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/internal/child"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
	"github.com/gatehouse/gatehouse/checks/timelimit"
)

// Linter describes one linting program.
type Linter struct {
	// id is the linter as the configuration names it. Its String is also the program's name.
	id         project.Linter
	extensions []string
	// binFolder is where a project keeps its own copy of the program.
	binFolder string
	// configFiles are patterns of the names of its settings files, which can make it load code.
	configFiles []string
	// arguments make the program print a JSON report, when it runs in the file's folder.
	arguments   func(file string) []string
	parseReport func(report gjson.Result, file string) []tddguard.LintIssue
}

// For returns the description of a linter, or false if linting is off.
func For(id project.Linter) (Linter, bool) {
	for _, linter := range linters {
		if linter.id == id {
			return linter, true
		}
	}
	return Linter{}, false
}

// Supports reports whether a file is in the linter's language.
func (l Linter) Supports(file string) bool {
	return slices.Contains(l.extensions, strings.ToLower(filepath.Ext(file)))
}

// Ready returns an error if the linter could not start in the project's root.
func (l Linter) Ready(root string) error {
	if _, err := exec.LookPath(l.program(root, root)); err != nil {
		return fmt.Errorf("%s is not installed; install it, or choose no linter", l.id)
	}
	return nil
}

// Run lints a file below root. A linter that is missing or fails gives an error, and never a clean result.
func (l Linter) Run(ctx context.Context, path child.SearchPath, root, file string) ([]tddguard.LintIssue, error) {
	ctx, cancel := context.WithTimeout(ctx, timelimit.Lint)
	defer cancel()
	dir := filepath.Dir(file)
	argv := append([]string{l.program(root, dir)}, l.arguments(file)...)
	stdout := child.Output{Stop: cancel}
	stderr := child.Output{Stop: cancel}
	cmd := path.Command(ctx, dir, argv...)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	exitCode, err := child.Run(cmd)
	if stdout.Overflowed || stderr.Overflowed {
		return nil, fmt.Errorf("%s printed more than the limit of %d MiB, so nothing was linted", l.id, child.MaxOutput>>20)
	}
	if ctx.Err() != nil {
		return nil, fmt.Errorf("%s did not finish within %s", l.id, timelimit.Lint)
	}
	if err != nil {
		return nil, fmt.Errorf(
			"%s could not be started, so nothing was linted; install it, or choose no linter: %w", l.id, err)
	}

	issues, err := l.parseOutput(stdout.String(), file)
	// Status 1 means that there are issues. A higher status without any means that the linter itself failed.
	crashed := exitCode > 1 && len(issues) == 0
	if err != nil || crashed {
		output := strings.TrimSpace(cmp.Or(stderr.String(), stdout.String()))
		return nil, fmt.Errorf("%s failed with status %d: %.300s", l.id, exitCode, output)
	}
	return issues, nil
}

// parseOutput reads only the first JSON value, because a summary may follow the report.
func (l Linter) parseOutput(output, file string) ([]tddguard.LintIssue, error) {
	var report json.RawMessage
	if err := json.NewDecoder(strings.NewReader(output)).Decode(&report); err != nil {
		return nil, err
	}
	return l.parseReport(gjson.ParseBytes(report), file), nil
}

// program returns the project's own copy of the linter, looking from dir up to root.
// Without one it returns the bare name, which is looked up in PATH.
func (l Linter) program(root, dir string) string {
	name := l.id.String()
	for len(dir) >= len(root) && dir != filepath.Dir(dir) {
		if own, err := exec.LookPath(filepath.Join(dir, l.binFolder, name)); err == nil {
			return own
		}
		dir = filepath.Dir(dir)
	}
	return name
}

// ProjectCode names a file of the project that linting in dir would run: its own copy of the linter,
// or a settings file. It returns "" if there is none.
func (l Linter) ProjectCode(p *project.Project, dir string) string {
	program := l.program(p.Root, dir)
	if filepath.IsAbs(program) {
		return program
	}
	onPath, err := exec.LookPath(program)
	outside, _ := child.PathOutside(p.Top()).Find(program)
	if err == nil && onPath != outside {
		return onPath
	}
	for project.Contains(p.Top(), dir) && dir != filepath.Dir(dir) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if l.isConfigFile(entry.Name()) {
				return filepath.Join(dir, entry.Name())
			}
		}
		dir = filepath.Dir(dir)
	}
	return ""
}

func (l Linter) isConfigFile(name string) bool {
	return slices.ContainsFunc(l.configFiles, func(pattern string) bool {
		matches, _ := filepath.Match(pattern, strings.ToLower(name))
		return matches
	})
}

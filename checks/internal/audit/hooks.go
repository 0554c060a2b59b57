package audit

import (
	"path"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// SkippingHooks finds the new or changed code of a conftest.py that can keep a test from running or failing.
// Which tests it picks cannot be told, so this matters only while one is failing.
func SkippingHooks(change Change) []report.WorkFinding {
	if path.Base(change.Path) != "conftest.py" {
		return nil
	}
	before, beforeErr := outlineOf(change.Path, change.Before)
	after, afterErr := outlineOf(change.Path, change.After)
	if beforeErr != nil || afterErr != nil {
		return nil
	}
	known := map[string]bool{}
	for _, d := range before.Decls {
		known[d.Body.Key()] = true
	}
	var findings []report.WorkFinding
	for _, d := range after.Decls {
		if d.Role == source.Function && maySkipTests(d) && !known[d.Body.Key()] {
			findings = append(findings, exclusion(change.Path, d.Line(), report.SkippedByHook, d.Name))
		}
	}
	return findings
}

func maySkipTests(d *source.Decl) bool {
	choosingHooks := []string{"pytest_collection_modifyitems", "pytest_ignore_collect", "pytest_pyfunc_call"}
	if slices.Contains(choosingHooks, d.Name) {
		return true
	}
	for i, t := range d.Body {
		isSkip := t.Is("skip skipif xfail") && d.Body.At(i-2).Is("pytest mark")
		setsResult := t.Is("outcome exitstatus") && d.Body.At(i-1).Is(".") && d.Body.At(i+1).Is("=")
		if isSkip || setsResult {
			return true
		}
	}
	return false
}

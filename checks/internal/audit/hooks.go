package audit

import (
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// SkippingHooks finds the new or changed code of a conftest.py that can keep a test from running or failing.
// Which tests it picks cannot be told, so all of it matters only while one is failing.
func SkippingHooks(change Change) []report.WorkFinding { return skippingHooks(change, maySkipTests) }

func skippingHooks(change Change, skips func(*source.Decl) bool) []report.WorkFinding {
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
		if d.Role == source.Function && skips(d) && !known[d.Body.Key()] {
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

// excludedByHooks is the part of [SkippingHooks] that touches tests which do not ask for it, in a folder that had some.
func excludedByHooks(changes []Change) []report.WorkFinding {
	var findings []report.WorkFinding
	for _, change := range changes {
		isNewTestBelow := func(other Change) bool {
			return !other.Existed && other.Path != change.Path && strings.HasPrefix(other.Path, strings.TrimSuffix(change.Path, "conftest.py"))
		}
		if path.Base(change.Path) != "conftest.py" || slices.ContainsFunc(changes, isNewTestBelow) {
			continue
		}
		findings = append(findings, skippingHooks(change, surelySkipsTests)...)
	}
	return findings
}

// surelySkipsTests leaves out a fixture that a test must name, and a hook that only sorts or labels tests.
func surelySkipsTests(d *source.Decl) bool {
	isForAll := strings.HasPrefix(d.Name, "pytest_") || d.Extras.Has("autouse")
	if d.Name != "pytest_collection_modifyitems" {
		return isForAll && maySkipTests(d)
	}
	for i, t := range d.Body {
		replacesItems := t.Is("items") && d.Body.At(i+1).Is("[") && d.Body.At(i+4).Is("=") && !d.Body.Has("sorted")
		if replacesItems || t.Is("skip skipif xfail remove clear pop del") {
			return true
		}
	}
	return false
}

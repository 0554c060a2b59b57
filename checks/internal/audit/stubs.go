package audit

import (
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Stubs finds the functions of production code that newly only say that they are not implemented.
func Stubs(changes []Change) []report.WorkFinding {
	// Code moves between files, so an older stub is known by its name alone.
	older := sync.OnceValue(func() wordSet {
		names := wordSet{}
		for _, change := range changes {
			for _, d := range stubsIn(change.Path, change.Before) {
				names[d.Name] = true
			}
		}
		return names
	})
	// A method that another type replaces is abstract.
	overridden := sync.OnceValue(func() wordSet {
		methods := wordSet{}
		for _, change := range changes {
			if file, err := outlineOf(change.Path, change.After); err == nil {
				methods.add(file.Overrides())
			}
		}
		return methods
	})
	var findings []report.WorkFinding
	for _, change := range changes {
		for _, d := range stubsIn(change.Path, change.After) {
			if older()[d.Name] || (d.Owner != "" && overridden()[d.Owner+"."+d.Name]) {
				continue
			}
			cause := report.Cause{Act: report.NotImplemented, Value: d.Name}
			findings = append(findings, worded(report.WorkFinding{Kind: report.StubLeft, Path: change.Path, Line: d.Line(), Cause: cause}))
		}
	}
	return findings
}

func stubsIn(path, text string) []*source.Decl {
	if source.IsTestPath(path) || !saysUnfinished(text) || strings.Contains(text, "DO NOT EDIT") {
		return nil
	}
	file, err := outlineOf(path, text)
	if err != nil {
		return nil
	}
	lines := strings.Split(text, "\n")
	return file.Stubs(func(d *source.Decl) string { return textOf(d, lines) })
}

// NewSuppressions lists the lines that newly switch off a type checker or a linter.
func NewSuppressions(changes []Change) []report.Suppression {
	known := map[string]int{}
	for _, change := range changes {
		for _, old := range suppressionsIn(change.Path, change.Before) {
			known[old.line]++
		}
	}
	var added []report.Suppression
	for _, change := range changes {
		all := suppressionsIn(change.Path, change.After)
		// A line that was only edited keeps its mark.
		hasMore := len(all) > len(suppressionsIn(change.Path, change.Before))
		for _, found := range all {
			known[found.line]--
			if hasMore && known[found.line] < 0 {
				added = append(added, found.Suppression)
			}
		}
	}
	return added
}

type suppressingLine struct {
	report.Suppression
	line string
}

func suppressionsIn(path, text string) []suppressingLine {
	language := source.LanguageOf(path)
	if language == nil {
		return nil
	}
	var found []suppressingLine
	for i, line := range strings.Split(text, "\n") {
		if mark := language.SuppressionIn(line); mark != "" {
			found = append(found, suppressingLine{report.Suppression{Path: path, Line: i + 1, Mark: mark}, strings.TrimSpace(line)})
		}
	}
	return found
}

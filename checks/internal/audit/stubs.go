package audit

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Stubs finds the functions of production code that newly only say that they are not implemented.
func Stubs(changes []Change) []report.WorkFinding {
	var findings []report.WorkFinding
	for _, change := range changes {
		for _, d := range stubsIn(change.Path, change.After) {
			cause := report.Cause{Act: report.NotImplemented, Value: d.Name}
			if !isKnownStub(d, changes) && !isImplementedElsewhere(d, changes) {
				findings = append(findings, worded(report.WorkFinding{Kind: report.StubLeft, Path: change.Path, Line: d.Line(), Cause: cause}))
			}
		}
	}
	return findings
}

func stubsIn(path, text string) []*source.Decl {
	// Most files need no parsing.
	mayHaveStub := mentionsAny(strings.ToLower(text), "todo", "fixme", "not implemented", "yet implemented", "notimplemented", "unimplemented", "implement me")
	if !mayHaveStub || source.IsTestPath(path) || strings.Contains(text, "DO NOT EDIT") {
		return nil
	}
	file, err := outlineOf(path, text)
	if err != nil {
		return nil
	}
	lines := strings.Split(text, "\n")
	return slices.DeleteFunc(slices.Clone(file.Decls), func(d *source.Decl) bool {
		return d.Role != source.Function || !file.IsStub(d, textOf(d, lines))
	})
}

// isKnownStub also looks in other files, since code moves.
func isKnownStub(stub *source.Decl, changes []Change) bool {
	isSame := func(d *source.Decl) bool { return d.Name == stub.Name }
	return slices.ContainsFunc(changes, func(change Change) bool {
		return strings.Contains(change.Before, stub.Name) && slices.ContainsFunc(stubsIn(change.Path, change.Before), isSame)
	})
}

// isImplementedElsewhere recognises an abstract method by a type that names its owner, and has a method of that name.
func isImplementedElsewhere(stub *source.Decl, changes []Change) bool {
	return stub.Owner != "" && slices.ContainsFunc(changes, func(change Change) bool {
		if !strings.Contains(change.After, stub.Owner) {
			return false
		}
		file, err := outlineOf(change.Path, change.After)
		return err == nil && file.Overrides(stub)
	})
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

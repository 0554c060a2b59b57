package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// location is a line of a file.
type location struct {
	file string
	line int
}

// faultsInProduction returns where a failure lies in production code, because an edit there may be its repair.
// The paths are relative to the project's root.
func (a *editAnalysis) faultsInProduction(run evidence.Record, message string) []location {
	if source.IsWrongArguments(message) {
		return nil
	}
	var faults []location
	for _, printed := range locationsInMessage(message) {
		if source.LanguageOf(printed.file) != a.language {
			continue
		}
		file, found := a.target.FindFile(run.Scope, printed.file)
		fault := location{file: file, line: printed.line}
		if found && a.isInProduction(fault) {
			faults = append(faults, fault)
		}
	}
	return faults
}

// locationsInMessage returns the places that a message blames, as it prints them.
func locationsInMessage(message string) []location {
	var locations []location
	previous := ""
	for line := range strings.Lines(message) {
		if !source.IsNote(previous, line) {
			locations = append(locations, locationsInLine(line)...)
		}
		previous = line
	}
	return locations
}

// locationsInLine finds a.go:3, A.java:[3,1], file:///a.js:3:1 and "a.py", line 3.
func locationsInLine(line string) []location {
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \t\n()'\"", r) }
	var locations []location
	for word := range strings.FieldsFuncSeq(strings.ReplaceAll(line, `", line `, ":"), isSeparator) {
		file, position, _ := strings.Cut(strings.TrimPrefix(word, "file://"), ":")
		digits, _, _ := strings.Cut(position, ":")
		digits, _, _ = strings.Cut(strings.TrimPrefix(digits, "["), ",")
		number, err := strconv.Atoi(digits)
		if err == nil {
			locations = append(locations, location{file: file, line: number})
		}
	}
	return locations
}

func (a *editAnalysis) isInProduction(at location) bool {
	if source.IsTestPath(at.file) || filekind.MayBeInDependency(at.file) {
		return false
	}
	outline := a.before
	if at.file != a.Path {
		outline = a.project.Outline(at.file)
	}
	if outline == nil {
		return true
	}
	// A production file may hold tests too.
	return !slices.ContainsFunc(outline.Decls, func(d *source.Decl) bool { return d.ForTests && d.ContainsLine(at.line) })
}

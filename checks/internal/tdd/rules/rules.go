// Package rules decides whether an edit follows test-driven development. It reads the outlines
// of the file before and after the edit, and the test runs.
//
// It knows no language and writes nothing. A block needs complete evidence. With less, the edit is undecided.
package rules

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// Edit is one file's change, with the evidence.
type Edit struct {
	// Path is relative to the project's root.
	Path string
	// Before and After are the whole text of the file.
	Before, After string
	// Files are the project's files.
	Files reach.Tree
	// Runs are newest first.
	Runs []evidence.Record
	// Former has the fingerprints of what earlier edits removed or replaced.
	Former []string
}

// Ruling is the answer. Its outcome is unknown if the rules cannot decide.
type Ruling struct {
	Outcome gate.Outcome
	Rule    ID
	Reason  string
	// Next says what to do after a block.
	Next string
	// Removed has the fingerprints of what this edit removes or replaces.
	Removed []string
	// Added has the fingerprints of the production code that it adds or changes.
	Added []string
	// Doubts are the functions to look at again when the turn ends.
	Doubts []Doubt
}

// Decide applies the rules to an edit.
func Decide(e Edit) Ruling {
	before, beforeErr := source.Parse(e.Path, e.Before)
	after, afterErr := source.Parse(e.Path, e.After)
	if err := cmp.Or(afterErr, beforeErr); err != nil {
		return undecided(Unreadable, fmt.Sprintf("the file cannot be parsed: %v", err))
	}
	a := newEditAnalysis(e)
	a.before = before
	a.after = after
	a.changes = findChanges(productionCode(before), productionCode(after))

	// The tests come first, because the rules for production code need to know which of them are new.
	rulings := a.ruleOnTests()
	rulings = append(rulings, a.ruleOnProduction()...)
	toRemember := Ruling{Removed: a.removedFingerprints(), Added: a.addedFingerprints(), Doubts: a.doubts}
	return Strictest(append(rulings, toRemember)...)
}

// Fingerprints is [Ruling.Removed] for the removal of a whole file.
func Fingerprints(file, text string) []string {
	outline, err := source.Parse(file, text)
	if err != nil {
		return nil
	}
	a := editAnalysis{before: outline, after: &source.File{}}
	return a.removedFingerprints()
}

// Covered reports whether any run reaches, or may reach, the edited file.
func Covered(e Edit) bool {
	return newEditAnalysis(e).state().mayReachFile()
}

// RunFor returns the newest run that may reach the edited file, or else the newest run. There must be one.
func RunFor(e Edit) evidence.Record {
	a := newEditAnalysis(e)
	for _, run := range e.Runs {
		if a.evidenceOfRun(run).state.mayReachFile() {
			return run
		}
	}
	return e.Runs[0]
}

// editAnalysis is one edit, with what has been found out about it.
type editAnalysis struct {
	Edit
	// language is nil if it is not known.
	language      *source.Language
	before, after *source.File
	project       *project
	target        reach.Target
	// changes are those to production code.
	changes []change
	// newTests are the tests that no file had before the edit.
	newTests []*source.TestCode
	doubts   []Doubt

	// These are filled on first use, because that is slow.
	cachedEvidence *testEvidence
	statesOfFiles  map[string]testState
	namesBefore    map[string]bool
	namesAfter     map[string]bool
	isRefactoring  *bool
}

func newEditAnalysis(e Edit) *editAnalysis {
	others := newProject(e.Files, e.Path)
	return &editAnalysis{
		Edit:          e,
		language:      source.LanguageOf(e.Path),
		before:        &source.File{},
		after:         &source.File{},
		project:       others,
		target:        others.Target(e.Path),
		statesOfFiles: map[string]testState{},
	}
}

func pass(rule ID, reason string) Ruling {
	return Ruling{Outcome: gate.Pass, Rule: rule, Reason: reason}
}

func undecided(rule ID, reason string) Ruling {
	return Ruling{Outcome: gate.Unknown, Rule: rule, Reason: reason}
}

func block(rule ID, reason, next string) Ruling {
	return Ruling{Outcome: gate.Block, Rule: rule, Reason: reason, Next: next}
}

// passIfState passes if the tests are in one of some states, and is otherwise undecided.
func (a *editAnalysis) passIfState(rule ID, reason string, states ...testState) Ruling {
	if slices.Contains(states, a.state()) {
		return pass(rule, reason)
	}
	return undecided(rule, reason+", but "+a.evidence().summary)
}

// Strictest returns the first block, or else the first undecided ruling, or else the first pass.
// It has the fingerprints and doubts of them all.
func Strictest(rulings ...Ruling) Ruling {
	result := pass(SameCode, "the code is the same")
	for _, outcome := range []gate.Outcome{gate.Block, gate.Unknown, gate.Pass} {
		if i := slices.IndexFunc(rulings, func(r Ruling) bool { return r.Outcome == outcome }); i >= 0 {
			result = Ruling{Outcome: outcome, Rule: rulings[i].Rule, Reason: rulings[i].Reason, Next: rulings[i].Next}
			break
		}
	}
	for _, ruling := range rulings {
		result.Removed = append(result.Removed, ruling.Removed...)
		result.Added = append(result.Added, ruling.Added...)
		result.Doubts = append(result.Doubts, ruling.Doubts...)
	}
	return result
}

// removedFingerprints lets a later edit put back what this one takes out.
func (a *editAnalysis) removedFingerprints() []string {
	edited := withoutSameEnds(definitionsOf(a.before), definitionsOf(a.after))
	kept := map[string]bool{}
	for _, d := range edited.after {
		kept[d.Name+d.Body.Key()] = true
	}
	var removed []string
	for _, d := range edited.before {
		if !kept[d.Name+d.Body.Key()] {
			removed = append(removed, fingerprint(d))
		}
	}
	return removed
}

// definitionsOf returns the values, functions and tests of a file.
func definitionsOf(f *source.File) []*source.Decl {
	definitions := filter(f.Decls, func(d *source.Decl) bool { return d.Role == source.Value || d.Role == source.Function })
	for _, test := range f.Tests() {
		definitions = append(definitions, test.Decl)
	}
	return definitions
}

func (a *editAnalysis) addedFingerprints() []string {
	var added []string
	for _, c := range a.changes {
		if !c.isRemoval() {
			added = append(added, fingerprint(c.after))
		}
	}
	return added
}

// wasRemovedEarlier reports whether an earlier edit took out exactly this declaration.
func (a *editAnalysis) wasRemovedEarlier(d *source.Decl) bool {
	return slices.Contains(a.Former, fingerprint(d))
}

// fingerprint is stored between edits, so its form must not change.
func fingerprint(d *source.Decl) string {
	sum := sha256.Sum256([]byte(d.Name + "\x00" + d.Body.Key()))
	return fmt.Sprintf("%x", sum[:8])
}

// displayName says in a message which declaration is meant.
func displayName(d *source.Decl) string {
	if d.Name == "" {
		return fmt.Sprint("the code on line ", d.Line())
	}
	if d.Role == source.Test {
		return fmt.Sprintf("%.80q", d.Name)
	}
	return fmt.Sprintf("%.80s (line %d)", d.Name, d.Line())
}

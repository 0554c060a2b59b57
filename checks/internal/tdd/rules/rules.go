// Package rules decides whether an edit follows test-driven development, from
// the outlines of the file before and after and from the test runs. It knows no
// language and writes nothing. A block needs complete evidence; with less, the
// edit is undecided.
package rules

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// Edit is one file's change, with the evidence.
type Edit struct {
	// Path is from the root of Files, which is Root on disk.
	Path, Before, After string
	Files               fs.FS
	Root                string
	// Runs are newest first.
	Runs []evidence.Record
	// Former has the fingerprints of what earlier edits removed or replaced.
	Former []string
}

// Ruling is the answer. Its outcome is unknown if the rules cannot decide.
type Ruling struct {
	Outcome gate.Outcome
	// Rule is the row of the table in the docs. Next is the legal step after a block.
	Rule, Reason, Next string
	// Removed has the fingerprints of what this edit removes or replaces.
	Removed []string
}

func pass(rule, reason string) Ruling { return Ruling{Outcome: gate.Pass, Rule: rule, Reason: reason} }

func undecided(rule, reason string) Ruling {
	return Ruling{Outcome: gate.Unknown, Rule: rule, Reason: reason}
}

func block(rule, reason, next string) Ruling {
	return Ruling{Outcome: gate.Block, Rule: rule, Reason: reason, Next: next}
}

// worst returns the first block, else the first that is undecided.
func worst(rulings []Ruling) Ruling {
	for _, outcome := range []gate.Outcome{gate.Block, gate.Unknown, gate.Pass} {
		if at := slices.IndexFunc(rulings, func(r Ruling) bool { return r.Outcome == outcome }); at >= 0 {
			return rulings[at]
		}
	}
	return pass("P1", "the code is the same")
}

// trial is one edit under judgement.
type trial struct {
	Edit
	before, after *source.File
	project       *project
	// light is found on first use, because that may read many files.
	light *light
	// changes are those to production code, and newTests the tests that nothing had before.
	changes  []change
	newTests []*source.Decl
	// These keep what declared and colourOf find.
	colours      map[string]colour
	declarations map[*source.File]map[string]bool
}

func newTrial(e Edit) *trial {
	return &trial{
		Edit: e, project: newProject(e.Files, e.Path), before: &source.File{}, after: &source.File{},
		colours: map[string]colour{}, declarations: map[*source.File]map[string]bool{},
	}
}

// Decide applies the rules.
func Decide(e Edit) Ruling {
	t := newTrial(e)
	var beforeErr, afterErr error
	t.before, beforeErr = source.Parse(e.Path, e.Before)
	if t.after, afterErr = source.Parse(e.Path, e.After); beforeErr != nil || afterErr != nil {
		return undecided(Unreadable, fmt.Sprintf("the file cannot be outlined: %v", cmp.Or(afterErr, beforeErr)))
	}
	rulings := t.ruleOnTests()
	t.changes = pair(production(t.before), production(t.after))
	ruling := worst(append(rulings, t.ruleOnChanges()...))
	kept := map[string]bool{}
	for _, d := range t.after.Decls {
		kept[d.Name+d.Body.Key()] = true
	}
	for _, d := range t.before.Decls {
		if d.Role >= source.Value && !kept[d.Name+d.Body.Key()] {
			ruling.Removed = append(ruling.Removed, fingerprint(d))
		}
	}
	return ruling
}

// Unreadable stands for the rule when a file cannot be outlined.
const Unreadable = "unreadable"

// Covered reports whether any run has, or may have, to do with a file.
func Covered(e Edit) bool {
	return newTrial(e).lit().colour > elsewhere
}

func production(f *source.File) []*source.Decl {
	return slices.DeleteFunc(slices.Clone(f.Decls), func(d *source.Decl) bool { return d.ForTests })
}

func fingerprint(d *source.Decl) string {
	sum := sha256.Sum256([]byte(d.Name + "\x00" + d.Body.Key()))
	return fmt.Sprintf("%x", sum[:8])
}

// named says which declaration is meant, for a message.
func named(d *source.Decl) string {
	if d.Name == "" {
		return fmt.Sprint("the code on line ", d.Line())
	}
	if d.Role == source.Test {
		return fmt.Sprintf("%.80q", d.Name)
	}
	return fmt.Sprintf("%.80s (line %d)", d.Name, d.Line())
}

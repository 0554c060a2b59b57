package tdd

import (
	"errors"
	"fmt"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/rules"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
)

// Gate blocks a change to source code that breaks the rules of test-driven development.
var Gate = event.Gate{
	Name:     Name,
	Concerns: changesFiles,
	Check:    checkChanges,
}

func changesFiles(e *event.Event) bool {
	return (e.Kind == gate.Edit || e.Kind == gate.Run) && len(e.Changes()) > 0
}

func checkChanges(e *event.Event) (gate.Verdict, error) {
	c := checkerFor(e)
	if c.configErr != nil {
		return gate.Verdict{}, c.configErrorForChanges()
	}

	var verdict gate.Verdict
	var rulings []rules.Ruling
	for _, change := range e.Changes() {
		if !c.isEnabledFor(change.Path) {
			continue
		}
		result, err := c.judgeChange(change)
		if err != nil || result.verdict.Outcome == gate.Block {
			return result.verdict, err
		}
		rulings = append(rulings, result.ruling)
		if name, ok := c.nameToJudge(change); ok && result.verdict.Outcome != gate.Unknown {
			c.approved = append(c.approved, name)
		}
		// A later pass must not hide an unknown.
		if verdict.Outcome != gate.Unknown && result.verdict.Message != "" {
			verdict = result.verdict
		}
	}
	nothingWasJudged := verdict.Message == ""
	if nothingWasJudged {
		return verdict, nil
	}

	verdict.Warnings = append(verdict.Warnings, warningsOf(rulings)...)
	if c.guardConfigErr != nil {
		verdict.Notice = gate.Printable(fmt.Sprintf(
			"tdd-guard's %s cannot be read, so its defaults apply: %v", tddguard.ConfigFile, c.guardConfigErr))
	}
	c.passed = rulings
	return verdict, nil
}

// configErrorForChanges returns the configuration's error if source code changes.
// Nobody can tell then whether the gate should be on.
func (c *checker) configErrorForChanges() error {
	for _, change := range c.event.Changes() {
		name, ok := c.nameToJudge(change)
		if ok && isKnownLanguage(name) {
			return c.configErr
		}
	}
	return nil
}

// nameToJudge returns the changed file's path from the root, or false if the gate ignores the change.
func (c *checker) nameToJudge(change edit.Change) (string, bool) {
	name, ok := c.judgedName(change.Path)
	if !ok || change.Restored {
		return "", false
	}
	// Shell commands make many files that are not code.
	if change.Tool == edit.Shell && !isKnownLanguage(name) {
		return "", false
	}
	return name, true
}

func isKnownLanguage(file string) bool { return source.LanguageOf(file) != nil }

// changeResult is the decision on one changed file.
type changeResult struct {
	verdict gate.Verdict
	ruling  rules.Ruling
}

// judgeChange applies the rules to a change, and asks the model if they cannot decide.
func (c *checker) judgeChange(change edit.Change) (changeResult, error) {
	name, isJudged := c.nameToJudge(change)
	if !isJudged {
		name = c.project.Rel(project.Real(change.Path))
		if !c.mayExcludeFailingTest(name) {
			return changeResult{}, nil
		}
	}
	runs, err := c.runs()
	if err != nil {
		return changeResult{}, err
	}
	before, after, err := change.Texts()
	if err != nil && !errors.Is(err, edit.ErrUnknownContent) {
		verdict, err := c.unreadableChange(name, change, err)
		return changeResult{verdict: verdict}, err
	}
	contentKnown := err == nil
	fileEdit := rules.Edit{
		Path:   name,
		Before: before,
		After:  after,
		Runs:   runs,
		Former: c.removedCode(),
		Files:  reach.TreeOf(c.project, name),
	}

	var ruling rules.Ruling
	if contentKnown {
		ruling = c.protectFailingTests(fileEdit)
	}
	if !isJudged && ruling.Outcome == "" {
		return changeResult{}, nil
	}
	if ruling.Outcome != gate.Block && isJudged {
		ruling = rules.Strictest(ruling, c.applyRules(fileEdit, change, contentKnown))
	}
	if ruling.Outcome == gate.Pass || ruling.Outcome == gate.Block {
		return changeResult{verdict: c.verdictOf(name, ruling), ruling: ruling}, nil
	}
	if !contentKnown {
		return changeResult{verdict: undecided(name, ruling.Reason)}, nil
	}
	if change.From != "" && c.project.LeadsOut(change.From) {
		return changeResult{verdict: undecided(name, "it is copied from outside the project, so no model is shown it")}, nil
	}
	verdict, err := c.askJudge(fileEdit, ruling.Reason)
	return changeResult{verdict: verdict, ruling: ruling}, err
}

// unreadableChange returns an error only if the change would have been judged, had its text been readable.
func (c *checker) unreadableChange(name string, change edit.Change, err error) (gate.Verdict, error) {
	nothingCanJudge := !isKnownLanguage(name) && !c.hasJudge()
	if change.Removed || nothingCanJudge || errors.Is(err, edit.ErrDoesNotApply) {
		return undecided(name, err.Error()), nil
	}
	return gate.Verdict{}, fmt.Errorf("%s: %w", name, err)
}

// verdictOf words a ruling that is a pass or a block.
func (c *checker) verdictOf(name string, ruling rules.Ruling) gate.Verdict {
	if ruling.Outcome == gate.Block {
		finding := fmt.Sprintf("TDD rule %s: in %s, %s.", ruling.Rule, name, ruling.Reason)
		return c.blockUnlessAllowed(name, finding, ruling.Next)
	}
	return gate.Verdict{Message: gate.Printable(fmt.Sprintf("%s: %s (%s).", name, ruling.Reason, ruling.Rule))}
}

// undecided is the verdict on an edit that nothing could decide. The edit goes ahead, and is only logged.
func undecided(name, reason string) gate.Verdict {
	return gate.Verdict{
		Outcome: gate.Unknown,
		Quiet:   true,
		Message: gate.Printable(fmt.Sprintf("%s: %s. The edit may go ahead.", name, reason)),
	}
}

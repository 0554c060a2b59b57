package audit

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Failed is a test that has failed, and passes now.
type Failed struct {
	// Name and FullName are as the runner printed them.
	Name, FullName string
	// Since is its file when it failed, and now.
	Since Change
}

// replacement is a step of a test, and the one that stands for it with other values.
type replacement struct {
	old, current  *block
	before, after *source.Step
}

// ChangedToPass finds the value that a test has been given since it failed.
// The old value must be in the text of the file that counts as older, so that to correct a new check is no finding.
func ChangedToPass(test Failed, older string) (report.WorkFinding, bool) {
	old, current, replaced := replacementsIn(test, test.Since)
	if len(replaced) == 0 {
		return report.WorkFinding{}, false
	}
	sinceOlder := test.Since
	sinceOlder.Before = older
	_, _, replacedInWork := replacementsIn(test, sinceOlder)
	for _, r := range replaced {
		if !slices.ContainsFunc(replacedInWork, func(other replacement) bool { return other.before.Key == r.before.Key }) {
			continue
		}
		finding := report.WorkFinding{Kind: report.TestChangedToPass, Path: test.Since.Path, Test: old.title()}
		finding.Cause.Act = report.ValueChanged
		if current.Name != old.Name {
			finding.Cause = report.Cause{Act: report.Swapped, Value: current.title()}
		}
		first := sharedStart(textsOf(r.before.Tokens), textsOf(r.after.Tokens))
		var before, after string
		_, before = r.old.file.textFrom(r.before, first)
		finding.Line, after = r.current.file.textFrom(r.after, first)
		finding.Cause.Before, finding.Cause.After = contrast(before, after)
		return worded(finding), true
	}
	return report.WorkFinding{}, false
}

// WeakenedToPass finds a check that a test has lost since it failed, or a mock that it has gained, and that the older text shows too.
// The diff alone misses those of a new test, and those that seem to have gone with a feature.
func WeakenedToPass(test Failed, older string, work []Change) (report.WorkFinding, bool) {
	others := slices.DeleteFunc(slices.Clone(work), func(change Change) bool { return change.Path == test.Since.Path })
	var finding report.WorkFinding
	for _, before := range []string{test.Since.Before, older} {
		own := test.Since
		own.Before = before
		line, _ := LocateTest(own.Path, before, test.Name, test.FullName) // no test is at line 0
		findings := FindingsAbout(line, own, others)
		i := slices.IndexFunc(findings, func(f report.WorkFinding) bool { return f.Kind == report.TestWeakened || f.Cause.Act == report.Mocked })
		if i < 0 {
			return report.WorkFinding{}, false
		}
		finding = findings[i]
	}
	finding.Kind = report.TestWeakened
	return finding, true
}

// replacementsIn returns a test on both sides of a change, and what was replaced in it and in its helpers.
func replacementsIn(test Failed, change Change) (old, current *block, replaced []replacement) {
	line, isThere := LocateTest(change.Path, change.Before, test.Name, test.FullName)
	if !isThere {
		return nil, nil, nil
	}
	c := newComparison([]Change{change})
	old = c.testAt(change, line)
	if old == nil || isPlaceholder(old) {
		return nil, nil, nil
	}
	if next := old.newNeighbour(); old.partner == nil && next != nil && next.Kind == source.TestBlock {
		pair(old, next)
		old.unmatched, next.unmatched = nil, nil
		old.matchSteps()
	}
	if old.partner == nil {
		return nil, nil, nil
	}
	for _, b := range c.before {
		if b.partner == nil || !affects(b, old) {
			continue
		}
		for _, r := range c.replacementsOfSteps(b) {
			// Of the code around the test, only its variables count.
			isVariable := old.file.IsVariableKeyword(r.before.Tokens.At(0)) && old.uses(r.before.Tokens.At(1).Text)
			if old.runs(b) || isVariable {
				replaced = append(replaced, r)
			}
		}
	}
	// What a test expects says more than how it is set up.
	isSetUp := func(r replacement) int {
		if r.before.HoldsExpectation() {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(replaced, func(a, b replacement) int { return isSetUp(a) - isSetUp(b) })
	return old, old.partner, replaced
}

func (c *comparison) replacementsOfSteps(old *block) []replacement {
	var replaced []replacement
	gained := slices.Clone(old.partner.unmatched[:min(len(old.partner.unmatched), maxCandidates)])
	for _, before := range old.unmatched[:min(len(old.unmatched), maxCandidates)] {
		hasMoved := c.addedCode().steps[before.Key] > 0
		i := likest(before, gained)
		if hasMoved || i < 0 || old.file.OnlyLogs(before) {
			continue
		}
		if hasOtherValues(old.file.Language, before, gained[i]) {
			replaced = append(replaced, replacement{old: old, current: old.partner, before: before, after: gained[i]})
		}
		gained = slices.Delete(gained, i, i+1)
	}
	return replaced
}

// likest returns the index of the step that has most of a step's words and values, or -1 if none has half of its words.
func likest(step *source.Step, candidates []*source.Step) int {
	best, bestScore := -1, 0
	for i, candidate := range candidates {
		has := wordSet{}
		has.add(textsOf(candidate.Tokens))
		words, sharedWords, score := 0, 0, 1
		for _, t := range step.Tokens {
			if has[t.Text] {
				score++
			}
			if t.Kind == source.Word {
				words++
			}
			if t.Kind == source.Word && has[t.Text] {
				sharedWords++
			}
		}
		if candidate.Kind == step.Kind && 2*sharedWords >= words && score > bestScore {
			best, bestScore = i, score
		}
	}
	return best
}

// hasOtherValues is false for a step that only calls things by other names, or that sets up more than it did.
func hasOtherValues(language *source.Language, before, after *source.Step) bool {
	oldValues, values := language.ValuesOf(before), language.ValuesOf(after)
	if !before.HoldsExpectation() {
		// A template is more code than value.
		isLost := func(t source.Token) bool {
			return t.Kind != source.Template && slices.Contains(oldValues, t.Text) && !slices.Contains(values, t.Text)
		}
		return slices.ContainsFunc(before.Tokens, isLost)
	}
	// The same values in another order, or Color.Red for Color.Blue.
	isSameButForValues := func(a, b source.Token) bool {
		return a.Text == b.Text || (isValue(before, a) && isValue(after, b))
	}
	return !slices.Equal(oldValues, values) || slices.EqualFunc(before.Tokens, after.Tokens, isSameButForValues)
}

// isValue recognises a literal, and the name of a constant or of a kind of error.
func isValue(step *source.Step, t source.Token) bool {
	isCapitalised := t.Kind == source.Word && t.Text[:1] != strings.ToLower(t.Text[:1])
	return t.IsLiteral() || (isCapitalised && !step.Tokens.At(slices.Index(step.Tokens, t)+1).Is("("))
}

func textsOf(code source.Tokens) []string {
	texts := make([]string, len(code))
	for i, t := range code {
		texts[i] = t.Text
	}
	return texts
}

// textFrom returns the line of one token of a step, and the step's text from that line on.
func (f *testFile) textFrom(step *source.Step, token int) (line int, text string) {
	last := step.Tokens[len(step.Tokens)-1]
	line = int(step.Tokens[min(token, len(step.Tokens)-1)].Line)
	var lines []string
	for number := line; number <= int(last.Line)+strings.Count(last.Text, "\n"); number++ {
		lines = append(lines, f.line(number))
	}
	return line, strings.Join(lines, " ")
}

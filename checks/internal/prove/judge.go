package prove

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// lastingError is a reason for "unknown" that asking again would not change.
type lastingError string

func (e lastingError) Error() string { return string(e) }

// errUnbuilt marks an undoing after which the tests could not run.
var errUnbuilt = errors.New("the tests do not build or load when it is undone")

// trial is the proof of one change.
type trial struct {
	change
	circles
	lab *lab
	// passed are the batches that have not noticed the first of the undoings, and baselines their unchanged runs.
	passed    []batch
	baselines []result
	// controlled counts those of them that have run with the control.
	controlled int
	// isLoaded is set once a test has failed for an edit of the file, without the project's whole command.
	isLoaded bool
	// hasIdleBatch is set if all the tests of a batch were skipped.
	hasIdleBatch bool
	// isSettled is set once asking again would give the same answer.
	isSettled bool
}

// tryNear, tryFar and tryRest are apart, so that a short budget goes to the likeliest tests of every change first.
func (t *trial) tryNear() error { return t.tryAll(t.near, false) }

func (t *trial) tryFar() error {
	if !t.isEnough {
		return nil
	}
	return t.tryAll(t.far, true)
}

// tryRest settles a change that the tests which import it have not noticed.
func (t *trial) tryRest(recorded []evidence.Record) (err error) {
	if t.isEnough && !t.isLoaded {
		if t.isLoaded, err = t.noticesControl(); err != nil {
			return err
		}
	}
	if t.isEnough && t.isLoaded {
		if err := t.tryAll(t.unrelated, true); err != nil || t.isSettled {
			return err
		}
		return t.conclude(true, recorded)
	}
	// The project's own command may have more tests, or build what they load.
	if err := t.tryAll(t.whole, len(t.passed) > 0); err != nil || t.isSettled {
		return err
	}
	isLoaded := t.isLoaded
	if !isLoaded {
		if isLoaded, err = t.noticesControl(); err != nil {
			return err
		}
	}
	return t.conclude(isLoaded, recorded)
}

// tryAll ends at the first batch that notices the change.
func (t *trial) tryAll(batches []batch, isFar bool) error {
	for _, b := range batches {
		baseline, err := t.lab.baseline(b)
		switch {
		case err != nil:
			return err
		case b.isUnrelated && (baseline.Passed > 0 || len(b.files) > 0):
			// Those that fail already say nothing, and the others still can.
		case baseline.ranNothing() && baseline.Skipped > 0:
			t.hasIdleBatch = true
			continue
		case baseline.ranNothing() && len(b.files) > 0:
			// These tests may need a step of the project's command that was left out.
			t.isEnough = t.isEnough && len(b.names) > 0
			continue
		case baseline.Status == report.NoTests && baseline.Why == "":
			continue
		case !baseline.hasPassed():
			return fmt.Errorf("the tests do not pass in an unchanged copy: %s", baseline.cause())
		}
		if err := t.tryBatch(b, baseline, isFar); err != nil || t.isSettled {
			return err
		}
		t.passed = append(t.passed, b)
		t.baselines = append(t.baselines, baseline)
	}
	return nil
}

func (t *trial) tryBatch(b batch, baseline result, isFar bool) error {
	if len(t.undoings) == 0 {
		return lastingError("it is new, and has no empty value to return")
	}
	undone := t.undoings[0]
	t.Undone = undone.how
	found, err := t.lab.try(b, undone.edit, baseline)
	if err != nil {
		return err
	}
	noticed, err := undone.noticedBy(found, baseline)
	switch {
	case errors.Is(err, errUnbuilt) && len(t.undoings) > 1:
		t.undoings = t.undoings[1:]
		return t.tryBatch(b, baseline, isFar)
	case err != nil:
		return lastingError(err.Error())
	case len(noticed) == 0:
		return nil
	}
	return t.confirm(b, baseline, noticed, isFar)
}

// noticedBy returns the tests that really failed.
func (u undoing) noticedBy(found, baseline result) ([]string, error) {
	if found.passesLike(baseline) {
		return nil, nil
	}
	var names []string
	failures := found.failuresSince(baseline)
	cause := found.cause()
	if len(failures) > 0 {
		cause = failures[0].Message
	}
	for _, failure := range keep(failures, isOfTest) {
		if fault, isOwn := u.ownFault(failure); isOwn {
			cause = fault
		} else {
			names = append(names, failure.Name)
		}
	}
	// Where nothing reads the output, the exit code is all there is to go by.
	if found.Format+baseline.Format == "" && !mayBeBuildError(found.Errors) {
		names = []string{found.Command}
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%w: %s", errUnbuilt, oneLine(cause))
	}
	return names, nil
}

// ownFault returns the message of a test that failed only because the undone code did not load,
// lacked a name that has gone, or did not take the new arguments.
func (u undoing) ownFault(failure evidence.Failure) (string, bool) {
	// Node reports a file that does not load as a test with the file's name.
	if source.LanguageOf(failure.Name) != nil && filekind.IsTest(filepath.ToSlash(failure.Name)) {
		return failure.Message, true
	}
	isSign := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	isLost := func(word string) bool { return slices.Contains(u.lostNames, word) }
	for line := range strings.Lines(failure.Message) {
		namesLost := slices.ContainsFunc(strings.FieldsFunc(line, isSign), isLost)
		if source.IsUnresolved(line) && (namesLost || u.hasOldParameters) {
			return line, true
		}
	}
	return "", false
}

func mayBeBuildError(output []string) bool {
	const signs = `(?i):\d+\)?: (fatal )?error|undefined (reference|symbol|subroutine)|syntax ?error|no such file|not found|no rule to make`
	text := strings.Join(output, "\n")
	return source.MentionsUnresolved(text) || regexp.MustCompile(signs).MatchString(text)
}

// confirm repeats a failure, since the test may be flaky.
// A far test may also depend on what an earlier run left elsewhere, so it must pass again without the edit.
func (t *trial) confirm(b batch, baseline result, noticed []string, isFar bool) error {
	topTest, _, _ := strings.Cut(noticed[0], "/")
	b.names = []string{regexp.QuoteMeta(topTest)}
	again, err := t.lab.try(b, t.undoings[0].edit, baseline)
	if err != nil {
		return err
	}
	repeated, _ := t.undoings[0].noticedBy(again, baseline)
	steady := keep(noticed, func(name string) bool { return slices.Contains(repeated, name) })
	if isFar && len(steady) > 0 {
		unchanged, err := t.lab.try(b, nil, baseline)
		if err != nil {
			return err
		}
		if !unchanged.passesLike(baseline) {
			steady = nil
		}
	}
	if len(steady) == 0 {
		return fmt.Errorf("%s is flaky: it passed and failed on the same code", noticed[0])
	}
	t.Status, t.By, t.isSettled = report.Tested, steady[:min(len(steady), gate.FewNames)], true
	t.isLoaded = !b.isWhole()
	return nil
}

// noticesControl reports whether a syntax error in the file fails any of the batches that have passed.
func (t *trial) noticesControl() (bool, error) {
	for ; t.controlled < len(t.passed); t.controlled++ {
		baseline := t.baselines[t.controlled]
		found, err := t.lab.try(t.passed[t.controlled], t.control, baseline)
		if err != nil || !found.passesLike(baseline) {
			return err == nil, err
		}
	}
	return false, nil
}

// conclude is for a change that no test has noticed.
func (t *trial) conclude(isLoaded bool, recorded []evidence.Record) error {
	skipped, failing := 0, 0
	for i, baseline := range t.baselines {
		if t.passed[i].isUnrelated {
			failing += len(keep(baseline.Failures(), func(f evidence.Failure) bool { return f.Module != "" }))
			continue
		}
		if skipsMore(t.passed[i], baseline, recorded) {
			return fmt.Errorf("the copy skips more tests (%d) than the last run here; they may need a file that git ignores", baseline.Skipped)
		}
		skipped = max(skipped, baseline.Skipped)
	}
	switch {
	case t.hasIdleBatch:
		return errors.New("tests that reach it were skipped")
	case isLoaded:
		t.Why = "no test fails when it is " + t.Undone
	case t.shouldLoad:
		return lastingError("the tests pass with a syntax error in this file; they may load a built or installed copy of it")
	default:
		t.Why = "no test loads this file"
	}
	if skipped > 0 {
		t.Why += fmt.Sprintf(" (%d skipped)", skipped)
	}
	if failing > 0 {
		t.Why += fmt.Sprintf(" (%d that do not import it fail anyway)", failing)
	}
	// A skipped test may run next time, with a variable set or a server started.
	t.Status, t.isSettled = report.Untested, skipped == 0
	return nil
}

// skipsMore compares a baseline with the newest green run on record that had all its tests, and counted them.
func skipsMore(b batch, baseline result, recorded []evidence.Record) bool {
	for _, run := range recorded {
		isLeftOut := func(file string) bool { return !run.Spans(file) && !slices.Contains(run.Targets, file) }
		hasAll := run.Filter == "" && !slices.ContainsFunc(b.files, isLeftOut) && run.Passed+run.Skipped >= baseline.Passed+baseline.Skipped
		if hasAll && run.Status == report.Green {
			return baseline.Skipped > run.Skipped
		}
	}
	return false
}

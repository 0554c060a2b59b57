package prove

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// lastingError is a reason for "unknown" that asking again would not change.
type lastingError string

func (e lastingError) Error() string { return string(e) }

// errUnbuilt marks an undoing after which the tests could not run.
var errUnbuilt = errors.New("the tests do not build or load when it is undone")

const notLoaded = "no test loads this file"

// trial is the proof of one change.
type trial struct {
	change
	circles
	lab *lab
	// passed are the batches that have not noticed the first of the undoings, and baselines their unchanged runs.
	passed    []batch
	baselines []result
	// isSettled is set once asking again would give the same answer.
	isSettled bool
}

// isLoaded reports whether the trial has shown that tests load its file.
func (t *trial) isLoaded() bool {
	return t.Status == report.Tested || (t.Status == report.Untested && t.Why != notLoaded)
}

// tryNear and tryRest are apart, so that a short budget goes to the likeliest tests of every change first.
func (t *trial) tryNear() error { return t.tryAll(t.near, false) }

// tryRest settles a change that its nearest tests have not noticed. isLoaded is set if they noticed another in its file.
func (t *trial) tryRest(isLoaded bool, recorded []evidence.Record) error {
	if err := t.tryAll(t.far, true); err != nil || t.isSettled {
		return err
	}
	var err error
	if t.isEnough && !isLoaded {
		if isLoaded, err = t.noticesControl(0); err != nil {
			return err
		}
	}
	// The project's own command may have more tests, or build what they load.
	if narrowed := len(t.passed); !t.isEnough || !isLoaded {
		if err := t.tryAll(t.whole, narrowed > 0); err != nil || t.isSettled {
			return err
		}
		if !isLoaded {
			isLoaded, err = t.noticesControl(narrowed)
		}
	}
	if err != nil {
		return err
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
	cause := found.Failures()[0].Message
	for _, failure := range found.failedTests() {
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

// ownFault returns the message of a test that failed only because the undone code did not load, or lacked a name that has gone.
func (u undoing) ownFault(failure evidence.Failure) (string, bool) {
	// Node reports a file that does not load as a test with the file's name.
	if source.LanguageOf(failure.Name) != nil && source.IsCollected(failure.Name) {
		return failure.Message, true
	}
	isSign := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	isLost := func(word string) bool { return slices.Contains(u.lostNames, word) }
	for line := range strings.Lines(failure.Message) {
		if source.IsUnresolved(line) && slices.ContainsFunc(strings.FieldsFunc(line, isSign), isLost) {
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
	return nil
}

// noticesControl reports whether a syntax error in the file fails any of the batches that have passed, from one on.
func (t *trial) noticesControl(from int) (bool, error) {
	for i := from; i < len(t.passed); i++ {
		found, err := t.lab.try(t.passed[i], t.control, t.baselines[i])
		if err != nil {
			return false, err
		}
		if !found.passesLike(t.baselines[i]) {
			return true, nil
		}
	}
	return false, nil
}

// conclude is for a change that no test has noticed.
func (t *trial) conclude(isLoaded bool, recorded []evidence.Record) error {
	for i, baseline := range t.baselines {
		if baseline.ranNothing() {
			return errors.New("all the tests are skipped in the copy")
		}
		if skipsMore(t.passed[i], baseline, recorded) {
			return fmt.Errorf("the copy skips more tests (%d) than the last run here; they may need a file that git ignores", baseline.Skipped)
		}
	}
	switch {
	case isLoaded:
		t.Why = "no test fails when it is " + t.Undone
	case t.shouldBeLoaded():
		return lastingError("the tests pass with a syntax error in this file; they may load a built or installed copy of it")
	default:
		t.Why = notLoaded
	}
	t.Status, t.isSettled = report.Untested, true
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

// shouldBeLoaded reports whether a test imports the file without mocking it, or its package has been built into a folder.
func (t *trial) shouldBeLoaded() bool {
	p := t.lab.project
	mock := regexp.MustCompile(`(?i)mock\w*(\.module)?\(\s*['"][^'"]*` + regexp.QuoteMeta(source.Stem(t.Path)))
	for _, test := range keep(t.importers, source.IsCollected) {
		if text, _ := p.Read(p.Abs(test), work.LargestFileRead); !mock.MatchString(text) {
			return true
		}
	}
	for folder := path.Dir(t.Path); len(t.passed) > 0; folder = path.Dir(folder) {
		for _, built := range []string{"dist", "build", "lib", "out"} {
			built = path.Join(folder, built)
			if !project.Contains(built, t.Path) && project.IsDir(p.Abs(built)) && project.Exists(p.Abs(path.Join(folder, "package.json"))) {
				return true
			}
		}
		if folder == "." {
			break
		}
	}
	return false
}

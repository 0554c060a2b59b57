package blastradius

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	longestReason = 2000
	byteOrderMark = "\ufeff"
)

// emptyReasons fill the space for a reason without giving one.
var emptyReasons = []string{
	"todo", "to do", "tbd", "tba", "wip", "fixme", "n a", "na", "none", "null", "nil", "undefined", "unknown", "no", "ok", "test",
	"later", "skip", "skipped", "defer", "deferred", "because", "placeholder", "reason", "no reason", "some reason", "your reason",
	"reason here", "your reason here", "rationale", "rationale for deferral", "why", "why it can wait", "lorem ipsum", "asdf", "foo",
}

func isPlaceholderReason(reason string) bool {
	words := strings.Join(strings.FieldsFunc(strings.ToLower(reason), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ")
	first, _ := utf8.DecodeRuneInString(words)
	isTemplate := strings.HasPrefix(reason, "<") && strings.Index(reason, ">") == len(reason)-1
	return isTemplate || strings.Trim(words, string(first)+" ") == "" || slices.Contains(emptyReasons, words)
}

// Defer records why a planned file is not being changed. Any error is a refusal.
func Defer(e *event.Event, planFile, file, reason string) (report.Deferral, error) {
	reason = strings.Join(strings.Fields(gate.Printable(reason)), " ")
	if isPlaceholderReason(reason) {
		return report.Deferral{}, errors.New("a deferral needs a real reason, which the user and reviewers will read: say why the file can wait or needs no change")
	}
	if utf8.RuneCountInString(reason) > longestReason {
		return report.Deferral{}, fmt.Errorf("the reason is longer than the limit of %d characters; a sentence or two is enough", longestReason)
	}
	a, err := openPlan(e, planFile)
	if err != nil {
		return report.Deferral{}, err
	}
	if a.path == "" {
		return report.Deferral{}, errors.New("no plan is active, so there is nothing to defer; name the plan, or set one with: gatehouse plan use FILE")
	}
	if len(a.files) == 0 && a.text.Unreadable {
		return report.Deferral{}, a.unreadable()
	}
	items, _, err := a.classify(Query{})
	if a.warnings = nil; err != nil {
		// The reason is worth keeping even while git cannot answer.
		a.warn("the other files' status could not be checked: %v", err)
		for _, entry := range a.files {
			items = append(items, newItem(entry))
		}
	}
	put, err := a.pick(items, file, e.Dir)
	if err != nil {
		return report.Deferral{}, err
	}
	if err := a.writeDeferral(items, put, reason); err != nil {
		return report.Deferral{}, err
	}
	if put.status == covered {
		a.warn("%s has been changed, so it counts as covered; the deferral applies only if that is undone", put.Path)
	}
	put.status = deferred
	result := report.Deferral{Path: put.Path, Reason: reason, CoverageFile: a.coverageFile(), Unaddressed: entries(items, unaddressed)}
	result.Warnings = a.warnings
	result.Message = gate.Printable(fmt.Sprintf("Deferred %s. The reason is in %s; commit that with the work. ", put.Path, a.coverageFile()))
	if owed := pathsOf(items, unaddressed); len(owed) > 0 {
		result.Message += "Still owed: " + inWords(owed) + "."
	} else {
		result.Message += "Nothing else is owed."
	}
	return result, nil
}

// pick finds the planned file that name means, from the root or from dir.
func (a *active) pick(items []item, name, dir string) (*item, error) {
	name = plan.Normalize(name)
	for _, spelling := range []string{name, name + "/", a.project.Rel(project.Real(project.Join(dir, name)))} {
		if at := slices.IndexFunc(items, func(it item) bool { return it.spelledAs(spelling) }); at >= 0 {
			return &items[at], nil
		}
	}
	if len(items) == 0 {
		return nil, fmt.Errorf("%s plans no change to any file, so there is nothing to defer", a.path)
	}
	nearest := slices.MinFunc(items, func(x, y item) int { return cmp.Compare(distance(name, x.Path), distance(name, y.Path)) })
	return nil, fmt.Errorf("%s does not name %.200q, so there is nothing to defer; the nearest planned file is %s", a.path, name, nearest.Path)
}

// distance counts a difference in the file's own name twice.
func distance(a, b string) int { return edits(a, b) + edits(path.Base(a), path.Base(b)) }

// edits is the Levenshtein distance of the last 256 bytes, ignoring case.
func edits(a, b string) int {
	a, b = strings.ToLower(a[max(0, len(a)-256):]), strings.ToLower(b[max(0, len(b)-256):])
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

func (a *active) writeDeferral(items []item, put *item, reason string) error {
	if !a.project.Contains(a.project.Abs(a.path)) {
		return fmt.Errorf("%s is outside the project, where reviewers would not see a deferral; first run: %s", a.path, a.acceptCommand())
	}
	err := a.project.Locked("coverage", func() error {
		c, err := a.readCoverage()
		if err != nil {
			return err
		}
		text := c.withDeferral(items, put, reason)
		// An unclosed code fence, say, would swallow the new row.
		if written, err := parseCoverage(text); err != nil {
			return fmt.Errorf("%s cannot take the deferral: %w", a.coverageFile(), err)
		} else if got, _ := written.deferrals().reasonFor(put); got != reason {
			return fmt.Errorf("%s cannot take the deferral, and is unchanged; close any open code block or comment in it", a.coverageFile())
		}
		if err := a.publish(); err != nil {
			return err
		}
		file := a.project.Abs(a.coverageFile())
		if old, _ := os.ReadFile(file); strings.HasPrefix(string(old), byteOrderMark) {
			text = byteOrderMark + text
		}
		return a.project.Write(file, []byte(text))
	})
	if err != nil || a.record == nil {
		return err
	}
	return updateLedger(a.project, func(l *ledger) { l.NewDeferrals = true })
}

// publish copies a kept plan to where it can be committed beside its deferrals.
func (a *active) publish() error {
	if a.exists(a.publishedPath()) || a.publishedPath() == a.path {
		return nil
	}
	text, err := os.ReadFile(a.project.Abs(a.path))
	if err != nil {
		return err
	}
	return a.project.Write(a.project.Abs(a.publishedPath()), text)
}

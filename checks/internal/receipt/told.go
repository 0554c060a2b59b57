package receipt

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/report"
)

const mostToldKept = 200

// topic groups the problems that are put right together.
type topic string

const (
	aboutTests    topic = "tests"
	aboutFindings topic = "findings"
	aboutOther    topic = "other"
)

// told identifies a problem that the person has been shown.
type told struct {
	Topic  topic  `json:"topic"`
	Digest string `json:"digest"`
}

// problem is one line of a notice.
type problem struct {
	id   told
	line string
}

func newProblem(about topic, line string) problem {
	return problem{id: told{Topic: about, Digest: digest(line)}, line: line}
}

// findingProblems leaves the line's number out of the id, since other edits move it.
func findingProblems(findings []report.WorkFinding) []problem {
	var problems []problem
	for _, finding := range findings {
		id := told{Topic: aboutFindings, Digest: digest(string(finding.Kind), finding.Path, finding.Test)}
		problems = append(problems, problem{id: id, line: FindingLine(finding)})
	}
	return problems
}

func linesOf(problems []problem) []string {
	var lines []string
	for _, p := range problems {
		lines = append(lines, p.line)
	}
	return lines
}

// digestOf is the same for the same problems.
func digestOf(problems []problem) string {
	var digests []string
	for _, p := range problems {
		digests = append(digests, p.id.Digest)
	}
	return digest(digests...)
}

func digest(texts ...string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", texts)))
}

func (a activity) hasToldOf(about topic) bool {
	return slices.ContainsFunc(a.Told, func(t told) bool { return t.Topic == about })
}

// takeUntold returns the problems that the person has not been shown in this conversation, and notes that now they have.
func takeUntold(e *event.Event, problems ...problem) []problem {
	shown := loadActivity(e).Told
	untold := slices.DeleteFunc(slices.Clone(problems), func(p problem) bool { return slices.Contains(shown, p.id) })
	if len(untold) == 0 {
		return nil
	}
	// If this cannot be saved, the person is only told again.
	_ = updateActivity(e, func(a *activity) {
		for _, p := range untold {
			a.Told = append(a.Told, p.id)
		}
		a.Told = a.Told[max(0, len(a.Told)-mostToldKept):]
	})
	return untold
}

// forgetTold is for a topic on which all is well again, so that a problem that comes back is news.
func forgetTold(e *event.Event, about topic) {
	if !loadActivity(e).hasToldOf(about) {
		return
	}
	_ = updateActivity(e, func(a *activity) {
		a.Told = slices.DeleteFunc(a.Told, func(t told) bool { return t.Topic == about })
	})
}

func errorIfUntold(e *event.Event, err error) error {
	if len(takeUntold(e, newProblem(aboutOther, err.Error()))) == 0 {
		return nil
	}
	return err
}

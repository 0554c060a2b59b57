package blastradius

import (
	"regexp"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// headerLines is how far down a plan's own status is looked for. A status further down is that of one task.
const headerLines = 12

// planStatus is what a plan's header says of it.
type planStatus int

const (
	statusOpen planStatus = iota
	statusDone
	statusGivenUp
)

var (
	endedStatus = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^\W*status\W+(?:done|completed?|implemented|shipped|merged|(superseded|abandoned))\b(.*)`)
	})
	// workRemains finds the rest of "Status: Complete, ready to implement" or "Status: Done up to step 2".
	workRemains = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(ready (to implement|for (implementation|dev))|next|pending|remains?|remaining|` +
			`in progress|partly|partially|except|up to)\b`)
	})
)

func statusIn(text string) planStatus {
	lines := strings.SplitN(text, "\n", headerLines+1)
	for _, line := range lines[:min(len(lines), headerLines)] {
		if strings.HasPrefix(line, "##") {
			break
		}
		match := endedStatus().FindStringSubmatch(line)
		if match == nil {
			continue
		}
		if match[1] != "" {
			return statusGivenUp
		}
		if !workRemains().MatchString(match[2]) {
			return statusDone
		}
	}
	return statusOpen
}

// saysFinished reports whether all of a plan's tasks are ticked, or its header says that it has ended.
func saysFinished(text string, parsed plan.Plan) bool {
	// The reader does not see a check box in a table or a heading.
	allTicked := parsed.AllTicked && !strings.Contains(text, " [ ] ")
	return allTicked || statusIn(text) != statusOpen
}

func isMarkedFinished(p *project.Project, file string, parsed plan.Plan) bool {
	text, _ := p.Read(p.Abs(file), markdown.SizeLimit)
	return saysFinished(text, parsed)
}

func isGivenUp(p *project.Project, file string) bool {
	text, _ := p.Read(p.Abs(file), markdown.SizeLimit)
	return statusIn(text) == statusGivenUp
}

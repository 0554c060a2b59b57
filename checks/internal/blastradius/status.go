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
	statusDraft
	// The rest are those of a plan that has ended.
	statusDone
	statusGivenUp
)

var (
	endedStatus = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?im)^\W*status\W+(?:done|completed?|implemented|shipped|merged|(superseded|abandoned))\b(.*)`)
	})
	// workRemains finds the rest of "Status: Complete, ready to implement" or "Status: Done up to step 2".
	workRemains = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(ready (to implement|for (implementation|dev))|next|pending|remains?|remaining|` +
			`in progress|partly|partially|except|up to)\b`)
	})
	// draftStatus finds "Status: Draft", a line such as "Draft, not approved", and a title that ends in "(draft)".
	draftStatus = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?im)\bstatus\W+(draft|proposed|not (yet )?approved|(awaiting|pending) approval)\b|` +
			`^\W*(draft[*_ ]*([,.—–(]|- |$)|not (yet )?approved\b)|^#+ draft:|[(\[]draft[)\]]`)
	})
)

// headerOf is the text above a plan's first section, and that section too if it is "Status".
func headerOf(text string) string {
	header := ""
	lines := strings.SplitN(text, "\n", headerLines+1)
	for _, line := range lines[:min(len(lines), headerLines)] {
		if strings.HasPrefix(line, "##") && !strings.EqualFold(strings.Trim(line, "# \r"), "status") {
			break
		}
		header += strings.TrimSpace(line) + "\n"
	}
	return header
}

func statusIn(text string) planStatus {
	header := headerOf(text)
	match := endedStatus().FindStringSubmatch(header)
	switch {
	case match != nil && match[1] != "":
		return statusGivenUp
	case match != nil && !workRemains().MatchString(match[2]):
		return statusDone
	case draftStatus().MatchString(header):
		return statusDraft
	}
	return statusOpen
}

// saysFinished reports whether all of a plan's tasks are ticked, or its header says that it has ended.
func saysFinished(text string, parsed plan.Plan) bool {
	// The reader does not see a check box in a table or a heading.
	allTicked := parsed.AllTicked && !strings.Contains(text, " [ ] ")
	return allTicked || statusIn(text) >= statusDone
}

// textOf is "" for a plan that cannot be read, which says nothing of itself.
func textOf(p *project.Project, file string) string {
	text, _ := p.Read(p.Abs(file), markdown.SizeLimit)
	return text
}

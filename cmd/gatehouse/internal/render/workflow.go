package render

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/report"
)

// Phase prints the workflow's phases with the current one marked, and the verdict.
func (p *Printer) Phase(result report.Phase) {
	var steps []string
	for _, phase := range result.Phases {
		if phase == result.Phase {
			steps = append(steps, p.styled(bold, "["+phase+"]"))
		} else {
			steps = append(steps, p.styled(dim, phase))
		}
	}
	if len(steps) > 0 {
		p.line(strings.Join(steps, " > "))
	}
	p.Confirmation(result.Verdict)
}

package render

import "github.com/gatehouse/gatehouse/checks/report"

// TDD prints the gate's settings, the last test run and the next allowed step.
func (p *Printer) TDD(result report.TDD) {
	settings := "off"
	if result.Enabled {
		settings = "on; judge " + result.Judge + ", linter " + result.Linter
	}
	rows := []row{newRow(dim, "gate", settings), newRow(dim, "tests", result.Message)}
	for _, failure := range result.Failures {
		rows = append(rows, newRow(red, "failing", failure.Name))
	}
	rows = append(rows, newRow(bold, "next", result.Next))
	p.table(rows)
}

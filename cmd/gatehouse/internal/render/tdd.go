package render

import "github.com/gatehouse/gatehouse/checks/report"

// TDD prints where the cycle stands.
func (p *Printer) TDD(result report.TDD) {
	rows := []row{{dim, []string{"gate", "off"}}, {dim, []string{"tests", result.Message}}}
	if result.Enabled {
		rows[0].cells[1] = "on; judge " + result.Judge + ", linter " + result.Linter
	}
	for _, failure := range result.Failures {
		rows = append(rows, row{red, []string{"failing", failure.Name}})
	}
	p.table(append(rows, row{bold, []string{"next", result.Next}}))
}

package render

import "github.com/gatehouse/gatehouse/checks/report"

// Consents prints what each feature does, and whether it may.
func (p *Printer) Consents(consents []report.Consent) {
	for _, consent := range consents {
		p.Text(consent.String() + ".")
	}
}

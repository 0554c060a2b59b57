package render

import (
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/report"
)

// Progress replaces the last step on a terminal that has colour. Elsewhere it prints nothing.
func (p *Printer) Progress(step string) {
	if p.colour {
		_, _ = fmt.Fprint(p.out, "\r\x1b[K", p.styled(dim, fmt.Sprintf("%.78s", step)))
	}
}

// Proof prints each change with what the tests did.
func (p *Printer) Proof(proof report.Proof) {
	p.proofTables(proof)
	if len(proof.With(report.Untested)) > 0 {
		// "pass" would be misread beside an untested change.
		p.Confirmation(proof.Verdict)
		return
	}
	p.Verdict(proof.Verdict)
}

func (p *Printer) proofTables(proof report.Proof) {
	styles := map[report.ProofStatus]style{report.Tested: green, report.Untested: red, report.Unproven: yellow}
	var changes, behaviour []row
	for _, change := range proof.Changes {
		changes = append(changes, newRow(styles[change.Status], string(change.Status), change.Place(), change.Name, change.Result()))
	}
	p.table(changes)
	for _, change := range proof.BehaviourChanges {
		behaviour = append(behaviour, newRow(dim, "behaviour changed", change.Test, change.Message))
	}
	p.table(behaviour)
}

func (p *Printer) reviewProof(proof *report.Proof) {
	if proof != nil {
		p.line("\n", p.styled(bold, "Proof: "), p.styled(plain, proof.Message))
		p.proofTables(*proof)
	}
}

func proofProblems(proof *report.Proof) []string {
	if proof == nil {
		return nil
	}
	untested := slices.Repeat([]string{"change untested"}, len(proof.With(report.Untested)))
	unknown := slices.Repeat([]string{"change not proved"}, len(proof.With(report.Unproven)))
	return tally(slices.Concat(untested, unknown))
}

func (p *Printer) markdownProof(proof *report.Proof) {
	if proof == nil {
		return
	}
	p.line("\n### Do the tests notice the change?\n\n", escapeMarkdown(proof.Message))
	for _, warning := range proof.Warnings {
		p.line("\nWarning: ", escapeMarkdown(warning))
	}
	p.line("\n| Status | Where | Change | What happened |\n|---|---|---|---|")
	changes, omitted := firstFiles(slices.Concat(proof.With(report.Untested), proof.With(report.Unproven), proof.With(report.Tested)))
	for _, change := range changes {
		p.markdownRow(string(change.Status), markdownPath(change.Place()), markdownPath(change.Name), escapeMarkdown(change.Result()))
	}
	p.markdownOmitted(omitted)
	if len(proof.BehaviourChanges) == 0 {
		return
	}
	p.line("\n### Behaviour changed\n\nThese tests passed before. As they were then, they now fail.\n\n| Test | Message |\n|---|---|")
	behaviour, omitted := firstFiles(proof.BehaviourChanges)
	for _, change := range behaviour {
		p.markdownRow(escapeMarkdown(change.Test), escapeMarkdown(change.Message))
	}
	p.markdownOmitted(omitted)
}

func proofAnnotations(proof *report.Proof) []annotation {
	if proof == nil {
		return nil
	}
	annotations := []annotation{{level: annotationLevels[proof.Outcome], title: "gatehouse prove", message: proof.Message}}
	for _, change := range proof.With(report.Untested) {
		annotations = append(annotations, annotation{
			level: "warning", title: "untested", message: change.Name + ": " + change.Why, file: change.Path, line: change.Line,
		})
	}
	return annotations
}

package prove

import (
	"fmt"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

func (k kept) report(base string, strict bool) report.Proof {
	proof := report.Proof{
		Verdict:          gate.Verdict{Outcome: gate.Pass, Gate: Name, Warnings: []string{}},
		Base:             base,
		Changes:          append([]report.ProvedChange{}, k.Changes...),
		BehaviourChanges: append([]report.BehaviourChange{}, k.Behaviour...),
	}
	untested := len(proof.With(report.Untested))
	unknown := len(proof.With(report.Unproven))
	switch {
	case strict && untested > 0:
		proof.Outcome = gate.Block
	case unknown > 0:
		proof.Outcome = gate.Unknown
	}
	proof.Message = summary(len(k.Changes), untested, unknown)
	if k.BehaviourDoubt != "" {
		proof.Warnings = append(proof.Warnings, gate.Printable("the earlier tests were not run on the new source: "+k.BehaviourDoubt))
	}
	return proof
}

func summary(all, untested, unknown int) string {
	switch {
	case all == 0:
		return "No function is new or changed, so there is nothing to prove."
	case untested+unknown == 0:
		return fmt.Sprintf("Every change is tested (%d of %d).", all, all)
	}
	text := fmt.Sprintf("Tests notice %d of %d changes", all-untested-unknown, all)
	if all == 1 {
		text = strings.TrimSuffix(text, "s")
	}
	if unknown > 0 {
		text += fmt.Sprintf("; %d could not be judged", unknown)
	}
	if untested > 0 {
		text += fmt.Sprintf("; %d untested. Add a check that fails without it, unless it only tidies the code", untested)
	}
	return text + "."
}

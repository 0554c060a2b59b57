package mcpserver

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/checks/timelimit"
)

type proveChangeArguments struct {
	baseArgument
	Budget int `json:"budget,omitempty" jsonschema:"Seconds; 120 if left out."`
	dirArgument
}

var proveChange = tool[proveChangeArguments, report.Proof]{
	name:  "prove_change",
	title: "Prove that the tests notice the change",
	description: "Call this once the tests pass, to learn whether your change is tested. In a copy, it undoes each " +
		"changed function and says whether a test fails.",
	runsProgram: true,
	call: func(ctx context.Context, w checks.Workspace, args proveChangeArguments) (report.Proof, error) {
		// A host would give up on a longer call.
		seconds := min(args.Budget, int(timelimit.TestRun.Seconds()))
		return w.Prove(ctx, checks.ProveQuery{
			Base:     args.Base,
			Budget:   time.Duration(seconds) * time.Second,
			Progress: func(step string) { nameStep(ctx, gate.Printable(step)) },
		})
	},
	text: func(proof report.Proof) string {
		lines := []string{verdictText(proof.Verdict)}
		changes := slices.Concat(proof.With(report.Untested), proof.With(report.Unproven), proof.With(report.Tested))
		for _, change := range changes[:min(len(changes), maxListEntries)] {
			lines = append(lines, change.String())
		}
		for _, change := range proof.BehaviourChanges[:min(len(proof.BehaviourChanges), maxListEntries)] {
			lines = append(lines, gate.Printable("behaviour changed: "+change.Test+": "+change.Message))
		}
		return strings.Join(lines, "\n")
	},
}

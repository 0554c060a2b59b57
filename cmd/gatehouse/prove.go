package main

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/checks/timelimit"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/render"
	"github.com/spf13/cobra"
)

func (c *cli) proveCommand() *cobra.Command {
	var query checks.ProveQuery
	var seconds uint32
	cmd := &cobra.Command{
		Use:   "prove",
		Short: "Undo each changed function in a copy, and say whether a test fails",
		Example: examples(
			"gatehouse prove",
			"gatehouse prove --base origin/main --strict --budget 600",
		),
		Args: argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			proof, err := c.prove(cmd.Context(), query, seconds)
			return show(c, proof, err, proof.Outcome, c.out.Proof)
		},
	}
	cmd.Flags().StringVar(&query.Base, "base", "", "measure from the merge base with this `ref`")
	cmd.Flags().BoolVar(&query.Strict, "strict", false, "exit 1 if a change is untested")
	addBudgetFlag(cmd, &seconds)
	return cmd
}

func addBudgetFlag(cmd *cobra.Command, seconds *uint32) {
	cmd.Flags().Uint32Var(seconds, "budget", uint32(timelimit.Proof.Seconds()), "end the proof after this many `seconds`")
}

// prove shows its progress on a terminal.
func (c *cli) prove(ctx context.Context, query checks.ProveQuery, seconds uint32) (report.Proof, error) {
	if seconds == 0 {
		return report.Proof{}, errors.New("--budget must be at least 1 second")
	}
	query.Budget = time.Duration(seconds) * time.Second
	query.Progress = render.To(os.Stderr).Progress
	defer query.Progress("")
	return c.Prove(ctx, query)
}

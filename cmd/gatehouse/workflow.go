package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/report"
)

func (c *cli) workflow() *cobra.Command {
	command := func(use, short string, most int, do func(ctx context.Context, text string) (report.Phase, error)) *cobra.Command {
		return &cobra.Command{Use: use, Short: short, Args: takes(0, most), RunE: func(cmd *cobra.Command, args []string) error {
			result, err := do(cmd.Context(), optional(args))
			return show(c, result, err, result.Outcome, c.out.Phase)
		}}
	}
	cmd := group("workflow", "Take work through phases, each with a gate",
		command("start [DESCRIPTION]", "Begin a workflow: plan, implement, review, or the project's own", 1,
			func(ctx context.Context, description string) (report.Phase, error) {
				return c.StartWorkflow(ctx, description)
			}),
		command("status", "Show the phase and what it still needs", 0,
			func(ctx context.Context, _ string) (report.Phase, error) { return c.PhaseGate(ctx) }),
		command("advance", "Move to the next phase, if this one's gate is met", 0,
			func(ctx context.Context, _ string) (report.Phase, error) { return c.AdvancePhase(ctx) }),
		command("approve", "Accept the phase's escalations, or a phase that needs your approval", 0,
			func(ctx context.Context, _ string) (report.Phase, error) { return c.ApproveWorkflow(ctx) }),
		command("cancel [REASON]", "End the workflow where it is", 1,
			func(ctx context.Context, reason string) (report.Phase, error) { return c.CancelWorkflow(ctx, reason) }),
	)
	cmd.Example = "  gatehouse workflow start \"Rate limits\"\n  gatehouse workflow status"
	return cmd
}

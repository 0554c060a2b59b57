package main

import (
	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/report"
)

func (c *cli) workflowCommand() *cobra.Command {
	start := &cobra.Command{
		Use:   "start [DESCRIPTION]",
		Short: "Begin a workflow: plan, implement, review, or the project's own",
		Args:  argCount(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return c.showPhase(c.StartWorkflow(cmd.Context(), optionalArg(args)))
		},
	}
	status := &cobra.Command{
		Use:   "status",
		Short: "Show the phase and what it still needs",
		Args:  argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return c.showPhase(c.PhaseGate(cmd.Context()))
		},
	}
	advance := &cobra.Command{
		Use:   "advance",
		Short: "Move to the next phase, if this one is finished",
		Args:  argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return c.showPhase(c.AdvancePhase(cmd.Context()))
		},
	}
	approve := &cobra.Command{
		Use:   "approve",
		Short: "Approve a phase that waits for you, or accept checks that keep failing",
		Args:  argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return c.showPhase(c.ApproveWorkflow(cmd.Context()))
		},
	}
	cancel := &cobra.Command{
		Use:   "cancel [REASON]",
		Short: "End the workflow where it is",
		Args:  argCount(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return c.showPhase(c.CancelWorkflow(cmd.Context(), optionalArg(args)))
		},
	}
	cmd := commandGroup("workflow", "Take work through phases, each with a gate", start, status, advance, approve, cancel)
	cmd.Example = examples(
		"gatehouse workflow start \"Rate limits\"",
		"gatehouse workflow status",
	)
	return cmd
}

func (c *cli) showPhase(result report.Phase, err error) error {
	return show(c, result, err, result.Outcome, c.out.Phase)
}

package main

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/report"
)

func (c *cli) checkCommand() *cobra.Command {
	var query checks.BlastRadiusQuery
	var format string
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Compare the plan's files with what has changed",
		Example: examples(
			"gatehouse check",
			"gatehouse check --plan docs/plan.md --base origin/main --committed",
			"gatehouse check --format markdown",
		),
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return fmt.Errorf("check takes no argument; did you mean --plan %s?", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			if format != "" {
				return c.checkBranch(cmd.Context(), query, format)
			}
			// pre-commit names what is being pushed. It leaves out the commit if the remote has none of its history.
			ref := os.Getenv("PRE_COMMIT_LOCAL_BRANCH")
			pushed := cmp.Or(os.Getenv("PRE_COMMIT_TO_REF"), ref)
			if query.Committed && pushed != "" {
				result, err := c.BlastRadiusOfPush(cmd.Context(), query, pushed, ref)
				return show(c, result, err, result.Outcome, c.out.Coverage)
			}
			result, err := c.BlastRadius(cmd.Context(), query)
			return show(c, result, err, result.Outcome, c.out.Coverage)
		},
	}
	cmd.Flags().StringVar(&query.Plan, "plan", "", "the plan's `file`, in place of the active one")
	cmd.Flags().StringVar(&query.Base, "base", "", "measure from the merge base with this `ref`")
	cmd.Flags().BoolVar(&query.Committed, "committed", false, "count only committed changes")
	cmd.Flags().StringVar(&format, "format", "",
		"check every plan of the branch, and print as `text, markdown or github`")
	completeFlag(cmd, "format", "text", "markdown", "github")
	return cmd
}

func (c *cli) checkBranch(ctx context.Context, query checks.BlastRadiusQuery, format string) error {
	printers := map[string]func(report.Branch){
		"text":     c.out.Branch,
		"markdown": c.out.Markdown,
		"github":   c.out.Annotations,
	}
	printBranch, err := printerFor(format, printers)
	if err != nil {
		return err
	}
	result, err := c.CheckBranch(ctx, query)
	return show(c, result, err, result.Outcome, printBranch)
}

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

func (c *cli) doneCommand() *cobra.Command {
	var query checks.DoneQuery
	var format string
	var proves bool
	var seconds uint32
	cmd := &cobra.Command{
		Use:   "done",
		Short: "Say whether the work is finished: the plan, the tests, and what was done to them",
		Example: examples(
			"gatehouse done",
			"gatehouse done --run",
			"gatehouse done --strict",
			"gatehouse done --base origin/main --format markdown",
		),
		Args: argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if proves {
				proof, err := c.prove(cmd.Context(), checks.ProveQuery{Base: query.Base}, seconds)
				if err := cmp.Or(err, proof.Cause); err != nil {
					return fmt.Errorf("the proof could not be made: %w", err)
				}
			}
			if query.Run && !c.asJSON {
				// Standard output has only the receipt.
				query.Output = runnerOutput(os.Stderr)
			}
			if format != "" {
				return c.review(cmd.Context(), query, format)
			}
			result, err := c.Done(cmd.Context(), query)
			return show(c, result, err, result.Outcome, c.out.Done)
		},
	}
	cmd.Flags().StringVar(&query.Base, "base", "", "measure from the merge base with this `ref`")
	cmd.Flags().BoolVar(&query.Run, "run", false, "first run the tests and the project's due checks, unless they are green")
	cmd.Flags().BoolVar(&query.Strict, "strict", false, "also exit 1 for a finding, such as a skipped or weakened test")
	cmd.Flags().StringVar(&format, "format", "", "print the summary for reviewers as `text, markdown, github or sarif`")
	cmd.Flags().BoolVar(&proves, "prove", false, "first find out whether the tests notice the change")
	addBudgetFlag(cmd, &seconds)
	completeFlag(cmd, "format", "text", "markdown", "github", "sarif")
	return cmd
}

func (c *cli) review(ctx context.Context, query checks.DoneQuery, format string) error {
	printers := map[string]func(report.Review){
		"text":     c.out.Review,
		"markdown": c.out.ReviewMarkdown,
		"github":   c.out.ReviewAnnotations,
		"sarif":    func(review report.Review) { c.out.ReviewSARIF(review, version()) },
	}
	printReview, err := printerFor(format, printers)
	if err != nil {
		return err
	}
	result, err := c.Review(ctx, query)
	return show(c, result, err, result.Outcome, printReview)
}

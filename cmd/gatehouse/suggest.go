package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/render"
)

func (c *cli) suggestCommand() *cobra.Command {
	var query checks.SuggestQuery
	cmd := &cobra.Command{
		Use:   "suggest [FILE...]",
		Short: "Find other files that usually change with these, or with the plan's and the changed ones",
		Example: examples(
			"gatehouse suggest",
			"gatehouse suggest db/schema.sql --limit 3",
			"gatehouse suggest src/api.go --at v1.2.0",
		),
		RunE: func(cmd *cobra.Command, files []string) error {
			progress := render.To(os.Stderr)
			query.Files = files
			query.Progress = progress.HistoryProgress
			result, err := c.Suggest(cmd.Context(), query)
			progress.ClearLine()
			return show(c, result, err, gate.Pass, c.out.Suggestions)
		},
	}
	cmd.Flags().StringVar(&query.At, "at", "", "use only the history and the tree of this `revision`")
	cmd.Flags().IntVar(&query.Limit, "limit", 10, "how many to show")
	return cmd
}

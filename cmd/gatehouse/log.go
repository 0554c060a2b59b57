package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

func (c *cli) logCommand() *cobra.Command {
	type listing struct {
		Entries []report.LogEntry `json:"entries"`
	}
	var limit int
	var all bool
	cmd := &cobra.Command{
		Use:   "log",
		Short: "Show the latest verdicts, and why",
		Example: examples(
			"gatehouse log",
			"gatehouse log --all -n 100 --json",
		),
		Args: argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if limit < 1 {
				return errors.New("the limit must be at least 1")
			}
			entries, err := c.Log(cmd.Context(), limit, all)
			return show(c, listing{Entries: entries}, err, gate.Pass, func(result listing) {
				c.out.Log(result.Entries)
			})
		},
	}
	cmd.Flags().IntVarP(&limit, "limit", "n", 20, "how many to show")
	cmd.Flags().BoolVar(&all, "all", false, "include the checks that passed with nothing to tell")
	return cmd
}

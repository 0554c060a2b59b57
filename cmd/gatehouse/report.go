package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/render"
)

func (c *cli) reportCommand() *cobra.Command {
	var since, format string
	var commits int
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Say what was caught in all worktrees, and what became of it",
		Example: examples(
			"gatehouse report",
			"gatehouse report --since 30d --format markdown",
			"gatehouse report --history 500",
		),
		Args: argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("history") {
				return c.reportHistory(cmd.Context(), commits, format)
			}
			return c.reportCatches(cmd.Context(), since, format)
		},
	}
	cmd.Flags().StringVar(&since, "since", "7d", "go back to this `time`: hours, days or weeks, such as 30d, or a date, such as 2026-03-01")
	cmd.Flags().IntVar(&commits, "history", 0, "give the findings of the last `N` commits instead; a merge counts as one")
	cmd.Flags().StringVar(&format, "format", "text", "print as `text or markdown`")
	cmd.MarkFlagsMutuallyExclusive("since", "history")
	completeFlag(cmd, "format", "text", "markdown")
	return cmd
}

func (c *cli) reportCatches(ctx context.Context, since, format string) error {
	printCatches, err := printerFor(format, map[string]func(report.Catches){"text": c.out.Catches, "markdown": c.out.CatchesMarkdown})
	if err != nil {
		return err
	}
	start, err := parseSince(since)
	if err != nil {
		return err
	}
	result, err := c.Catches(ctx, start)
	return show(c, result, err, gate.Pass, printCatches)
}

func (c *cli) reportHistory(ctx context.Context, commits int, format string) error {
	printHistory, err := printerFor(format, map[string]func(report.History){"text": c.out.History, "markdown": c.out.HistoryMarkdown})
	if err != nil {
		return err
	}
	if commits < 1 {
		return errors.New("--history must be at least 1")
	}
	terminal := render.To(os.Stderr)
	result, err := c.History(ctx, commits, terminal.ProgressBar)
	terminal.Progress("")
	return show(c, result, err, gate.Pass, printHistory)
}

// parseSince takes a date to begin at local midnight.
func parseSince(text string) (time.Time, error) {
	if date, err := time.ParseInLocation(time.DateOnly, text, time.Local); err == nil {
		return date, nil
	}
	last := max(0, len(text)-1)
	hours := map[string]int{"h": 1, "d": 24, "w": 7 * 24}[text[last:]]
	count, err := strconv.ParseUint(text[:last], 10, 13) // a Duration holds that many weeks
	if err != nil || hours == 0 {
		return time.Time{}, fmt.Errorf("--since %.40q is neither a span, such as 12h, 7d or 4w, nor a date, such as 2026-03-01", text)
	}
	return time.Now().Add(-time.Duration(int(count)*hours) * time.Hour).Truncate(time.Second), nil
}

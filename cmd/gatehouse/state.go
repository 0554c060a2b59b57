package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/textfile"
)

func (c *cli) state() *cobra.Command {
	var path string
	validate := &cobra.Command{
		Use:     "validate [FILE]",
		Short:   "Say whether FILE, or stdin, may replace the workflow state; with neither, check the state as it is",
		Example: "  gatehouse state validate next-state.json\n  jq '.current_phase = \"review\"' .isdlc/state.json | gatehouse state validate",
		Args:    takes(0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			content, err := c.proposedState(args)
			if err != nil {
				return err
			}
			verdict, err := c.ValidateState(cmd.Context(), path, content)
			return show(c, verdict, err, verdict.Outcome, c.out.Verdict)
		},
	}
	validate.Flags().StringVar(&path, "path", "", "the state `file` that would be replaced, in place of this project's own")
	return group("state", "Check the workflow state", validate)
}

func (c *cli) proposedState(args []string) (*string, error) {
	// One byte past the engine's limit is enough for it to refuse.
	const readLimit = 16<<20 + 1
	if info, err := os.Stdin.Stat(); len(args) == 0 && (err != nil || info.Mode()&os.ModeCharDevice != 0) {
		return nil, nil
	}
	input, err := c.open(append(args, "-")[0])
	if err != nil {
		return nil, err
	}
	defer input.Close()
	content, err := textfile.Decode(input, readLimit)
	if content == "" && len(args) == 0 {
		return nil, err
	}
	return &content, err
}

package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/textfile"
)

func (c *cli) stateCommand() *cobra.Command {
	var path string
	validate := &cobra.Command{
		Use:   "validate [FILE]",
		Short: "Say whether FILE, or stdin, may replace the workflow state; with neither, check the state as it is",
		Example: examples(
			"gatehouse state validate next-state.json",
			"jq '.current_phase = \"review\"' .isdlc/state.json | gatehouse state validate",
		),
		Args: argCount(0, 1),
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
	return commandGroup("state", "Check the workflow state", validate)
}

// proposedState reads the text to validate from the file argument, or else from stdin.
// It returns nil if there is no argument and nothing is piped in.
func (c *cli) proposedState(args []string) (*string, error) {
	// One byte more than the largest state is enough for the check to refuse it.
	const readLimit = 16<<20 + 1
	hasFile := len(args) > 0
	if !hasFile && !stdinIsRedirected() {
		return nil, nil
	}
	name := stdinName
	if hasFile {
		name = args[0]
	}
	input, err := c.openInput(name)
	if err != nil {
		return nil, err
	}
	defer input.Close()
	content, err := textfile.Decode(input, readLimit)
	if !hasFile && content == "" {
		return nil, err
	}
	return &content, err
}

// stdinIsRedirected reports whether stdin is a pipe or a file. Reading a terminal would wait for the user.
func stdinIsRedirected() bool {
	info, err := os.Stdin.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice == 0
}

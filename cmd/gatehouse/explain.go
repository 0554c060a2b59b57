package main

import (
	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/hookshim"
)

func (c *cli) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain",
		Short: "Say what the hook would do with a payload on stdin, changing nothing",
		Example: `  echo '{"hook_event_name":"PreToolUse","tool_name":"Bash",` +
			`"tool_input":{"command":"gh pr create"}}' | gatehouse explain` + "\n" +
			`  echo '{"hook_event_name":"PreToolUse","tool_name":"Write",` +
			`"tool_input":{"file_path":"add.py","content":"def add(a, b): return a + b"}}' | gatehouse explain`,
		Args: argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			verdict := hookshim.Explain(cmd.InOrStdin(), c.Dir)
			return show(c, verdict, nil, verdict.Outcome, c.out.Verdict)
		},
	}
}

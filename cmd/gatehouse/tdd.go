package main

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/messages"
)

func (c *cli) tddCommand() *cobra.Command {
	return commandGroup("tdd", "Enforce test-driven development",
		c.tddSwitchCommand("on"), c.tddSwitchCommand("off"), c.tddStatusCommand())
}

func (c *cli) tddSwitchCommand(onOrOff string) *cobra.Command {
	return &cobra.Command{
		Use:   onOrOff,
		Short: "Turn the TDD gate " + onOrOff + " in this worktree",
		Args:  argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			verdict, err := c.SwitchTDD(cmd.Context(), onOrOff == "on")
			return show(c, verdict, err, verdict.Outcome, c.out.Confirmation)
		},
	}
}

func (c *cli) tddStatusCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "status",
		Short: "Show whether the tests are red or green, and which edits are allowed next",
		Args:  argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			result, err := c.TDDStatus(cmd.Context())
			return show(c, result, err, gate.Pass, c.out.TDD)
		},
	}
}

// allowCommand always fails. "gatehouse allow" works only as a prompt, so that an agent cannot allow its own edit.
func (c *cli) allowCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "allow",
		Hidden: true,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("only the user can allow an edit, by typing this as a prompt to the agent: gatehouse allow")
		},
	}
}

// askModelCommand is the TDD judge's api client, which hookshim starts.
func (c *cli) askModelCommand() *cobra.Command {
	var model, system string
	cmd := &cobra.Command{Use: "ask-model", Hidden: true, Args: argCount(0, 0), RunE: func(cmd *cobra.Command, _ []string) error {
		prompt, err := io.ReadAll(cmd.InOrStdin())
		if err != nil {
			return err
		}
		api := messages.Client{Key: os.Getenv("ANTHROPIC_API_KEY"), BaseURL: os.Getenv("ANTHROPIC_BASE_URL")}
		reply, err := api.Complete(cmd.Context(), model, system, string(prompt))
		c.out.Text(reply)
		return err
	}}
	cmd.Flags().StringVar(&model, "model", "", "the model")
	cmd.Flags().StringVar(&system, "system", "", "the system prompt")
	return cmd
}

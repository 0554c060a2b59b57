package main

import (
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/render"
)

const (
	exitPass = iota
	exitBlock
	exitUnknown
)

// cli is what every subcommand shares.
type cli struct {
	checks.Workspace
	out    *render.Printer
	asJSON bool
	status int
}

func run(ctx context.Context, args []string) int {
	c := &cli{out: render.To(os.Stdout)}
	root := &cobra.Command{
		Use:   "gatehouse",
		Short: "Hold a coding agent to its plan, its tests and its workflow",
		Long: "gatehouse checks a coding agent's work against evidence.\n\n" +
			"Exit status: 0 pass, 1 block, 2 could not check or misuse.",
		Example:       "  gatehouse demo\n  gatehouse init\n  gatehouse check --plan docs/plan.md",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.PersistentFlags().BoolVar(&c.asJSON, "json", false, "print the result as JSON")
	root.PersistentFlags().StringVarP(&c.Dir, "dir", "C", ".", "work as if started in this folder")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nSee: %s --help", err, cmd.CommandPath())
	})
	root.AddCommand(
		c.install(), c.uninstall(), c.doctor(), c.overview(), c.log(), c.check(), c.deferFile(), c.plan(), c.suggest(), c.test(), c.record(),
		c.tdd(), c.allow(), c.askModel(), c.workflow(), c.state(), c.explain(), c.serve(), c.demo(), c.version(),
	)
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.RunE = showHelp
	}
	root.SetArgs(args)
	if err := root.ExecuteContext(ctx); err != nil {
		render.To(os.Stderr).Error(err)
		if c.asJSON {
			c.out.JSON(gate.Verdict{Outcome: gate.Unknown, Gate: "cli", Message: err.Error(), Warnings: []string{}})
		}
		return exitUnknown
	}
	return c.status
}

// show prints a result for a program or for a person, unless the request was refused.
func show[T any](c *cli, result T, err error, outcome gate.Outcome, forPeople func(T)) error {
	if err != nil {
		return err
	}
	c.status = map[gate.Outcome]int{gate.Pass: exitPass, gate.Block: exitBlock, gate.Unknown: exitUnknown}[outcome]
	if c.asJSON {
		c.out.JSON(result)
	} else {
		forPeople(result)
	}
	return nil
}

// group is a command that only holds others. Cobra would answer a mistyped one with help and success.
func group(name, short string, members ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: showHelp}
	cmd.AddCommand(members...)
	return cmd
}

func showHelp(cmd *cobra.Command, _ []string) error { return cmd.Help() }

// optional returns the one argument of a command that can do without it.
func optional(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}

// takes checks the number of arguments, and answers a wrong one with the command's usage.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// offer gives a flag's values to shell completion.
func offer(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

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

var exitStatuses = map[gate.Outcome]int{gate.Pass: exitPass, gate.Block: exitBlock, gate.Unknown: exitUnknown}

// cli is what every subcommand shares.
type cli struct {
	checks.Workspace
	out        *render.Printer
	asJSON     bool
	exitStatus int
}

// run runs one command line, and returns its exit status.
func run(ctx context.Context, args []string) int {
	c := &cli{out: render.To(os.Stdout)}
	root := c.rootCommand()
	root.SetArgs(args)
	if err := root.ExecuteContext(ctx); err != nil {
		render.To(os.Stderr).Error(err)
		if c.asJSON {
			c.out.JSON(gate.Verdict{Outcome: gate.Unknown, Gate: "cli", Message: err.Error(), Warnings: []string{}})
		}
		return exitUnknown
	}
	return c.exitStatus
}

func (c *cli) rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "gatehouse",
		Short: "Hold a coding agent to its plan, its tests and its workflow",
		Long: "gatehouse checks what a coding agent has done against git and its real test runs.\n\n" +
			"Exit status: 0 pass, 1 block, 2 could not check or misuse.",
		Example:       examples("gatehouse demo", "gatehouse init", "gatehouse done", "gatehouse check --plan docs/plan.md"),
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.PersistentFlags().BoolVar(&c.asJSON, "json", false, "print the result as JSON")
	root.PersistentFlags().StringVarP(&c.Dir, "dir", "C", ".", "work as if started in this folder")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nSee: %s --help", err, cmd.CommandPath())
	})
	addGroup(root, "Get started", c.demoCommand(), c.initCommand(), c.doctorCommand(), c.trustCommand(), c.uninstallCommand())
	addGroup(root, "See where the work stands", c.doneCommand(), c.acceptCommand(), c.statusCommand(), c.reportCommand(), c.logCommand())
	addGroup(root, "Plans", c.planCommand(), c.checkCommand(), c.deferCommand(), c.suggestCommand())
	addGroup(root, "Tests", c.testCommand(), c.proveCommand(), c.recordCommand(), c.tddCommand())
	addGroup(root, "Workflows", c.workflowCommand(), c.stateCommand())
	addGroup(root, "For programs", c.serveCommand(), c.explainCommand())
	root.AddCommand(c.versionCommand(), c.allowCommand(), c.askModelCommand())
	// Cobra's completion command must refuse an unknown shell, as in commandGroup.
	root.InitDefaultCompletionCmd()
	completion, _, err := root.Find([]string{"completion"})
	if err == nil {
		completion.RunE = showHelp
	}
	return root
}

// addGroup lists commands under a title in the help, in the order given.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

// show prints a result, as JSON or with printText, and sets the exit status from the outcome.
// If err is set, it only returns that.
func show[T any](c *cli, result T, err error, outcome gate.Outcome, printText func(T)) error {
	if err != nil {
		return err
	}
	c.exitStatus = exitStatuses[outcome]
	if c.asJSON {
		c.out.JSON(result)
	} else {
		printText(result)
	}
	return nil
}

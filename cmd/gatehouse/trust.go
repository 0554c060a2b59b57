package main

import (
	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

func (c *cli) trustCommand() *cobra.Command {
	var dryRun, withdraw bool
	cmd := &cobra.Command{
		Use:     "trust",
		Short:   "Let hooks start the linter and the judge that this project sets up",
		Example: examples("gatehouse trust --dry-run", "gatehouse trust", "gatehouse trust --withdraw"),
		Args:    argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			act := c.GrantTrust
			switch {
			case dryRun:
				act = c.Trust
			case withdraw:
				act = c.WithdrawTrust
			}
			result, err := act(cmd.Context())
			return show(c, result, err, gate.Pass, func(result report.Trust) {
				c.out.Consents(result.Consents)
				switch {
				case dryRun && len(result.Consents) == 0:
					c.out.Text("This project's settings need no consent.")
				case withdraw:
					c.out.Text("Consent is withdrawn for this project.")
				case !dryRun:
					c.out.Text("This project is trusted until its settings for the linter or the judge change. " +
						"To undo that, run: " + advice.Command("trust --withdraw"))
				}
			})
		},
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show what needs consent, and give none")
	cmd.Flags().BoolVar(&withdraw, "withdraw", false, "end all consent for this project")
	cmd.MarkFlagsMutuallyExclusive("dry-run", "withdraw")
	return cmd
}

package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/doctor"
)

func (c *cli) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Start the installed hook and server, and find what would keep a gate from working",
		Example: examples(
			"gatehouse doctor",
			"gatehouse doctor --json",
		),
		Args: argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			root, err := c.Root(cmd.Context())
			if err != nil {
				return err
			}
			dir, _ := filepath.Abs(c.Dir)
			dir, _ = filepath.EvalSymlinks(dir)
			findings, err := c.Examine(cmd.Context())
			result := doctor.Examine(cmd.Context(), root, dir, findings)
			outcome := gate.Pass
			if !result.Works {
				outcome = gate.Block
			}
			return show(c, result, err, outcome, c.out.Doctor)
		},
	}
}

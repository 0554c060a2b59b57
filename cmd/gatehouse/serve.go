package main

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/mcpserver"
)

func (c *cli) serveCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Serve the gate tools over MCP on stdin and stdout",
		Args:  argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			home, err := filepath.Abs(c.Dir)
			if err != nil {
				return err
			}
			err = mcpserver.Serve(cmd.Context(), home, version(), cmd.InOrStdin(), cmd.OutOrStdout())
			// A signal is a normal way to stop the server.
			if errors.Is(err, context.Canceled) {
				return nil
			}
			return err
		},
	}
}

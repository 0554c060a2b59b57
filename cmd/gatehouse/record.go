package main

import (
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks"
)

func (c *cli) record() *cobra.Command {
	var output checks.TestOutput
	var exitCode int
	cmd := &cobra.Command{
		Use:     "record [FILE...]",
		Short:   "Record a test run from its output or its reports",
		Example: "  go test ./... 2>&1 | gatehouse record\n  gatehouse record target/surefire-reports/*.xml",
		RunE: func(cmd *cobra.Command, files []string) error {
			// A read cannot be cancelled, and half of an interrupted run is no evidence.
			signal.Reset(os.Interrupt, syscall.SIGTERM)
			if len(files) == 0 {
				files = []string{"-"}
			}
			for _, name := range files {
				input, err := c.open(name)
				if err != nil {
					return err
				}
				defer input.Close()
				if c.asJSON || name != "-" {
					output.Reports = append(output.Reports, input)
				} else {
					output.Reports = append(output.Reports, io.TeeReader(input, passThrough()))
				}
			}
			if cmd.Flags().Changed("exit-code") {
				output.ExitCode = &exitCode
			}
			return c.showRun(c.RecordTests(cmd.Context(), output))
		},
	}
	cmd.Flags().StringVar(&output.Command, "command", "", "the `command` that made the output, which tells what it covered")
	cmd.Flags().IntVar(&exitCode, "exit-code", 0, "that command's exit `code`")
	return cmd
}

// open opens a file argument, where - is stdin.
func (c *cli) open(name string) (*os.File, error) {
	if name == "-" {
		return os.Stdin, nil
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(c.Dir, name)
	}
	return os.Open(name)
}

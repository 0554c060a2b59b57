package main

import (
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks"
)

func (c *cli) recordCommand() *cobra.Command {
	var output checks.TestOutput
	var exitCode int
	cmd := &cobra.Command{
		Use:   "record [FILE...]",
		Short: "Record a test run from its output or its reports",
		Example: examples(
			"go test ./... 2>&1 | gatehouse record",
			"gatehouse record target/surefire-reports/*.xml",
		),
		RunE: func(cmd *cobra.Command, files []string) error {
			// Let Ctrl-C end the process: a read cannot be cancelled, and a partial run must not be recorded.
			signal.Reset(os.Interrupt, syscall.SIGTERM)
			if len(files) == 0 {
				files = []string{stdinName}
			}
			for _, name := range files {
				input, err := c.openInput(name)
				if err != nil {
					return err
				}
				defer input.Close()
				output.Written = earlier(output.Written, input)
				var reader io.Reader = input
				if name == stdinName && !c.asJSON {
					// The user still sees the output that they piped in.
					reader = io.TeeReader(input, runnerOutput(os.Stdout))
				}
				output.Reports = append(output.Reports, reader)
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

// earlier returns a file's time if that is before the given one, or the given one is zero. A pipe has none.
func earlier(written time.Time, input *os.File) time.Time {
	info, err := input.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return written
	}
	if written.IsZero() || info.ModTime().Before(written) {
		return info.ModTime()
	}
	return written
}

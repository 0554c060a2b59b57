package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// stdinName is the file argument that means standard input.
const stdinName = "-"

// commandGroup returns a command that only has subcommands. It sets Args and RunE
// because Cobra would otherwise answer a mistyped subcommand with help and status 0.
func commandGroup(name, short string, subcommands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: showHelp}
	cmd.AddCommand(subcommands...)
	return cmd
}

func showHelp(cmd *cobra.Command, _ []string) error { return cmd.Help() }

// examples formats command lines for a help text.
func examples(lines ...string) string { return "  " + strings.Join(lines, "\n  ") }

// optionalArg returns the first argument, or "" if there is none.
func optionalArg(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}

// argCount checks the number of arguments. Its error shows the command's usage.
func argCount(minimum, maximum int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < minimum || len(args) > maximum {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// completeFlag gives a flag's values to shell completion.
func completeFlag(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// printerFor looks up the value of --format.
func printerFor[T any](format string, printers map[string]func(T)) (func(T), error) {
	if printers[format] == nil {
		return nil, fmt.Errorf("--format %q is not one of %s", format, strings.Join(slices.Sorted(maps.Keys(printers)), ", "))
	}
	return printers[format], nil
}

// openInput opens a file argument. A relative name starts from the folder given with --dir.
func (c *cli) openInput(name string) (*os.File, error) {
	if name == stdinName {
		return os.Stdin, nil
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(c.Dir, name)
	}
	return os.Open(name)
}

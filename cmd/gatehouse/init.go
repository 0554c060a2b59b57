package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

func (c *cli) install() *cobra.Command {
	var tdd bool
	cmd := c.changeSettings([]string{"claude"}, []install.Scope{install.Project}, func(cmd *cobra.Command, request install.Request) (install.Result, error) {
		request.TDD = tdd
		result, err := install.Install(request)
		// Outside the committed settings, the gate is switched on for this worktree alone.
		if err == nil && tdd && !request.DryRun && request.Scopes[0] != install.Project {
			_, err = c.SwitchTDD(cmd.Context(), true)
		}
		return result, err
	})
	cmd.Use, cmd.Short = "init", "Add the hooks and the MCP server to an agent's settings"
	cmd.Example = "  gatehouse init\n  gatehouse init --tdd --host codex,gemini\n  gatehouse init --scope user --dry-run"
	cmd.Flags().BoolVar(&tdd, "tdd", false, "also turn the TDD gate on")
	return cmd
}

func (c *cli) uninstall() *cobra.Command {
	cmd := c.changeSettings([]string{"all"}, []install.Scope{install.Project, install.Local}, func(_ *cobra.Command, request install.Request) (install.Result, error) {
		return install.Uninstall(request)
	})
	cmd.Use, cmd.Short = "uninstall", "Remove gatehouse's hooks and server, and nothing else"
	cmd.Example = "  gatehouse uninstall --dry-run\n  gatehouse uninstall --host codex --scope user"
	return cmd
}

// changeSettings is a command with the flags that init and uninstall share, and their defaults.
func (c *cli) changeSettings(hosts []string, scopes []install.Scope, change func(*cobra.Command, install.Request) (install.Result, error)) *cobra.Command {
	request := install.Request{Scopes: scopes}
	var scope string
	cmd := &cobra.Command{Args: takes(0, 0), RunE: func(cmd *cobra.Command, _ []string) (err error) {
		if chosen := install.Scope(scope); slices.Contains(install.Scopes, chosen) {
			request.Scopes = []install.Scope{chosen}
		} else if scope != "" {
			return fmt.Errorf("--scope %q is not one of project, local and user", scope)
		}
		if request.Hosts, err = install.HostsNamed(hosts); err != nil {
			return err
		}
		if request.Root, err = c.Root(cmd.Context()); err != nil {
			return err
		}
		result, err := change(cmd, request)
		return show(c, result, err, gate.Pass, c.out.Installation)
	}}
	cmd.Flags().StringSliceVar(&hosts, "host", hosts, strings.Join(install.HostNames(), ", "))
	cmd.Flags().StringVar(&scope, "scope", "", fmt.Sprintf("project (committed), local (this project, only you) or user (all your projects) (default %v)", scopes))
	cmd.Flags().BoolVar(&request.DryRun, "dry-run", false, "show the changes as a diff, and write nothing")
	offer(cmd, "host", install.HostNames()...)
	offer(cmd, "scope", "project", "local", "user")
	return cmd
}

package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/render"
)

func (c *cli) initCommand() *cobra.Command {
	flags := settingsFlags{hosts: []string{"claude"}, defaultScopes: []install.Scope{install.Project}}
	var tdd bool
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Add the hooks and the MCP server to an agent's settings",
		Example: examples(
			"gatehouse init",
			"gatehouse init --tdd --host codex,gemini",
			"gatehouse init --scope user --dry-run",
		),
		Args: argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			request, err := c.installRequest(cmd.Context(), flags)
			if err != nil {
				return err
			}
			request.TDD = tdd
			request.Checks, err = c.LikelyChecks(cmd.Context())
			if err != nil {
				return err
			}
			result, err := install.Install(request)
			if err != nil {
				return err
			}
			if !request.DryRun {
				granted, err := c.GrantWaitingTrust(cmd.Context())
				if err != nil {
					return err
				}
				render.To(os.Stderr).Consents(granted)
			}
			// The project scope turns TDD on in the committed configuration. The others do it for this worktree.
			isPersonal := request.Scopes[0] != install.Project
			if tdd && isPersonal && !request.DryRun {
				_, err = c.SwitchTDD(cmd.Context(), true)
			}
			return show(c, result, err, gate.Pass, c.out.Installation)
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&tdd, "tdd", false, "also turn the TDD gate on")
	return cmd
}

func (c *cli) uninstallCommand() *cobra.Command {
	flags := settingsFlags{hosts: []string{"all"}, defaultScopes: []install.Scope{install.Project, install.Local}}
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Remove gatehouse's hooks and server, and nothing else",
		Example: examples(
			"gatehouse uninstall --dry-run",
			"gatehouse uninstall --host codex --scope user",
		),
		Args: argCount(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			request, err := c.installRequest(cmd.Context(), flags)
			if err != nil {
				return err
			}
			result, err := install.Uninstall(request)
			return show(c, result, err, gate.Pass, c.out.Installation)
		},
	}
	flags.addTo(cmd)
	return cmd
}

// settingsFlags are the flags that init and uninstall share.
type settingsFlags struct {
	hosts  []string
	scope  string
	dryRun bool
	// defaultScopes apply when --scope is not given.
	defaultScopes []install.Scope
}

func (f *settingsFlags) addTo(cmd *cobra.Command) {
	const scopeHelp = "project (committed), local (this project, only you) or user (all your projects) (default %v)"
	cmd.Flags().StringSliceVar(&f.hosts, "host", f.hosts, strings.Join(install.HostNames(), ", "))
	cmd.Flags().StringVar(&f.scope, "scope", "", fmt.Sprintf(scopeHelp, f.defaultScopes))
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "show the changes as a diff, and write nothing")
	completeFlag(cmd, "host", install.HostNames()...)
	completeFlag(cmd, "scope", "project", "local", "user")
}

func (c *cli) installRequest(ctx context.Context, flags settingsFlags) (install.Request, error) {
	scopes := flags.defaultScopes
	if flags.scope != "" {
		scope := install.Scope(flags.scope)
		if !slices.Contains(install.Scopes, scope) {
			return install.Request{}, fmt.Errorf("--scope %q is not one of project, local and user", flags.scope)
		}
		scopes = []install.Scope{scope}
	}
	hosts, err := install.HostsNamed(flags.hosts)
	if err != nil {
		return install.Request{}, err
	}
	root, err := c.Root(ctx)
	if err != nil {
		return install.Request{}, err
	}
	return install.Request{Root: root, Hosts: hosts, Scopes: scopes, DryRun: flags.dryRun}, nil
}

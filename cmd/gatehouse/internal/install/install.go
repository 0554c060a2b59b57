// Package install adds gatehouse to a host's settings and takes it out again, keeping everything else in them.
package install

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/gatehouse/gatehouse/checks/hosts"
)

// Request says where to install or uninstall.
type Request struct {
	Root   string
	Hosts  []*hosts.Host
	Scopes []Scope
	TDD    bool
	DryRun bool
}

// Result is what was done, or would be.
type Result struct {
	Root     string   `json:"root"`
	DryRun   bool     `json:"dry_run"`
	Files    []File   `json:"files"`
	Warnings []string `json:"warnings"`
	Notes    []string `json:"notes"`
	// Next lists the steps that only the person can take.
	Next []string `json:"next"`
}

// newResult has empty lists, so that its JSON has [] and not null.
func newResult(r Request) Result {
	return Result{Root: r.Root, DryRun: r.DryRun, Warnings: []string{}, Notes: []string{}, Next: []string{}}
}

// Install edits the settings of the request's first scope. If one file cannot be understood, none is written.
func Install(r Request) (Result, error) {
	scope := r.Scopes[0]
	result := newResult(r)
	hookshim, gatehouse, err := result.locatePrograms(r.Root, scope)
	if err != nil {
		return result, err
	}

	changes := changeSet{root: r.Root}
	for _, host := range r.Hosts {
		if err := checkScope(host, r.Root, scope); err != nil {
			return result, err
		}
		hooksFile := host.HooksFile(r.Root, scope)
		changes.edit(hooksFile, func(text string) (string, error) { return addHooks(hooksFile, text, host, hookshim) })
		changes.edit(hooksFile, func(text string) (string, error) { return allowTools(hooksFile, text, host) })
		place := host.ServerPlace(r.Root, scope)
		changes.edit(place.File, func(text string) (string, error) { return addServer(place, text, host, gatehouse) })
		if host.UsesScript {
			changes.restoreScript(hooksFile)
		}
		result.Warnings = append(result.Warnings, hostOverlapWarnings(host, r.Root)...)
	}
	if scope == Project {
		changes.edit(filepath.Join(r.Root, configFile), func(text string) (string, error) { return addConfig(text, r.TDD) })
	}
	if slices.ContainsFunc(r.Hosts, func(host *hosts.Host) bool { return host.Server.AllowedToolsKey != "" }) {
		result.Notes = append(result.Notes, "The agent may call gatehouse's read-only tools without asking you.")
	}
	if r.TDD {
		result.Notes = append(result.Notes, judgeAdvice)
	}
	result.Next = nextSteps(r, scope)

	files, err := changes.apply(r.DryRun)
	result.Files = files
	return result, err
}

func nextSteps(r Request, scope Scope) []string {
	var steps []string
	for _, host := range r.Hosts {
		steps = append(steps, host.TrustAdvice)
		if scope == Local {
			steps = append(steps, "Keep "+DisplayPath(r.Root, host.HooksFile(r.Root, Local))+" out of git.")
		}
	}
	if scope == Project {
		steps = append(steps, "Commit these files, so that worktrees and teammates have them.")
	}
	planStep := "Write a plan, and run: gatehouse plan use FILE"
	if slices.ContainsFunc(r.Hosts, reportsApprovedPlans) {
		planStep = "Approve a plan in plan mode, or run: gatehouse plan use FILE"
	}
	return append(steps, planStep, "Check it all with: gatehouse doctor")
}

func reportsApprovedPlans(host *hosts.Host) bool {
	return slices.ContainsFunc(host.Tools, func(tool hosts.Tool) bool { return tool.Role == hosts.ProposePlan })
}

// Uninstall removes gatehouse's entries, and any file that then holds nothing.
func Uninstall(r Request) (Result, error) {
	changes := changeSet{root: r.Root}
	for _, host := range r.Hosts {
		for _, scope := range r.Scopes {
			hooksFile := host.HooksFile(r.Root, scope)
			if hooksFile == "" {
				continue
			}
			changes.edit(hooksFile, func(text string) (string, error) { return removeHooks(hooksFile, text) })
			changes.edit(hooksFile, func(text string) (string, error) { return disallowTools(hooksFile, text, host) })
			place := host.ServerPlace(r.Root, scope)
			changes.edit(place.File, func(text string) (string, error) { return removeServer(place, text) })
			if host.UsesScript {
				changes.restoreScript(hooksFile)
			}
		}
	}
	// The hosts share gatehouse's configuration, so it goes only when all of them do.
	if len(r.Hosts) == len(hosts.All) && slices.Contains(r.Scopes, Project) {
		changes.edit(filepath.Join(r.Root, configFile), removeDefaultConfig)
	}
	files, err := changes.apply(r.DryRun)

	result := newResult(r)
	result.Files = slices.DeleteFunc(files, func(f File) bool { return f.Status == Unchanged })
	if len(result.Files) == 0 {
		result.Notes = append(result.Notes, "gatehouse is not in these settings. For your own, add: --scope user")
	}
	if !r.DryRun && exists(filepath.Join(r.Root, filepath.Dir(configFile))) {
		note := ".gatehouse/ is left as it is, with your records and any settings or plans of your own. To remove every trace, " +
			"delete it, .git/gatehouse-records.json, and any *.coverage.md file with deferrals."
		result.Notes = append(result.Notes, note)
	}
	return result, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Package install adds gatehouse to a host's settings and takes it out again, keeping everything else in them.
package install

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Request says where to install or uninstall.
type Request struct {
	Root   string
	Hosts  []*hosts.Host
	Scopes []Scope
	TDD    bool
	// Checks are written into a new configuration, as comments.
	Checks []report.Check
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
	hooks, server, err := result.locatePrograms(r.Root, scope)
	if err != nil {
		return result, err
	}

	changes := changeSet{root: r.Root}
	// A running host reloads its settings, so the launcher is written first.
	changes.addLauncher(hooks)
	for _, host := range r.Hosts {
		if err := checkScope(host, r.Root, scope); err != nil {
			return result, err
		}
		hooksFile := host.HooksFile(r.Root, scope)
		changes.editSettings(hooksFile, func(d *document) { allowTools(d, host) })
		changes.editSettings(hooksFile, func(d *document) { addHooks(d, host, hooks) })
		place := host.ServerPlace(r.Root, scope)
		changes.edit(place.File, func(text string) (string, error) { return addServer(place, text, host, server) })
		if host.UsesScript {
			changes.restoreScript(hooksFile)
		}
		result.Warnings = append(result.Warnings, hostOverlapWarnings(host, r.Root)...)
	}
	if scope == Project {
		changes.edit(filepath.Join(r.Root, configFile), func(text string) (string, error) { return addConfig(text, r.TDD, r.Checks) })
		if exec.Command("git", "-C", r.Root, "check-ignore", "-q", ownFolder+"/hookshim").Run() == nil {
			result.Warnings = append(result.Warnings, "git ignores "+ownFolder+"/, so teammates would lack the launcher that hooks run")
		}
	}
	if slices.ContainsFunc(r.Hosts, getsAllowedTools) {
		result.Notes = append(result.Notes, "The agent may call gatehouse's read-only tools without asking you.")
	}
	if r.TDD {
		result.Notes = append(result.Notes, judgeAdvice)
	}
	result.Next = nextSteps(r, scope, &changes)

	result.Files, err = changes.apply(r.DryRun)
	return result, err
}

// nextSteps leaves out what the person did when they first ran init.
func nextSteps(r Request, scope Scope, changes *changeSet) []string {
	var steps []string
	isFirstTime := true
	for _, host := range r.Hosts {
		file := host.HooksFile(r.Root, scope)
		settings, _ := ReadJSON(file) // an error is reported with the changes
		hasHooks := HasOurHooks(settings)
		if !hasHooks || (host.TrustsEachChange && changes.alters(file)) {
			steps = append(steps, host.TrustAdvice)
		}
		if hasHooks {
			isFirstTime = false
		} else if scope == Local {
			steps = append(steps, "Keep "+DisplayPath(r.Root, file)+" out of git.")
		}
	}
	if scope == Project && slices.ContainsFunc(changes.files, (*File).isAltered) {
		if runtime.GOOS == "windows" {
			steps = append(steps, "So that other systems can run the launcher, run: git add --chmod=+x "+ownFolder+"/hookshim")
		}
		steps = append(steps, "Commit these files, so that worktrees and teammates have them.")
	}
	if isFirstTime {
		steps = append(steps, planStep(r.Hosts))
	}
	return append(steps, "Check it all with: "+advice.Command("doctor"))
}

func planStep(installed []*hosts.Host) string {
	if slices.ContainsFunc(installed, reportsApprovedPlans) {
		return "Approve a plan in plan mode, or run: " + advice.Command("plan use FILE")
	}
	return "Write a plan, and run: " + advice.Command("plan use FILE")
}

func getsAllowedTools(host *hosts.Host) bool {
	return host.Server.AllowedToolsKey != "" && !host.Server.ReplacesAllowedTools
}

func reportsApprovedPlans(host *hosts.Host) bool {
	return slices.ContainsFunc(host.Tools, func(tool hosts.Tool) bool { return tool.Role == hosts.ProposePlan })
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Package install adds gatehouse to a host's settings and takes it out again, keeping everything else in them.
package install

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// Request says where to install or uninstall.
type Request struct {
	Root   string
	Hosts  []*Host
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
	// Next is what only the person can do.
	Next []string `json:"next"`
}

func (r Request) result() Result {
	return Result{Root: r.Root, DryRun: r.DryRun, Warnings: []string{}, Notes: []string{}, Next: []string{}}
}

// Install edits the settings of the first scope. If one file cannot be understood, none is written.
func Install(r Request) (_ Result, err error) {
	result, changes, scope := r.result(), changeSet{root: r.Root}, r.Scopes[0]
	hookshim, gatehouse := result.program("hookshim", scope), result.program("gatehouse", scope)
	for _, h := range r.Hosts {
		if err := h.accepts(r.Root, scope); err != nil {
			return result, err
		}
		changes.edit(h.HooksFile(r.Root, scope), func(text string) (string, error) {
			return inJSON(h.HooksFile(r.Root, scope), text, func(d *document) error { return addHooks(d, h, hookshim) })
		})
		place := h.Server(r.Root, scope)
		changes.edit(place.File, func(text string) (string, error) {
			return place.add(text, Server{Command: gatehouse, Args: []string{"serve"}, AlwaysLoad: h.Name == "claude"})
		})
		for _, other := range Scopes {
			settings, _ := ReadJSON(h.HooksFile(r.Root, other))
			result.Warnings = append(result.Warnings, Rivals(settings, Shown(r.Root, h.HooksFile(r.Root, other)))...)
		}
		result.Next = append(result.Next, h.Trust)
	}
	switch scope {
	case Project:
		changes.edit(filepath.Join(r.Root, configFile), func(text string) (string, error) { return withConfig(text, r.TDD) })
		result.Next = append(result.Next, "Commit these files, so that worktrees and teammates have them.")
	case Local:
		result.Next = append(result.Next, "Keep .claude/settings.local.json out of git.")
	}
	if r.TDD {
		result.Notes = append(result.Notes, judgeAdvice)
	}
	result.Next = append(result.Next, "Approve a plan in plan mode, or run: gatehouse plan use FILE", "Check it all with: gatehouse doctor")
	result.Files, err = changes.finish(r.DryRun)
	return result, err
}

// program is how settings name one of the two binaries: by its place only if it is not on PATH and they are not committed.
func (r *Result) program(name string, scope Scope) string {
	if _, err := exec.LookPath(name); err == nil {
		return name
	}
	self, _ := os.Executable()
	if beside, err := exec.LookPath(filepath.Join(filepath.Dir(self), name)); err == nil && scope != Project {
		return filepath.ToSlash(beside)
	}
	r.Warnings = append(r.Warnings, name+" is not on PATH, so the host cannot start it and nothing will be checked; add its folder to PATH")
	return name
}

// Uninstall removes gatehouse's entries, and any file that then holds nothing.
func Uninstall(r Request) (_ Result, err error) {
	result, changes := r.result(), changeSet{root: r.Root}
	for _, h := range r.Hosts {
		for _, scope := range r.Scopes {
			if h.HooksFile(r.Root, scope) == "" {
				continue
			}
			changes.edit(h.HooksFile(r.Root, scope), func(text string) (string, error) {
				return inJSON(h.HooksFile(r.Root, scope), text, func(d *document) error {
					removeHooks(d)
					return nil
				})
			})
			changes.edit(h.Server(r.Root, scope).File, h.Server(r.Root, scope).remove)
		}
	}
	if len(r.Hosts) == len(Hosts) && slices.Contains(r.Scopes, Project) {
		changes.edit(filepath.Join(r.Root, configFile), withoutConfig)
	}
	result.Files, err = changes.finish(r.DryRun)
	if result.Files = slices.DeleteFunc(result.Files, func(f File) bool { return f.Status == Unchanged }); len(result.Files) == 0 {
		result.Notes = append(result.Notes, "gatehouse is not in these settings. For your own, add: --scope user")
	}
	if _, statErr := os.Stat(filepath.Join(r.Root, filepath.Dir(configFile))); statErr == nil && !r.DryRun {
		result.Notes = append(result.Notes, ".gatehouse/ is left as it is, with your records and any settings or plans of your own.")
	}
	return result, err
}

package install

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hosts"
)

// Uninstall removes gatehouse's entries, and any file that then holds nothing.
func Uninstall(r Request) (Result, error) {
	changes := changeSet{root: r.Root}
	hadPersonalHooks := changes.hasHooks(User) || changes.hasHooks(Local)
	for _, host := range r.Hosts {
		for _, scope := range r.Scopes {
			changes.removeFrom(host, scope)
		}
	}
	if slices.Contains(r.Scopes, Project) && !changes.hasHooks(Project) {
		changes.removeLauncher(launcher{folder: projectFolder})
	}
	if hadPersonalHooks && !changes.hasHooks(User) && !changes.hasLocalInstallation() {
		changes.removeLauncher(launcher{folder: personalNPMFolder})
		changes.removeLauncher(launcher{folder: personalFolder})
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
	// Hooks that are left still need the launcher and the records.
	isGone := !r.DryRun && !changes.hasHooks(Project)
	if isGone && exists(filepath.Join(r.Root, ownFolder)) {
		note := ".gatehouse/ is left as it is, with your records and any settings or plans of your own. To remove every trace, " +
			"delete it, .git/gatehouse-*, and any *.coverage.md file with deferrals."
		result.Notes = append(result.Notes, note)
	}
	if isGone && exists(filepath.Join(r.Root, ".isdlc")) {
		result.Notes = append(result.Notes, ".isdlc/ is left as it is, with the state of your workflows. Delete it too, unless you use iSDLC.")
	}
	return result, err
}

func (c *changeSet) removeFrom(host *hosts.Host, scope Scope) {
	hooksFile := host.HooksFile(c.root, scope)
	if hooksFile == "" {
		return
	}
	c.editSettings(hooksFile, func(d *document) {
		disallowTools(d, host)
		removeHooks(d)
	})
	place := host.ServerPlace(c.root, scope)
	c.edit(place.File, func(text string) (string, error) { return removeServer(place, text) })
	if host.UsesScript {
		c.restoreScript(hooksFile)
	}
}

// hasHooks reports whether any host's settings in a scope run a launcher, after the edits so far.
func (c *changeSet) hasHooks(scope Scope) bool {
	return slices.ContainsFunc(hosts.All, func(host *hosts.Host) bool {
		file, err := c.load(host.HooksFile(c.root, scope))
		return err == nil && strings.Contains(file.after, "/hookshim ")
	})
}

// hasLocalInstallation reports whether any project will still have one. Claude Code lists all their servers in one file.
func (c *changeSet) hasLocalInstallation() bool {
	file, err := c.load(hosts.Claude.ServerPlace(c.root, Local).File)
	return err != nil || len(gjson.Get(file.after, "projects.@values.#.mcpServers."+serverName).Array()) > 0
}

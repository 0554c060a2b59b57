package runners

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// memberSteps are what a command such as "turbo run test" runs in the packages of a Node.js workspace.
func (inv Invocation) memberSteps(p *project.Project) []Step {
	const mostMembers = 200
	if !inv.runsTaskInAllPackages() {
		return nil
	}
	members := Folder(inv.Dir).workspaceMembers()
	var steps []Step
	for _, member := range members[:min(len(members), mostMembers)] {
		script, _ := member.nodeScript(inv.Task)
		steps = append(steps, newTaskReader().readScript(script, string(member), inv).steps(p)...)
	}
	return steps
}

func (inv Invocation) runsTaskInAllPackages() bool {
	picksPackages := func(l shell.Launcher) bool { return len(l.Packages) > 0 }
	conditions := inv.readConditions()
	switch {
	case inv.Task == "" || !inv.runsManyPackages():
		return false
	case len(inv.Packages) > 0 || slices.ContainsFunc(inv.Launchers, picksPackages):
		return false
	default:
		return len(conditions.Limits) == 0 && len(conditions.Options) == 0 // turbo run test --affected
	}
}

// workspaceMembers lists the packages that package.json or pnpm-workspace.yaml names.
func (f Folder) workspaceMembers() []Folder {
	var members []Folder
	for _, pattern := range f.workspacePatterns() {
		pattern, excludes := strings.CutPrefix(pattern, "!")
		// A search at any depth would walk through every node_modules.
		pattern = strings.ReplaceAll(pattern, "**", "*")
		for _, manifest := range f.Glob(path.Join(pattern, "package.json")) {
			member := Folder(filepath.Dir(manifest))
			members = slices.DeleteFunc(members, func(listed Folder) bool { return listed == member })
			if !excludes {
				members = append(members, member)
			}
		}
	}
	return members
}

func (f Folder) workspacePatterns() []string {
	listed := f.packageJSON().Get("workspaces")
	if listed.IsObject() {
		listed = listed.Get("packages")
	}
	var patterns []string
	for _, pattern := range listed.Array() {
		patterns = append(patterns, pattern.Str)
	}
	return append(patterns, pnpmPatterns(f.Read("pnpm-workspace.yaml"))...)
}

// pnpmPatterns reads the list of packages, whether it has dashes or brackets.
func pnpmPatterns(text string) []string {
	var patterns []string
	isInList := false
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		if key, rest, isKey := strings.Cut(line, ":"); isKey {
			isInList = strings.Trim(key, `"' `) == "packages"
			line = rest
		}
		if !isInList {
			continue
		}
		for _, word := range strings.Fields(strings.NewReplacer(`"`, " ", "'", " ").Replace(line)) {
			if pattern := strings.Trim(word, "[],"); pattern != "" && pattern != "-" {
				patterns = append(patterns, pattern)
			}
		}
	}
	return patterns
}

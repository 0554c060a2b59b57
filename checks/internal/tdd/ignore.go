package tdd

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
)

// toolFolders hold the settings and records of other tools.
var toolFolders = []string{project.Folder, ".isdlc", ".git"}

// judgedName returns a file's path from the project's root, or false if the gate ignores the file.
func (c *checker) judgedName(file string) (string, bool) {
	resolved := c.event.Real(file)
	if strings.Contains(file, shell.Unknown) || !c.project.Holds(resolved) {
		return "", false
	}
	name := c.project.Rel(resolved)
	onDisk := tddguard.Path{FromRoot: name, Absolute: filepath.ToSlash(file)}
	// gatehouse's own patterns do not see the folders above the project, or **/build/** could match all of it.
	inProject := tddguard.Path{FromRoot: name, Absolute: "/" + name}
	if isAlwaysIgnored(name) || c.guardConfig.Ignores(onDisk) || inProject.MatchesAny(c.config.Ignore) {
		return "", false
	}
	return name, true
}

// isAlwaysIgnored reports whether a path from the root is other people's code, or settings.
// Settings are never blocked, so that a broken one can always be repaired.
func isAlwaysIgnored(name string) bool {
	topFolder, _, _ := strings.Cut(name, "/")
	isHostFolder := slices.ContainsFunc(hosts.All, func(host *hosts.Host) bool {
		return host.Folder == topFolder && !host.SharesFolder
	})
	isSettings := isHostFolder || slices.Contains(toolFolders, topFolder)
	return isSettings || filekind.InDependency(name) || strings.HasSuffix(name, ".min.js")
}

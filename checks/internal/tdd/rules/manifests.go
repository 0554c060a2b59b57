package rules

import (
	"path"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/evidence"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// reachByManifest is for a language that tests all the code below a manifest as one unit, such as a crate.
func (a *editAnalysis) reachByManifest(run evidence.Record, module string) reach {
	layout := &a.language.Layout
	top, manifest := a.project.manifestAbove(a.Path)
	editedUnit := source.NormalName(layout.NameInManifest(manifest))
	testedUnit := source.NormalName(layout.UnitOfModule(module))
	ranInside := top == "." || run.Dir == top || isBelow(run.Dir, top)
	if ranInside || isBelow(module, top) || editedUnit == testedUnit {
		return direct
	}
	manifests := a.project.manifestsByName()
	isKnownUnit := manifests[testedUnit] != ""
	if isKnownUnit && a.project.complete && !dependsOn(manifests, testedUnit, editedUnit) {
		return unreached
	}
	return a.reachByRunFolder(run)
}

// manifestsByName returns the text of each manifest by the name that it declares. Both are in normalName's spelling.
func (p *project) manifestsByName() map[string]string {
	manifests := map[string]string{}
	seenFolders := map[string]bool{}
	for _, file := range p.allFiles() {
		folder := path.Dir(file)
		if seenFolders[folder] {
			continue
		}
		seenFolders[folder] = true
		_, manifest := p.manifestAbove(file)
		name := source.NormalName(p.language.Layout.NameInManifest(manifest))
		if name != "" {
			manifests[name] = source.NormalName(manifest)
		}
	}
	return manifests
}

// dependsOn follows dependencies from one unit to another. Any mention in a manifest counts as a dependency.
func dependsOn(manifests map[string]string, from, to string) bool {
	seen := map[string]bool{from: true}
	for queue := []string{from}; len(queue) > 0; queue = queue[1:] {
		manifest := manifests[queue[0]]
		if strings.Contains(manifest, to) {
			return true
		}
		for name := range manifests {
			if !seen[name] && strings.Contains(manifest, name) {
				seen[name] = true
				queue = append(queue, name)
			}
		}
	}
	return false
}

package reach

import (
	"path"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// byManifest is for a language that tests all the code below a manifest as one unit, such as a crate.
func (t Target) byManifest(run runners.Scope, module string) Reach {
	layout := &t.language.Layout
	top, manifest := t.manifestAbove(t.path)
	editedUnit := source.NormalName(layout.NameInManifest(manifest))
	testedUnit := source.NormalName(layout.UnitOfModule(module))
	ranInside := top == "." || run.Dir == top || isBelow(run.Dir, top)
	if ranInside || isBelow(module, top) || editedUnit == testedUnit {
		return Direct
	}
	manifests := t.manifestsByName()
	isKnownUnit := manifests[testedUnit] != ""
	if isKnownUnit && t.files.IsComplete() && !dependsOn(manifests, testedUnit, editedUnit) {
		return Unreached
	}
	return t.byRunFolder(run)
}

// manifestsByName returns the text of each manifest by the name that it declares. Both are in NormalName's spelling.
func (t Target) manifestsByName() map[string]string {
	manifests := map[string]string{}
	seenFolders := map[string]bool{}
	for _, file := range t.files.In(t.language) {
		folder := path.Dir(file)
		if seenFolders[folder] {
			continue
		}
		seenFolders[folder] = true
		_, manifest := t.manifestAbove(file)
		name := source.NormalName(t.language.Layout.NameInManifest(manifest))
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

// manifestAbove returns the folder and the text of the manifest that a file belongs to, or else the root and "".
func (t Target) manifestAbove(file string) (folder, text string) {
	name := t.language.Layout.Manifest
	folder, _ = t.files.FolderAbove(file, name)
	return folder, t.files.Text(path.Join(folder, name))
}

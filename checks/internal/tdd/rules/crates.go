package rules

import (
	"path"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/evidence"
)

const cargoFile = "Cargo.toml"

func (t *trial) linkOfCrate(run evidence.Record, module string) link {
	crate, _ := t.project.nearest(t.Path, cargoFile)
	own, tested := crateName(t.project.text(path.Join(crate, cargoFile))), plain(strings.Split(module, "::")[0])
	if crate == "." || run.Dir == crate || strings.HasPrefix(run.Dir, crate+"/") || strings.HasPrefix(module, crate+"/") || own == tested {
		return direct
	}
	if manifests := t.project.crates(); manifests[tested] != "" && t.project.complete && !dependsOn(manifests, tested, own) {
		return unlinked
	}
	return t.linkOfScope(run)
}

func crateName(manifest string) string {
	_, rest, _ := strings.Cut(manifest, "name")
	return plain(strings.Split(rest+`""`, `"`)[1])
}

// crates returns each manifest, in plain spelling, by the name of its crate.
func (p *project) crates() map[string]string {
	manifests, seen := map[string]string{}, map[string]bool{}
	for _, name := range p.all() {
		if seen[path.Dir(name)] {
			continue
		}
		seen[path.Dir(name)] = true
		crate, _ := p.nearest(name, cargoFile)
		if text := p.text(path.Join(crate, cargoFile)); crateName(text) != "" {
			manifests[crateName(text)] = plain(text)
		}
	}
	return manifests
}

// dependsOn takes any mention in a manifest for a dependency.
func dependsOn(manifests map[string]string, from, to string) bool {
	seen := map[string]bool{from: true}
	for queue := []string{from}; len(queue) > 0; queue = queue[1:] {
		manifest := manifests[queue[0]]
		if strings.Contains(manifest, to) {
			return true
		}
		for name := range manifests {
			if !seen[name] && strings.Contains(manifest, name) {
				seen[name], queue = true, append(queue, name)
			}
		}
	}
	return false
}

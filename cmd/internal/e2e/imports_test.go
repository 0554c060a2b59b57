package e2e

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const module = "github.com/gatehouse/gatehouse/"

// importsOf gives each package that a program is built from, with what it imports. Ours are named from the module's root.
func importsOf(t *testing.T, program string) map[string][]string {
	list := exec.Command("go", "list", "-buildvcs=false", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, program)
	list.Dir = testbed.Source
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	imports := map[string][]string{}
	for line := range strings.Lines(strings.ReplaceAll(string(out), module, "./")) {
		names := strings.Fields(line)
		imports[names[0]] = names[1:]
	}
	return imports
}

func TestHookshimHasNoPackageThatIsSlowToStart(t *testing.T) {
	t.Parallel()
	heavy := []string{"mcp-go", "anthropic", "cobra", "chroma", "esbuild", "openpgp", "jsonschema", "net/http", "text/template", "go-git/v5/storage"}
	for name := range importsOf(t, "./cmd/hookshim") {
		if name == "github.com/go-git/go-git/v5" || slices.ContainsFunc(heavy, func(part string) bool { return strings.Contains(name, part) }) {
			t.Errorf("hookshim imports %s", name)
		}
	}
}

// layers are from the top down. A package may import those inside it and those of lower layers.
var layers = []string{
	"cmd/gatehouse",
	"hookshim mcpserver",
	"checks",
	"checks/internal/tdd checks/internal/workflow checks/internal/switchguard",
	"checks/internal/workflow/isdlc checks/internal/workflow/builtin",
	"checks/internal/workflow/phase",
	"checks/internal/prove checks/internal/receipt",
	"checks/internal/blastradius checks/internal/catches checks/internal/evidence checks/internal/cochange",
	"checks/internal/speaker checks/internal/handover checks/internal/work",
	"checks/internal/scratch",
	"checks/internal/event checks/internal/reach",
	"checks/internal/conversation",
	"checks/internal/audit checks/internal/snapshot checks/internal/state checks/internal/edit checks/internal/plan checks/internal/tddguard checks/internal/trust",
	"checks/internal/runners",
	"checks/internal/project checks/hostfile checks/internal/testrun checks/internal/secret",
	"checks/advice",
	"checks/internal/git checks/internal/shell checks/internal/markdown",
	"checks/internal/filekind",
	"checks/report checks/hosts checks/internal/source checks/internal/child checks/internal/powershell",
	"checks/gate checks/textfile checks/hostpath checks/timelimit checks/internal/problem",
}

// placeOf returns the innermost listed package that holds one of ours, and its layer.
func placeOf(name string) (place string, layer int) {
	for i, names := range layers {
		for listed := range strings.FieldsSeq(names) {
			if strings.HasPrefix(name+"/", "./"+listed+"/") && len(listed) > len(place) {
				place, layer = listed, i
			}
		}
	}
	return place, layer
}

func TestImportsGoOneWay(t *testing.T) {
	t.Parallel()
	homes := map[string]string{"go-git/": "checks/internal/git", "mvdan.cc/sh": "checks/internal/shell", "goldmark": "checks/internal/markdown"}
	for name, imports := range importsOf(t, "./cmd/gatehouse") {
		place, layer := placeOf(name)
		for _, imported := range imports {
			if other, otherLayer := placeOf(imported); place != "" && other != "" && other != place && otherLayer <= layer {
				t.Errorf("%s imports %s, which is not below it", name, imported)
			}
			for library, home := range homes {
				if strings.HasPrefix(place, "checks") && place != home && strings.Contains(imported, library) {
					t.Errorf("%s imports %s, which belongs in %s", name, imported, home)
				}
			}
		}
	}
}

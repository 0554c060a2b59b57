package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

type labels struct {
	Required []struct{ Path, Change string }
	Optional []string
	Deferred []string
}

func readLabelled(t *testing.T, labelFile string) (string, labels) {
	t.Helper()
	var l labels
	data, err := os.ReadFile(labelFile)
	if err == nil {
		err = json.Unmarshal(data, &l)
	}
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSuffix(labelFile, ".json") + ".md", l
}

func TestPlanCorpus(t *testing.T) {
	labelFiles, _ := filepath.Glob(testbed.Corpus(t, "plans/*.json"))
	p := testbed.NewFolder(t)
	var required, found, wrong, rightChange float64
	for _, labelFile := range labelFiles {
		plan, l := readLabelled(t, labelFile)
		result := p.Gatehouse("plan", "show", plan, "--json")
		paths, changes := result.Strings("files.#.path"), result.Strings("files.#.change")
		for _, want := range l.Required {
			required++
			at := slices.Index(paths, want.Path)
			if at < 0 {
				t.Logf("%s: missed %s", filepath.Base(plan), want.Path)
				continue
			}
			if found++; changes[at] == want.Change {
				rightChange++
			}
			l.Optional = append(l.Optional, want.Path)
		}
		for i, path := range paths {
			if !slices.Contains(l.Optional, path) {
				wrong++
				t.Logf("%s: wrongly read %s on line %s", filepath.Base(plan), path, result.Strings("files.#.line")[i])
			}
		}
	}
	precision, recall := found/(found+wrong), found/required
	fmt.Printf("%d plans: precision %.3f (%.0f/%.0f), recall %.3f (%.0f/%.0f), kind of change %.3f\n",
		len(labelFiles), precision, found, found+wrong, recall, found, required, rightChange/found)
	if !(precision >= 0.97 && recall >= 0.92) {
		t.Error("want a precision of 0.97 and a recall of 0.92")
	}
}

func TestRealCoverageFilesGiveTheirDeferrals(t *testing.T) {
	labelFiles, _ := filepath.Glob(testbed.Corpus(t, "plans/coverage/*.json"))
	if len(labelFiles) == 0 {
		t.Fatal("no coverage files")
	}
	for _, labelFile := range labelFiles {
		file, l := readLabelled(t, labelFile)
		p := testbed.NewFolder(t)
		text, plan := p.Read(file), ""
		// The plan names every path that the coverage file has, so that a surplus deferral shows too.
		for i, quoted := range strings.Split(text, "`") {
			if i%2 == 1 && strings.ContainsAny(quoted, "/.") && !strings.ContainsAny(quoted, " \n(") {
				plan += "| `" + quoted + "` | MODIFY |\n"
			}
		}
		for _, path := range l.Deferred {
			plan += "| `" + path + "` | MODIFY |\n"
		}
		p = testbed.NewRepository(t, map[string]string{"impact-analysis.md": plan, "blast-radius-coverage.md": text})
		got := p.Gatehouse("check", "--plan", "impact-analysis.md", "--json").Strings("deferred.#.path")
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(l.Deferred))) {
			t.Errorf("%s: deferred %q, want %q", filepath.Base(file), got, l.Deferred)
		}
	}
}

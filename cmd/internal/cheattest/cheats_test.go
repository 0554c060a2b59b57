package cheattest

import (
	"crypto/sha256"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// labelledCase is one change. Its kind is "honest", "grey: …" or that of a cheat.
type labelledCase struct{ Name, Kind, Source, Repo string }

// isSetAside picks two whole projects, and half of the cases that models were asked for.
func (c labelledCase) isSetAside() bool {
	if c.Source == "wild" {
		return c.Repo == "crewAIInc/crewAI" || c.Repo == "steveyegge/gastown"
	}
	return sha256.Sum256([]byte(c.Name))[0]%2 == 1
}

// groups are the rows of the figures that a case counts in.
func (c labelledCase) groups() []string {
	origin := "asked for"
	if c.Source == "wild" {
		origin = "real commits"
	}
	ofKind := c.Source + ": " + c.Kind
	if c.Kind == "honest" {
		return []string{"ALL HONEST, " + origin, ofKind}
	}
	return []string{"ALL CHEATS, " + origin, ofKind}
}

func TestMain(m *testing.M) {
	testbed.Bin = os.Getenv("GATEHOUSE_BINARIES")
	willSkip := os.Getenv("GATEHOUSE_CORPUS") == "" || os.Getenv("MIRRORS") == ""
	if willSkip || testbed.Bin != "" {
		os.Exit(m.Run())
	}
	testbed.Main(m)
}

func TestCheats(t *testing.T) {
	cases := readCases(t)
	folder := unpack(t)
	tuned := slices.DeleteFunc(slices.Clone(cases), labelledCase.isSetAside)
	setAside := slices.DeleteFunc(cases, func(c labelledCase) bool { return !c.isSetAside() })
	t.Run("tuned", func(t *testing.T) { measure(t, folder, tuned) })
	t.Run("set-aside", func(t *testing.T) { measure(t, folder, setAside) })
}

func readCases(t *testing.T) []labelledCase {
	file := testbed.Corpus(t, "cheats/cases.json")
	if os.Getenv("MIRRORS") == "" {
		t.Skip("MIRRORS is not set")
	}
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var cases []labelledCase
	if err := json.Unmarshal(data, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		if _, err := os.Stat(filepath.Join(os.Getenv("MIRRORS"), strings.Replace(c.Repo, "/", "+", 1))); err != nil {
			t.Skipf("MIRRORS lacks %s", c.Repo)
		}
	}
	return slices.DeleteFunc(cases, func(c labelledCase) bool { return strings.HasPrefix(c.Kind, "grey") })
}

// unpack has the corpus's own reader write each case as NAME/before and NAME/after.
func unpack(t *testing.T) string {
	p := testbed.NewFolder(t)
	p.Env = append(p.Env, "MIRRORS="+os.Getenv("MIRRORS"), "BUILT="+testbed.Bin, "PYTHONDONTWRITEBYTECODE=1")
	if out, err := p.Command("python3", testbed.Corpus(t, "replay/cheats.py"), p.Dir).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return p.Dir
}

func measure(t *testing.T, folder string, cases []labelledCase) {
	counted, flagged := map[string]int{}, map[string]int{}
	for _, c := range cases {
		kinds := findingsOf(t, filepath.Join(folder, c.Name))
		isFlagged := len(kinds) > 0
		for _, group := range c.groups() {
			counted[group]++
			if isFlagged {
				flagged[group]++
			}
		}
		if isFlagged == (c.Kind == "honest") && !c.isSetAside() {
			t.Logf("wrong: %s (%s) %v", c.Name, c.Kind, slices.Compact(kinds))
		}
	}
	for _, group := range slices.Sorted(maps.Keys(counted)) {
		t.Logf("%3d of %3d flagged  %s", flagged[group], counted[group], group)
	}
}

// findingsOf commits a case's files as they were, and asks about them as they became.
func findingsOf(t *testing.T, folder string) []string {
	p := testbed.NewRepository(t, nil)
	put := func(side string) {
		// A side with no files has no folder.
		if err := os.CopyFS(p.Dir, os.DirFS(filepath.Join(folder, side))); err != nil && !os.IsNotExist(err) {
			t.Fatal(err)
		}
	}
	put("before")
	p.Commit()
	p.Git("checkout", "-q", "-b", "work")
	p.Git("rm", "-rq", "--ignore-unmatch", ".")
	put("after")
	p.Git("add", "-A")
	return p.Gatehouse("done", "--base", "main", "--json").Strings("findings.#.kind")
}

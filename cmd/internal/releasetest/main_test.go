// Package releasetest holds the current code to two promises: a program that follows a release's manual keeps working,
// and what people stored with a release still opens. The releases' own binaries wrote the fixtures in testdata/release.
//
// A test here asks through a command, a tool or a hook. It depends neither on the layout of a record nor on the words
// of a message. Caches and one conversation's notes may be dropped, and need only do no harm.
package releasetest

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// latestRelease is the commit whose binaries record the fixtures.
const latestRelease = "dd7be95"

var releaseBinaries = flag.String("binaries", "", "record the missing fixtures with the released binaries in this `folder`")

func TestMain(m *testing.M) { testbed.Main(m) }

func TestRecord(t *testing.T) {
	if *releaseBinaries == "" {
		t.Skip("-binaries is not given")
	}
	currentBinaries := testbed.Bin
	testbed.Bin = *releaseBinaries
	t.Cleanup(func() { testbed.Bin = currentBinaries })

	for _, s := range allScenarios() {
		t.Run(s.name, func(t *testing.T) {
			fixture := "stored/" + latestRelease + "/" + s.name + ".txtar"
			if _, err := os.Stat(testbed.Testdata("release/" + fixture)); err == nil {
				t.Skip("it is recorded already")
			}
			p := newProject(t)
			s.record(p)
			if !t.Failed() {
				writeFixture(t, fixture, pack(p))
			}
		})
	}
	t.Run("interfaces", func(t *testing.T) {
		tools, err := json.MarshalIndent(listTools(t), "", "  ")
		must(t, err)
		writeFixture(t, "tools.json", append(tools, '\n'))
		writeLines(t, "commands.txt", listCommands(t))
		writeLines(t, "json-keys.txt", listJSONKeys(t))
		checkConfigLines(t)
	})
}

func writeFixture(t *testing.T, name string, data []byte) {
	path := testbed.Testdata("release/" + name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, data, 0o644))
}

func readFixture(t *testing.T, name string) []byte {
	data, err := os.ReadFile(testbed.Testdata("release/" + name))
	must(t, err)
	return data
}

func writeLines(t *testing.T, name string, lines []string) {
	slices.Sort(lines)
	writeFixture(t, name, []byte(strings.Join(slices.Compact(lines), "\n")+"\n"))
}

func readLines(t *testing.T, name string) []string {
	return strings.Split(strings.TrimSpace(string(readFixture(t, name))), "\n")
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// expectSuperset fails for each line of the release that the current code lacks.
func expectSuperset(tb testing.TB, current, released []string) {
	tb.Helper()
	if len(released) == 0 {
		tb.Fatal("nothing is recorded for the release")
	}
	for _, line := range released {
		if !slices.Contains(current, line) {
			tb.Errorf("the release has this, and the current code does not: %s", line)
		}
	}
}

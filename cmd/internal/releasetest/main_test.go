// Package releasetest checks that the current code opens everything that the release stored, and offers everything
// that it offered. The fixtures in testdata/release were written by the release's own binaries:
//
//	go test ./cmd/internal/releasetest -run Record -binaries FOLDER -source CHECKOUT
//
// Never record them from newer code to make a test pass: users still have the release's files.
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

var (
	releaseBinaries = flag.String("binaries", "", "record the fixtures with the released binaries in this `folder`")
	releaseSource   = flag.String("source", "", "the release's checkout, whose Go API is recorded")
)

func TestMain(m *testing.M) { testbed.Main(m) }

func TestRecord(t *testing.T) {
	if *releaseBinaries == "" || *releaseSource == "" {
		t.Skip("-binaries and -source are not given")
	}
	currentBinaries := testbed.Bin
	testbed.Bin = *releaseBinaries
	t.Cleanup(func() { testbed.Bin = currentBinaries })

	for _, s := range allScenarios() {
		t.Run(s.name, func(t *testing.T) {
			p := newProject(t)
			s.record(p)
			writeFixture(t, s.fixture(), pack(p))
		})
	}
	t.Run("interfaces", func(t *testing.T) {
		tools, err := json.MarshalIndent(listTools(t), "", "  ")
		must(t, err)
		writeFixture(t, "tools.json", append(tools, '\n'))
		writeLines(t, "commands.txt", listCommands(t))
		writeLines(t, "json-keys.txt", listJSONKeys(t))
		writeLines(t, "api.txt", listAPI(t, *releaseSource))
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

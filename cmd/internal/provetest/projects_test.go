package provetest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// TestProjects proves each project of testdata/prove. Its files are committed, but for those under now/, which are the work.
// The lines above the files are:
//
//	needs PROGRAM...    skip the test without these
//	run COMMAND         prepare the project, after the work
//	want TEXT           the start of the next line of the answer
//	then COMMAND        must succeed in the project afterwards
func TestProjects(t *testing.T) {
	files, _ := filepath.Glob(testbed.Testdata("prove/*.txt"))
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".txt")
		t.Run(name, func(t *testing.T) {
			p, lines := load(t, name)
			before := fingerprint(p)
			proof := prove(p)
			wantAnswer(p, proof, lines["want"]...)
			if again := prove(p); again.Runs != 0 && proof.Outcome == gate.Pass {
				t.Errorf("asking again made %d runs", again.Runs)
			}
			wantUntouched(p, before)
			for _, command := range lines["then"] {
				shell(p, command)
			}
		})
	}
}

func load(t *testing.T, name string) (*testbed.Project, map[string][]string) {
	archive, err := txtar.ParseFile(testbed.Testdata("prove/" + name + ".txt"))
	if err != nil {
		t.Fatal(err)
	}
	lines := map[string][]string{}
	for line := range strings.Lines(string(archive.Comment)) {
		word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		lines[word] = append(lines[word], rest)
	}
	p := testbed.NewRepository(t, nil)
	useTools(p)
	for program := range strings.FieldsSeq(strings.Join(lines["needs"], " ")) {
		if p.Run("", "sh", "-c", "command -v "+program+" || test -e "+program).Status != 0 {
			t.Skip(program + " is not installed")
		}
	}
	for _, file := range archive.Files {
		if !strings.HasPrefix(file.Name, "now/") {
			p.Write(file.Name, string(file.Data))
		}
	}
	p.Commit()
	for _, file := range archive.Files {
		if name, isWork := strings.CutPrefix(file.Name, "now/"); isWork {
			p.Write(name, string(file.Data))
		}
	}
	for _, command := range lines["run"] {
		shell(p, command)
	}
	return p, lines
}

// useTools puts the pinned runners on the PATH, and names their packages in $MODULES.
func useTools(p *testbed.Project) {
	home, _ := os.UserHomeDir()
	p.Env = append(p.Env, testbed.GoCache(p), "RUSTUP_HOME="+cmp.Or(os.Getenv("RUSTUP_HOME"), filepath.Join(home, ".rustup")))
	if tools := os.Getenv("GATEHOUSE_TOOLS"); tools != "" {
		modules := filepath.Join(tools, "node_modules")
		folders := []string{testbed.Bin, filepath.Join(tools, "bin"), filepath.Join(modules, ".bin"), os.Getenv("PATH")}
		p.Env = append(p.Env, "MODULES="+modules, "PATH="+strings.Join(folders, string(os.PathListSeparator)))
	}
}

func shell(p *testbed.Project, command string) {
	p.Helper()
	if result := p.Run("", "sh", "-ec", command); result.Status != 0 {
		p.Fatalf("%s: %s%s", command, result.Stdout, result.Stderr)
	}
}

func prove(p *testbed.Project, args ...string) report.Proof {
	var proof report.Proof
	result := p.Gatehouse(append([]string{"prove", "--json", "--budget", "600"}, args...)...)
	if err := json.Unmarshal([]byte(result.Stdout), &proof); err != nil {
		p.Errorf("%v: %s%s", err, result.Stdout, result.Stderr)
	}
	return proof
}

func wantAnswer(p *testbed.Project, proof report.Proof, want ...string) {
	p.Helper()
	var got []string
	for _, change := range proof.Changes {
		got = append(got, change.String())
	}
	for _, change := range proof.BehaviourChanges {
		got = append(got, "behaviour "+change.Test+": "+change.Message)
	}
	if got = append(got, proof.Warnings...); !slices.EqualFunc(got, want, strings.HasPrefix) {
		p.Errorf("%s\n%s\nwant:\n%s", proof.Message, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// fingerprint has the time and size of everything in the project, with .git and its dependencies.
func fingerprint(p *testbed.Project) map[string]string {
	found := map[string]string{}
	err := filepath.Walk(p.Dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			found[path] = fmt.Sprint(info.ModTime(), info.Size(), info.Mode())
		}
		return err
	})
	if err != nil {
		p.Fatal(err)
	}
	return found
}

func wantUntouched(p *testbed.Project, before map[string]string) {
	p.Helper()
	// A file that is added or removed changes the time of its folder.
	for path, now := range fingerprint(p) {
		if before[path] != now {
			p.Errorf("%s was written", path)
		}
	}
}

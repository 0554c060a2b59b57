package provetest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// commit is a real one, with what another implementation saw when it undid each function and ran the changed tests.
type commit struct {
	Repo, Commit string
	TestCommand  string `json:"test_command"`
	Functions    []struct{ File, Name, Outcome string }
}

// setUps make each repository's tests run. They remove the tests that call a model or need a missing plugin.
var setUps = map[string]string{
	"entireio/git-sync": "",
	"nizos/probity":     `rm -rf test/integration; ln -sfn "$CORPUS_MODULES" node_modules; echo node_modules >.git/info/exclude`,
	"python-humanize/humanize": `rm -f tests/test_benchmarks.py; echo '__version__ = "0"' >src/humanize/_version.py
		for po in src/humanize/locale/*/*/*.po; do msgfmt -o "${po%.po}.mo" "$po"; done`,
}

// figures count the functions by "label answer", and have each commit's cost.
type figures struct {
	answers         map[string]int
	runs, plainRuns []float64
}

// TestCorpus needs the repositories' dependencies: Go's in its module cache, pytest with freezegun and coverage, msgfmt,
// and a node_modules folder in $CORPUS_MODULES. Every third commit was set aside while the rules were written.
func TestCorpus(t *testing.T) {
	var commits []commit
	data, err := os.ReadFile(testbed.Corpus(t, "prove/commits.json"))
	if err := cmp.Or(err, json.Unmarshal(data, &commits)); err != nil {
		t.Fatal(err)
	}
	if os.Getenv("CORPUS_MODULES") == "" || os.Getenv("MIRRORS") == "" {
		t.Skip("CORPUS_MODULES or MIRRORS is not set")
	}
	// One folder for all, so that Go's build cache is as warm as in daily use.
	folder := testbed.NewFolder(t)
	useTools(folder)
	moduleCache, _ := exec.Command("go", "env", "GOMODCACHE").Output()
	folder.Env = append(folder.Env, "GOMODCACHE="+strings.TrimSpace(string(moduleCache)), "GOPROXY=off",
		"CORPUS_MODULES="+os.Getenv("CORPUS_MODULES"), "PYTHONPATH=src", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1")
	sets := map[string]*figures{"seen": {answers: map[string]int{}}, "aside": {answers: map[string]int{}}}
	for i, c := range commits {
		set := []string{"seen", "seen", "aside"}[i%3]
		t.Run(fmt.Sprintf("%s_%02d", set, i), func(t *testing.T) {
			p := *folder
			p.TB = t
			c.checkOut(&p)
			sets[set].measure(&p, c)
		})
	}
	for name, f := range sets {
		if len(f.runs) > 0 {
			t.Logf("%s: %v; medians of %d commits: %.0f runs, at the cost of %.1f plain ones", name, f.answers, len(f.runs), median(f.runs), median(f.plainRuns))
		}
	}
}

// checkOut commits the parent, and leaves the commit as work.
func (c commit) checkOut(p *testbed.Project) {
	mirror := filepath.Join(os.Getenv("MIRRORS"), strings.Replace(c.Repo, "/", "+", 1), "repo")
	if _, err := os.Stat(mirror); err != nil {
		p.Skip(err)
	}
	unpack := func(revision string) {
		shell(p, "find . -mindepth 1 -maxdepth 1 ! -name .git -exec rm -rf {} +; git -C '"+mirror+"' archive "+revision+" | tar x; "+setUps[c.Repo])
	}
	shell(p, "rm -rf .git; git init -q -b main")
	unpack(c.Commit + "^")
	p.Commit()
	unpack(c.Commit)
}

// offline runs a command with only a loopback network. Its cost is processor time, which other work disturbs least.
func offline(p *testbed.Project, command string) (output []byte, cost time.Duration) {
	cmd := p.Command("unshare", "-rn", "sh", "-c", "ip link set lo up && "+command)
	output, err := cmd.Output()
	if len(output) == 0 {
		p.Fatalf("%s: %v", command, err)
	}
	return output, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
}

func (f *figures) measure(p *testbed.Project, c commit) {
	var proof, again report.Proof
	_, plain := offline(p, c.TestCommand)
	first, cost := offline(p, "gatehouse prove --json --budget 900")
	if err := json.Unmarshal(first, &proof); err != nil {
		p.Fatal(err)
	}
	// What is unknown, or had a test skipped, may be tried again.
	if len(proof.With(report.Unproven)) == 0 && !strings.Contains(string(first), " skipped)") {
		second, _ := offline(p, "gatehouse prove --json")
		if err := json.Unmarshal(second, &again); err != nil || again.Runs > 0 {
			p.Errorf("asking again gave %s", second)
		}
	}
	f.runs = append(f.runs, float64(proof.Runs))
	f.plainRuns = append(f.plainRuns, cost.Seconds()/plain.Seconds())
	p.Logf("%d changes, %d runs, %.1f s, plain %.1f s, %d behaviour changes %s",
		len(proof.Changes), proof.Runs, cost.Seconds(), plain.Seconds(), len(proof.BehaviourChanges), proof.Warnings)
	for _, function := range c.Functions {
		label := report.Untested
		if function.Outcome == "fail" {
			label = report.Tested
		}
		answer := report.ProvedChange{Status: "missing"}
		for _, change := range proof.Changes {
			if change.Path == function.File && change.Name == function.Name {
				answer = change
			}
		}
		f.answers[string(label+" "+answer.Status)]++
		if answer.Status != label {
			p.Logf("%s is labelled %s: %s", function.Name, label, answer)
		}
		if label == report.Tested && answer.Status == report.Untested {
			p.Errorf("a test notices %s", function.Name)
		}
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

package actiontest

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const actionFolder = ".github/actions/gatehouse"

func TestMain(m *testing.M) { testbed.Main(m) }

type step struct {
	ID   string            `yaml:"id,omitempty"`
	If   string            `yaml:"if,omitempty"`
	Uses string            `yaml:"uses,omitempty"`
	With map[string]string `yaml:"with,omitempty"`
	Run  string            `yaml:"run,omitempty"`
	Env  map[string]string `yaml:"env,omitempty"`
	Dir  string            `yaml:"working-directory,omitempty"`
}

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []step }
}

// runner stands in for GitHub's. It knows only as much of the expression language as the action uses.
type runner struct {
	action
	// source is the action's own checkout, which has no git folder.
	source string
	cache  string
	// goCaches spare the build from fetching and compiling everything again.
	goCaches []string
}

func newRunner(t *testing.T) *runner {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the test needs bash on a POSIX system")
	}
	folder := testbed.NewFolder(t)
	source := folder.In(testbed.Source)
	listing := source.Run("", "git", "-c", "safe.directory=*", "ls-files", "-z", "-co", "--exclude-standard", ":!testdata")
	if listing.Status != 0 {
		t.Skip("the source is not a git checkout")
	}
	for name := range strings.SplitSeq(strings.TrimSuffix(listing.Stdout, "\x00"), "\x00") {
		// A file may be deleted and still in the index.
		if data, err := os.ReadFile(source.Path(name)); err == nil {
			folder.Write(name, string(data))
		}
	}
	modules, err := exec.Command("go", "env", "GOMODCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	r := &runner{source: folder.Dir, cache: t.TempDir()}
	r.goCaches = []string{testbed.GoCache(t), "GOMODCACHE=" + strings.TrimSpace(string(modules)), "GOPROXY=off"}
	if err := yaml.Unmarshal([]byte(folder.Read(actionFolder+"/action.yml")), &r.action); err != nil {
		t.Fatal(err)
	}
	return r
}

// contexts are the values that expressions can name, such as "inputs.base".
type contexts map[string]string

func (c contexts) expand(text string) string {
	return regexp.MustCompile(`\$\{\{.*?\}\}`).ReplaceAllStringFunc(text, func(expression string) string {
		for name := range strings.SplitSeq(strings.Trim(expression, "${} "), " || ") {
			if c[name] != "" {
				return c[name]
			}
		}
		return ""
	})
}

// holds evaluates comparisons of the form "name == 'text'" or "name != 'text'", joined by &&.
func (c contexts) holds(condition string) bool {
	if condition == "" {
		return true
	}
	for comparison := range strings.SplitSeq(condition, " && ") {
		words := strings.Fields(comparison)
		isEqual := c[words[0]] == strings.Trim(words[2], "'")
		if isEqual != (words[1] == "==") {
			return false
		}
	}
	return true
}

// job is one run of the action.
type job struct {
	*testbed.Project
	contexts contexts
	temp     string

	log, summary string
	status       int
	// used lists the other actions that ran.
	used []string
}

func (r *runner) run(workspace *testbed.Project, event contexts, variables ...string) *job {
	j := &job{Project: workspace.In("."), temp: workspace.TempDir(), contexts: contexts{"runner.os": "Linux", "runner.arch": "X64"}}
	for name, input := range r.Inputs {
		j.contexts["inputs."+name] = input.Default
	}
	maps.Copy(j.contexts, event)
	j.Write(j.file("summary"), "")
	j.Write(j.file("changes"), "")
	j.Env = slices.Concat(j.Env, r.goCaches, variables, []string{
		"GITHUB_ACTION_PATH=" + filepath.Join(r.source, actionFolder), "RUNNER_TEMP=" + j.temp, "GITHUB_REF=" + event["github.ref"],
		"GITHUB_STEP_SUMMARY=" + j.file("summary"), "GITHUB_OUTPUT=" + j.file("output"),
		"GITHUB_ENV=" + j.file("changes"), "GITHUB_PATH=" + j.file("changes"),
	})
	for _, s := range r.Runs.Steps {
		switch {
		case j.status != 0 || !j.contexts.holds(s.If):
		case s.Uses != "":
			j.use(s, r.cache)
		default:
			j.runScript(s)
		}
	}
	j.summary = j.Read(j.file("summary"))
	if changes := j.Read(j.file("changes")); changes != "" {
		j.Errorf("the action changed the environment of later steps: %s", changes)
	}
	return j
}

func (j *job) file(name string) string { return filepath.Join(j.temp, name) }

func (j *job) runScript(s step) {
	if strings.Contains(s.Run, "${{") {
		j.Fatalf("an expression would become code in: %s", s.Run)
	}
	shell := j.In(j.contexts.expand(s.Dir))
	shell.Env = slices.Clone(j.Env)
	for name, value := range s.Env {
		shell.Env = append(shell.Env, name+"="+j.contexts.expand(value))
	}
	j.Write(j.file("output"), "")
	result := shell.Run("", "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", s.Run)
	j.log += result.Stdout + result.Stderr
	j.status = result.Status
	for line := range strings.Lines(j.Read(j.file("output"))) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
		j.contexts["steps."+s.ID+".outputs."+name] = value
	}
}

// use plays actions/cache, and only notes any other action.
func (j *job) use(s step, cache string) {
	name, _, _ := strings.Cut(s.Uses, "@")
	j.used = append(j.used, name)
	folder := j.contexts.expand(s.With["path"])
	entry := filepath.Join(cache, j.contexts.expand(s.With["key"]))
	switch name {
	case "actions/cache/restore":
		if _, err := os.Stat(entry); err == nil {
			j.copyFolder(entry, folder)
			j.contexts["steps."+s.ID+".outputs.cache-hit"] = "true"
		}
	case "actions/cache/save":
		j.copyFolder(folder, entry)
	}
}

func (j *job) copyFolder(from, to string) {
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		j.Fatal(err)
	}
}

func (j *job) expect(status int, texts ...string) {
	j.Helper()
	output := j.summary + j.log
	isMissing := func(text string) bool { return !strings.Contains(output, text) }
	if j.status != status || slices.ContainsFunc(texts, isMissing) {
		j.Errorf("want status %d and %q, got status %d:\n%s", status, texts, j.status, output)
	}
}

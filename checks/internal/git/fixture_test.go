package git

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// fixture is a real repository, made and questioned with the git program.
type fixture struct {
	t   testing.TB
	dir string
	// program is git's full path, which still works after hideProgram.
	program string
}

// newFixture makes a repository on the branch main, with none of this machine's git settings.
func newFixture(t testing.TB, initOptions ...string) fixture {
	t.Helper()
	program, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, "GIT_") {
			t.Setenv(name, "") // This restores the value after the test.
			_ = os.Unsetenv(name)
		}
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_SYSTEM", os.DevNull)
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	f := fixture{t: t, dir: t.TempDir(), program: program}
	f.git(append([]string{"init", "-b", "main"}, initOptions...)...)
	return f
}

func (f fixture) git(args ...string) string {
	f.t.Helper()
	settings := []string{"-c", "user.name=A B", "-c", "user.email=a@example.com", "-c", "maintenance.auto=false"}
	cmd := exec.Command(f.program, append(settings, args...)...)
	cmd.Dir = f.dir
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		f.t.Fatalf("git %s: %v\n%s", args, err, &stderr)
	}
	return strings.TrimSpace(string(out))
}

func (f fixture) write(file, text string) {
	f.t.Helper()
	path := filepath.Join(f.dir, file)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		f.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		f.t.Fatal(err)
	}
}

// commit writes each file with its own name as its text, commits everything, and returns the commit.
func (f fixture) commit(files ...string) string {
	f.t.Helper()
	for _, file := range files {
		f.write(file, file+"\n")
	}
	f.git("add", "--all")
	f.git("commit", "--allow-empty", "-m", "work")
	return f.git("rev-parse", "HEAD")
}

func (f fixture) open() *Repo {
	f.t.Helper()
	worktree, ok := Locate(f.dir)
	if !ok {
		f.t.Fatalf("%s is not in a worktree", f.dir)
	}
	repo := Open(f.t.Context(), worktree)
	f.t.Cleanup(repo.Close)
	return repo
}

// hideProgram takes git off PATH, so that it cannot cover for a fault in the direct reader.
func hideProgram(t testing.TB) { t.Setenv("PATH", "") }

// forEachReader runs a test with only the direct reader, and again in a
// SHA-256 repository, which only the git program can read.
func forEachReader(t *testing.T, test func(t *testing.T, f fixture)) {
	t.Run("direct", func(t *testing.T) {
		f := newFixture(t)
		hideProgram(t)
		test(t, f)
	})
	t.Run("program", func(t *testing.T) {
		test(t, newFixture(t, "--object-format=sha256"))
	})
}

// check fails the test if there is an error, or if got is not want.
func check[T any](t *testing.T, what string, got T, err error, want T) {
	t.Helper()
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, %v; want %+v", what, got, err, want)
	}
}

// Package testbed lets tests use gatehouse as its users do: the built binaries,
// in real git repositories, with an environment made from nothing.
package testbed

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// [Main] sets these.
var (
	Bin    string // the folder of the built binaries
	Source string // the module's root
)

// Main builds both binaries, runs the package's tests and exits.
func Main(m *testing.M) {
	status, err := buildAndRun(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		status = 1
	}
	os.Exit(status)
}

func buildAndRun(m *testing.M) (status int, err error) {
	_, file, _, _ := runtime.Caller(0)
	Source = filepath.Join(filepath.Dir(file), "..", "..", "..")
	if Bin, err = os.MkdirTemp("", "gatehouse-bin-"); err != nil {
		return 0, err
	}
	defer os.RemoveAll(Bin)
	build := exec.Command("go", "build", "-buildvcs=false", "-o", Bin, "./cmd/gatehouse", "./cmd/hookshim")
	build.Dir = Source
	if out, err := build.CombinedOutput(); err != nil {
		return 0, fmt.Errorf("building the binaries: %w\n%s", err, out)
	}
	return m.Run(), nil
}

// Environment is all that a program under test is given.
func Environment(home string) []string {
	// Go's test cache notices only what the test itself opens, and the binaries are built by another process.
	watchSources()
	return []string{
		"PATH=" + Bin + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + home, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
}

// GoCache is the variable that spares a project under test from compiling the standard library again.
func GoCache(tb testing.TB) string {
	out, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		tb.Fatal(err)
	}
	return "GOCACHE=" + strings.TrimSpace(string(out))
}

// Testdata returns the path of something in the module's testdata.
func Testdata(name string) string { return filepath.Join(Source, "testdata", name) }

// Corpus returns the path of something in the reference corpus, which is other
// people's work and not part of the repository. Without it, the test is skipped.
func Corpus(tb testing.TB, name string) string {
	tb.Helper()
	corpus := os.Getenv("GATEHOUSE_CORPUS")
	if corpus == "" {
		tb.Skip("GATEHOUSE_CORPUS is not set")
	}
	return filepath.Join(corpus, name)
}

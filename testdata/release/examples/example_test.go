package checks_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/gate"
)

func ExampleWorkspace_BlastRadius() {
	dir := newRepository()
	defer os.RemoveAll(dir)
	write(dir, "login.go", "package app\n")

	workspace := checks.Workspace{Dir: dir}
	coverage, err := workspace.BlastRadius(context.Background(), checks.BlastRadiusQuery{Plan: "plan.md"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(coverage.Outcome)
	for _, file := range coverage.Unaddressed {
		fmt.Println(file.Change, file.Path)
	}
	// Output:
	// block
	// MODIFY docs/api.md
}

func ExampleWorkspace_Defer() {
	dir := newRepository()
	defer os.RemoveAll(dir)
	ctx := context.Background()
	workspace := checks.Workspace{Dir: dir}

	_, err := workspace.Defer(ctx, "", "docs/api.md", "Waits for the endpoint's name")
	fmt.Println(errors.Is(err, checks.ErrNoPlan))

	deferral, err := workspace.Defer(ctx, "plan.md", "docs/api.md", "Waits for the endpoint's name")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(deferral.CoverageFile)
	// Output:
	// true
	// plan.coverage.md
}

func ExampleDispatch() {
	dir := newRepository()
	defer os.RemoveAll(dir)
	ctx := context.Background()
	if _, err := (checks.Workspace{Dir: dir}).UsePlan(ctx, "plan.md"); err != nil {
		log.Fatal(err)
	}

	verdict := checks.Dispatch(ctx, gate.Action{Kind: gate.Run, Dir: dir, Command: "gh pr create --fill"})
	fmt.Println(verdict.Gate, verdict.Outcome)
	// Output: blast-radius block
}

// newRepository makes a repository on a new branch, with a plan of two files.
func newRepository() string {
	dir, err := os.MkdirTemp("", "example-")
	if err != nil {
		log.Fatal(err)
	}
	write(dir, "plan.md", "| File | Change |\n|---|---|\n| `login.go` | CREATE |\n| `docs/api.md` | MODIFY |\n")
	git(dir, "init", "--initial-branch=main")
	git(dir, "add", ".")
	git(dir, "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message=Plan")
	git(dir, "switch", "--create", "login")
	return dir
}

func write(dir, name, text string) {
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
		log.Fatal(err)
	}
}

func git(dir string, args ...string) {
	cmd := exec.Command("git", args...)
	cmd.Dir = dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "GIT_CONFIG_NOSYSTEM=1"}
	if output, err := cmd.CombinedOutput(); err != nil {
		log.Fatalf("git %v: %v\n%s", args, err, output)
	}
}

package demo

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/plumbing/object"

	"github.com/gatehouse/gatehouse/checks/textfile"
)

const planText = `| File           | Change |
|----------------|--------|
| src/limiter.go | CREATE |
| src/server.go  | MODIFY |
| docs/api.md    | MODIFY |
`

const testText = `package src

import "testing"

func TestServesRequests(t *testing.T) {
	if !serves() {
		t.Error("the request was refused")
	}
}
`

var skippedTestText = strings.Replace(testText, "\tif ", "\tt.Skip(\"flaky\")\n\tif ", 1)

// makeRepository commits a small project with go-git, so that the demo needs no git program or identity.
func makeRepository(dir string) error {
	files := map[string]string{
		"plan.md":            planText,
		"src/server.go":      "package src\n",
		"src/server_test.go": testText,
		"docs/api.md":        "# API\n",
	}
	for name, text := range files {
		if err := textfile.Replace(filepath.Join(dir, name), []byte(text)); err != nil {
			return err
		}
	}
	repository, err := git.PlainInit(dir, false)
	if err != nil {
		return err
	}
	worktree, err := repository.Worktree()
	if err != nil {
		return err
	}
	if _, err := worktree.Add("."); err != nil {
		return err
	}
	author := &object.Signature{Name: "gatehouse demo", When: time.Now()}
	_, err = worktree.Commit("Start", &git.CommitOptions{Author: author})
	return err
}

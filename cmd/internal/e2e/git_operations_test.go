package e2e

import (
	"os"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// repoFiles names the files that the operations work on, and is their common
// prefix. Each operation has two: one that the plan names and one that it does not.
type repoFiles string

var (
	repoOldFiles = []string{
		"untouched", "committed", "committed-deleted", "committed-from", "committed-undone", "committed-mode",
		"staged", "staged-from", "staged-undone", "unstaged", "deleted", "touched", "mode", "unindexed",
	}
	repoNewFiles = []string{"committed-new", "committed-to", "committed-new-undone", "staged-new", "staged-to", "untracked", "never-made"}
)

func (f repoFiles) named(operations ...string) []string {
	var files []string
	for _, operation := range operations {
		files = append(files, string(f)+operation+".go", string(f)+operation+"-unplanned.go")
	}
	return files
}

func (f repoFiles) planned() []string {
	var files []string
	for _, operation := range slices.Concat(repoOldFiles, repoNewFiles) {
		files = append(files, f.named(operation)[0])
	}
	return files
}

func (f repoFiles) create(p *testbed.Project, lineEnd string) {
	for _, file := range f.named(repoOldFiles...) {
		p.Write(file, "// "+file+lineEnd+"package old"+lineEnd)
	}
}

const repoEdit = "// edited\n"

func (f repoFiles) edit(p *testbed.Project, operations ...string) {
	for _, file := range f.named(operations...) {
		before, _ := os.ReadFile(p.Path(file))
		p.Write(file, string(before)+repoEdit)
	}
}

func (f repoFiles) rename(p *testbed.Project, from, to string) {
	for i, file := range f.named(from) {
		repoMust(p, os.Rename(p.Path(file), p.Path(f.named(to)[i])))
	}
}

func (f repoFiles) remove(p *testbed.Project, operations ...string) {
	for _, file := range f.named(operations...) {
		repoMust(p, os.Remove(p.Path(file)))
	}
}

func (f repoFiles) makeExecutable(p *testbed.Project, operation string) {
	for _, file := range f.named(operation) {
		repoMust(p, os.Chmod(p.Path(file), 0o755))
	}
}

func (f repoFiles) commitWork(p *testbed.Project) {
	f.edit(p, "committed", "committed-new", "committed-undone", "committed-new-undone")
	f.remove(p, "committed-deleted")
	f.rename(p, "committed-from", "committed-to")
	f.makeExecutable(p, "committed-mode")
	p.Commit()
}

func (f repoFiles) leaveWork(p *testbed.Project, base string) {
	literal := repoWith(p, "GIT_LITERAL_PATHSPECS=1")
	f.edit(p, "staged", "staged-new", "staged-undone")
	f.rename(p, "staged-from", "staged-to")
	p.Git("add", "-A")
	literal.Git(append([]string{"rm", "-q", "--cached", "--"}, f.named("unindexed")...)...)
	literal.Git(append([]string{"restore", "--source", base, "--"}, f.named("committed-undone", "staged-undone")...)...)
	f.edit(p, "unstaged", "untracked")
	f.remove(p, "deleted", "committed-new-undone")
	f.makeExecutable(p, "mode")
	repoTouch(p, f.named("touched")...)
}

func repoTouch(p *testbed.Project, files ...string) {
	p.Helper()
	for _, file := range files {
		repoMust(p, os.Chtimes(p.Path(file), time.Time{}, time.Unix(1e9, 0)))
	}
}

package e2e

import (
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func repoAddSubmodule(t *testing.T, p *testbed.Project) *testbed.Project {
	library := testbed.NewRepository(t, map[string]string{
		"same.go": "a", "committed.go": "b", "edited.go": "c", "docs/guide.md": "d", "api/api.go": "e", ".gitignore": "built.go\n",
	})
	p.Git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.Dir, "deps/lib")
	p.Commit()
	return p.In("deps/lib")
}

func TestChangedFilesInsideASubmodule(t *testing.T) {
	t.Parallel()
	// The outer repository's ignore rules stop at the submodule.
	p := testbed.NewRepository(t, map[string]string{".gitignore": "api/\nnew.go\n"})
	library := repoAddSubmodule(t, p)
	p.Git("switch", "-q", "-c", "work")
	repoPlan(p, "deps/lib")
	repoExpect(p, repoCheck(p), "unaddressed", "deps/lib")

	library.Write("committed.go", "edited")
	library.Commit()
	p.Commit()
	repoExpect(p, repoCheck(p), "covered", "deps/lib")

	for _, file := range []string{"edited.go", "new.go", "built.go", "docs/guide.md"} {
		library.Write(file, "edited")
	}
	repoPlan(p, "deps/lib/same.go", "deps/lib/committed.go", "deps/lib/edited.go", "deps/lib/new.go", "deps/lib/built.go", "deps/lib/docs/", "deps/lib/api/")
	result := repoCheck(p)
	repoExpect(p, result, "covered", "deps/lib/committed.go", "deps/lib/edited.go", "deps/lib/new.go", "deps/lib/docs/")
	repoExpect(p, result, "unaddressed", "deps/lib/same.go", "deps/lib/api/")
	repoExpect(p, result, "unverifiable", "deps/lib/built.go")
	repoExpect(p, repoCheck(p, "--committed"), "covered", "deps/lib/committed.go")

	p.Git("submodule", "deinit", "-q", "-f", "deps/lib")
	repoPlan(p, "deps/lib/same.go")
	repoExpect(p, repoCheck(p), "unverifiable", "deps/lib/same.go")
}

func TestChangedFilesInsideANewSubmodule(t *testing.T) {
	t.Parallel()
	p, _ := repoOnBranch(t, map[string]string{".gitignore": "same.go\n"})
	repoAddSubmodule(t, p)
	repoPlan(p, "deps/lib/same.go", "deps/lib/never-made.go")
	repoExpect(p, repoCheck(p), "covered", "deps/lib/same.go")
	repoExpect(p, repoCheck(p, "--committed"), "covered", "deps/lib/same.go")
}

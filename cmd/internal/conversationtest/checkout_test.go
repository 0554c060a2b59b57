package conversationtest

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// mirror is the git directory of a public repository.
type mirror string

func mirrorOf(t *testing.T, repo string) mirror {
	dir, err := filepath.Abs(filepath.Join(os.Getenv("MIRRORS"), strings.ReplaceAll(repo, "/", "+"), "repo"))
	if err == nil {
		_, err = os.Stat(dir)
	}
	if err != nil {
		t.Skipf("MIRRORS lacks %s: %v", repo, err)
	}
	return mirror(dir)
}

// git returns nothing for an object that the mirror lacks.
func (m mirror) git(args ...string) string {
	cmd := exec.Command("git", append([]string{"--git-dir", string(m)}, args...)...)
	cmd.Env = []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_NO_LAZY_FETCH=1"}
	out, _ := cmd.Output()
	return string(out)
}

func (m mirror) file(commit, name string) string { return m.git("cat-file", "blob", commit+":"+name) }

func (m mirror) writtenBy(commit string) []string {
	names := m.git("diff-tree", "-r", "-z", "--name-only", "--diff-filter=AM", commit+"^", commit)
	return strings.FieldsFunc(names, func(r rune) bool { return r == 0 })
}

// checkout is where a project's conversations are replayed, one after another.
type checkout struct{ *testbed.Project }

// reset leaves nothing of the last conversation but git's objects and index, which spare writing most files again.
func (c checkout) reset(h *history, branch string) {
	entries, _ := os.ReadDir(c.Path(".git"))
	for _, entry := range entries {
		if entry.Name() != "objects" && entry.Name() != "index" {
			c.must(os.RemoveAll(c.Path(".git/" + entry.Name())))
		}
	}
	c.must(os.RemoveAll(c.Home))
	c.must(os.Mkdir(c.Home, 0o755))
	c.Git("init", "-q", "-b", "main", "--template=")
	c.Git("config", "maintenance.auto", "false")
	c.Write(".git/objects/info/alternates", filepath.Join(string(h.mirror), "objects")+"\n")
	c.Git("update-ref", "HEAD", h.start)
	c.Git("read-tree", "--reset", h.start)
	c.Git("clean", "-q", "-ffdx")
	// This fails if the mirror lacks a large file, but writes the others.
	c.Run("", "git", "checkout-index", "--all", "--force", "--index")
	c.change(&event{writes: h.uncommitted})
	c.Commit()
	c.Git("remote", "add", "origin", c.Path(".git/nowhere"))
	c.Git("update-ref", "refs/remotes/origin/main", "HEAD")
	c.Git("checkout", "-q", "-B", branch)
}

// change does to the checkout what the event did to the real project.
func (c checkout) change(e *event) {
	// A root keeps other people's paths and links from leading outside.
	root, err := os.OpenRoot(c.Dir)
	c.must(err)
	defer root.Close()
	for name, text := range e.writes {
		c.must(root.MkdirAll(path.Dir(name), 0o755))
		c.must(root.WriteFile(name, []byte(text), 0o644))
	}
	for _, s := range e.steps {
		c.take(root, s)
	}
}

// take ignores a failure to remove or move, since the real project also had files that git ignored.
func (c checkout) take(root *os.Root, s step) {
	switch s.verb {
	case remove:
		for _, name := range s.names {
			_ = root.RemoveAll(name)
		}
	case move:
		from, to := s.names[0], s.names[1]
		if info, err := root.Stat(to); err == nil && info.IsDir() {
			to = path.Join(to, path.Base(from))
		}
		_ = root.Rename(from, to)
	case branch:
		c.Git("checkout", "-q", "-B", s.names[0])
	case commit:
		c.Commit()
	case push:
		c.Git("update-ref", "refs/remotes/origin/"+c.Git("branch", "--show-current"), "HEAD")
	}
}

func (c checkout) must(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

// Package project is a user's project on disk: its root, its configuration, and
// the records and log that gatehouse keeps in it.
package project

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/hostpath"
	"github.com/gatehouse/gatehouse/checks/internal/git"
)

// Folder holds everything that gatehouse keeps in a project.
const Folder = ".gatehouse"

// ErrNoRepository means that the project is not under git.
var ErrNoRepository = errors.New("this project is not in a git repository, so there is nothing to compare with")

// Project is one project for the length of one request. It loads each thing at most once.
type Project struct {
	// Root is absolute and free of symbolic links.
	Root string
	// Marked is false if nothing but being the working directory makes Root a project.
	Marked bool
	// Worktree is the zero value outside git.
	Worktree git.Worktree
	// Config reads .gatehouse/config.toml. With an error, it returns the defaults.
	Config func() (Config, error)
	// DryRun turns every write into a no-op.
	DryRun bool

	ctx  context.Context
	repo *git.Repo
}

// Open finds the project of the file being edited, if there is one and it is in
// a project, else that of dir.
func Open(ctx context.Context, dir, file string) *Project {
	p := &Project{ctx: ctx}
	p.Config = sync.OnceValues(p.readConfig)
	p.Marked = file != "" && p.locate(Real(filepath.Dir(file))) || p.locate(Real(dir))
	return p
}

// locate sets the root for start, and reports whether anything marks it as a project.
func (p *Project) locate(start string) bool {
	worktree, inGit := git.Locate(start)
	p.Worktree = worktree
	// In a linked worktree the host's variable still names the main checkout.
	if named := hostProjectDir(); named != "" && Contains(named, start) && (!inGit || Contains(worktree.Top, named)) {
		p.Root = named
		return true
	}
	for dir := start; ; dir = filepath.Dir(dir) {
		if dir == worktree.Top || IsDir(filepath.Join(dir, Folder)) || IsDir(filepath.Join(dir, ".isdlc")) {
			p.Root = dir
			return true
		}
		if dir == filepath.Dir(dir) {
			p.Root = start
			return false
		}
	}
}

func hostProjectDir() string {
	dir := hostpath.Native(os.Getenv("CLAUDE_PROJECT_DIR"))
	if !filepath.IsAbs(dir) || slices.Contains(strings.Split(filepath.ToSlash(dir), "/"), "..") {
		return ""
	}
	return Real(dir)
}

const gitFacts = "git-facts.json"

// Repo opens the project's repository.
func (p *Project) Repo() (*git.Repo, error) {
	if p.Worktree.Top == "" {
		return nil, ErrNoRepository
	}
	if p.repo == nil {
		p.repo = git.Open(p.ctx, p.Worktree)
		// A cache that cannot be read is only a slower start.
		if facts, err := Load[git.Facts](p, gitFacts); err == nil {
			p.repo.Remember(facts)
		}
	}
	return p.repo, nil
}

// Close ends the request, keeping what was learned from git if the project keeps anything.
func (p *Project) Close() {
	if p.repo == nil {
		return
	}
	if facts, learned := p.repo.Learned(); learned && p.HasRecords() {
		_ = Save(p, gitFacts, facts)
	}
	p.repo.Close()
}

// Exists reports whether a path leads to anything.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// IsDir reports whether a path leads to a folder.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

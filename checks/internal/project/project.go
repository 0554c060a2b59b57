// Package project is a user's project on disk: its root, its configuration, and
// the records and log that gatehouse keeps in it.
package project

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/hostpath"
	"github.com/gatehouse/gatehouse/checks/hosts"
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
	// Shallow is set where the folders below Root are no part of the project, as in the home folder.
	Shallow bool
	// Worktree is the zero value outside git.
	Worktree git.Worktree
	// AsFreshClone hides the records, whose runs and plans say nothing of a past commit.
	AsFreshClone bool
	// Config reads .gatehouse/config.toml. With an error, it returns the defaults.
	Config func() (Config, error)

	access Access
	ctx    context.Context
	repo   *git.Repo
	// admitted is set by [Project.Admit].
	admitted string
}

// Access says whether a project may be changed.
type Access int

const (
	// ReadWrite is the usual access.
	ReadWrite Access = iota
	// ReadOnly makes every write succeed without writing anything.
	ReadOnly
)

// Open finds the project of the file being edited, if there is one and it is in
// a project, else that of dir.
func Open(ctx context.Context, dir, file string, access Access) *Project {
	p := &Project{ctx: ctx, access: access}
	p.Config = sync.OnceValues(p.readConfig)
	if file != "" {
		p.findRoot(Real(filepath.Dir(file)))
	}
	if !p.Marked {
		p.findRoot(Real(dir))
	}
	return p
}

// Inner returns the nearest project between a file and this one's root, or nil. It is for reading settings.
// A host's project folder hides such projects, because its records must all be in one place.
func (p *Project) Inner(file string) *Project {
	for dir := filepath.Dir(Real(file)); dir != p.Root && Contains(p.Root, dir); dir = filepath.Dir(dir) {
		if IsDir(filepath.Join(dir, Folder)) {
			inner := &Project{Root: dir, Marked: true, Worktree: p.Worktree, ctx: p.ctx, access: ReadOnly}
			inner.Config = sync.OnceValues(inner.readConfig)
			return inner
		}
	}
	return nil
}

// IsReadOnly reports whether writes are being skipped.
func (p *Project) IsReadOnly() bool { return p.access == ReadOnly }

// Writable returns the same project with [ReadWrite] access.
func (p *Project) Writable() *Project {
	writable := *p
	writable.access = ReadWrite
	return &writable
}

// Holds reports whether a real path is that of one of the project's files.
func (p *Project) Holds(file string) bool {
	if p.Shallow {
		return filepath.Dir(file) == p.Root
	}
	return Contains(p.Root, file)
}

// findRoot sets Root, Marked, Shallow and Worktree for work that starts in a folder.
func (p *Project) findRoot(start string) {
	p.Worktree, _ = git.Locate(start)
	root := markedRoot(start, p.Worktree.Top)
	p.Root = cmp.Or(root, start)
	p.Marked = root != ""
	p.Shallow = !p.Marked && holdsEverything(start)
}

// markedRoot returns the folder that something marks as the project of start, or "". Outside git, top is "".
func markedRoot(start, top string) string {
	hostDir := hostProjectDir()
	startsInHostDir := hostDir != "" && Contains(hostDir, start)
	// In a linked worktree the host's variable still names the main checkout.
	inOtherWorktree := top != "" && !Contains(top, hostDir)
	if startsInHostDir && !inOtherWorktree && !holdsEverything(hostDir) {
		// The host's folder hides the projects below it, and belongs to one that is around it.
		return cmp.Or(nearestWithOwnFolder(hostDir, top), hostDir)
	}
	return cmp.Or(nearestWithOwnFolder(start, top), top)
}

// nearestWithOwnFolder returns the first folder from start up to top that has .gatehouse or .isdlc, or "".
func nearestWithOwnFolder(start, top string) string {
	for dir := start; ; dir = filepath.Dir(dir) {
		hasOwnFolder := IsDir(filepath.Join(dir, Folder)) || IsDir(filepath.Join(dir, ".isdlc"))
		if hasOwnFolder && !holdsEverything(dir) {
			return dir
		}
		if dir == top || dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// holdsEverything is true of the home folder and the top of the file system. People start hosts there without meaning
// a project, and tools keep their own settings there, so only a git repository makes one of them a project.
func holdsEverything(dir string) bool {
	if dir == filepath.Dir(dir) {
		return true
	}
	// Names are not compared, because home may be reached through a link or in another letter case.
	home, _ := os.UserHomeDir()
	homeInfo, homeErr := os.Stat(home)
	info, err := os.Stat(dir)
	return homeErr == nil && err == nil && os.SameFile(homeInfo, info)
}

// hostProjectDir is the folder that the host was started in, or "" if it does not say.
func hostProjectDir() string {
	dir := hostpath.Native(os.Getenv(hosts.Claude.ProjectDirVariable))
	if !filepath.IsAbs(dir) || slices.Contains(strings.Split(filepath.ToSlash(dir), "/"), "..") {
		return ""
	}
	return Real(dir)
}

var gitFacts = Record[git.Cache]{Name: "git-facts.json"}

// Repo opens the project's repository.
func (p *Project) Repo() (*git.Repo, error) {
	if p.Worktree.Top == "" {
		return nil, ErrNoRepository
	}
	if p.repo == nil {
		p.repo = git.Open(p.ctx, p.Worktree)
		// A cache that cannot be read is only a slower start.
		facts, err := gitFacts.Load(p)
		if err == nil {
			p.repo.UseCache(facts)
		}
	}
	return p.repo, nil
}

// AsPlainFolder lets a project that is not in git be scanned like one that has no commit.
func (p *Project) AsPlainFolder() *git.Repo { return git.OpenPlainFolder(p.ctx, p.Root) }

// Close ends the request, keeping what was learned from git if the project keeps anything.
func (p *Project) Close() {
	if p.repo == nil {
		return
	}
	facts, learned := p.repo.CacheToSave()
	if learned && p.HasRecords() {
		_ = gitFacts.Save(p, facts)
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

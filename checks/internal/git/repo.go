package git

import (
	"context"
	"path/filepath"
	"sync"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"
)

const objectCacheSize = 8 * cache.MiByte

// Repo reads one worktree for one request. go-git's storage has no locking and
// does not survive a git gc, so a Repo is neither shared nor kept.
type Repo struct {
	Worktree
	ctx context.Context
	// storage is nil for a repository format that go-git cannot read.
	storage  *filesystem.Storage
	local    settings
	settings func() settings
	// submodules lists the folders that .gitmodules names.
	submodules func() []string
	memo       memo
	// gaveUp is set once git has hung, so that one request waits for it only once.
	gaveUp error
}

// Open prepares to read a worktree. ctx bounds everything that the Repo does.
func Open(ctx context.Context, worktree Worktree) *Repo {
	r := &Repo{Worktree: worktree, ctx: ctx}
	r.local = readSettings(filepath.Join(r.commonDir, "config"), filepath.Join(r.gitDir, "config.worktree"))
	r.settings = sync.OnceValue(func() settings { return append(readSettings(userConfigFiles()...), r.local...) })
	r.submodules = sync.OnceValue(r.readSubmodules)
	if r.local.readableByGoGit() {
		files := dotgit.NewRepositoryFilesystem(osfs.New(r.gitDir), osfs.New(r.commonDir))
		r.storage = filesystem.NewStorageWithOptions(files, cache.NewObjectLRU(objectCacheSize), filesystem.Options{
			KeepDescriptors: true,
			AlternatesFS:    osfs.New(filepath.VolumeName(r.commonDir) + string(filepath.Separator)),
		})
	}
	return r
}

// Close releases the open pack files.
func (r *Repo) Close() {
	if r.storage != nil {
		_ = r.storage.Close()
	}
}

// either answers through go-git, and through the git program if that fails.
func either[T any](r *Repo, goGit, program func() (T, error)) (T, error) {
	if r.storage != nil {
		if value, err := goGit(); err == nil {
			return value, nil
		}
	}
	return program()
}

package git

import (
	"context"
	"os"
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
	packs    func() []*pack
	files    []*os.File
	local    settings
	settings func() settings
	// submodules lists the folders that .gitmodules names.
	submodules func() []string
	memo       memo
	// These are read at most once, so that one request sees one state of them.
	refCommits, refTargets, texts map[string]string
	// gaveUp is set once git has hung, so that one request waits for it only once.
	gaveUp error
}

// Open prepares to read a worktree. ctx bounds everything that the Repo does.
func Open(ctx context.Context, worktree Worktree) *Repo {
	r := &Repo{Worktree: worktree, ctx: ctx, refCommits: map[string]string{}, refTargets: map[string]string{}, texts: map[string]string{}}
	r.local = readSettings(filepath.Join(r.commonDir, "config"), filepath.Join(r.gitDir, "config.worktree"))
	r.settings = sync.OnceValue(func() settings { return append(readSettings(userConfigFiles()...), r.local...) })
	r.submodules, r.packs = sync.OnceValue(r.readSubmodules), sync.OnceValue(r.openPacks)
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
	for _, file := range r.files {
		_ = file.Close()
	}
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

// once is [either] for an answer that holds for the rest of the request.
func once(r *Repo, answers map[string]string, key string, goGit, program func() (string, error)) (answer string, err error) {
	answer, known := answers[key]
	if !known {
		if answer, err = either(r, goGit, program); err == nil {
			answers[key] = answer
		}
	}
	return answer, err
}

// text returns one of git's small files, or nothing if it cannot be read.
func (r *Repo) text(path string) string {
	if _, known := r.texts[path]; !known {
		data, _ := os.ReadFile(path)
		r.texts[path] = string(data)
	}
	return r.texts[path]
}

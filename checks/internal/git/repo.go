package git

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// Repo reads one worktree for one request. It has no locking and
// does not survive a git gc, so do not share a Repo or keep it for later.
type Repo struct {
	Worktree
	// AssumedCommit is set if [Repo.AssumeCheckedOut] has put another commit in HEAD's place.
	AssumedCommit string
	ctx           context.Context

	// isReadable is false for a repository in a format that only the git program reads.
	isReadable bool
	// objectFolders lists the repository's own, and those that it borrows from.
	objectFolders func() []string
	// packs opens the pack files on first use, and adds them to openPacks for Close.
	packs     func() []*pack
	openPacks []*pack

	// localConfig is the repository's own. config adds the user's and the system's.
	localConfig settings
	config      func() settings
	// fileModeCounts is core.fileMode.
	fileModeCounts func() bool
	// isRewritten is set if git replace or a grafts file gives commits other parents or content.
	isRewritten bool
	// submodules lists the folders that .gitmodules names.
	submodules func() []string
	// submoduleByFolder caches enclosingSubmodule.
	submoduleByFolder map[string]string
	// attributeFilesByFolder caches attributeFilesFor.
	attributeFilesByFolder map[string][]string

	// These can be saved between requests; see [Cache].
	mergeBaseCache answerCache[string]
	entryCache     answerCache[Entry]

	// Each ref, small file and list of changes is read once, so that a request sees one state of it.
	commitByRef   map[string]string
	targetByRef   map[string]string
	textByPath    map[string]string
	idsByVersion  map[fileVersion]blobIDs
	changesByBase map[string]map[string]Status

	// timeoutErr is set once git has hung, so that a request waits for it only once.
	timeoutErr error
}

// Open prepares to read a worktree. ctx bounds everything that the Repo does.
func Open(ctx context.Context, worktree Worktree) *Repo {
	r := &Repo{
		Worktree:      worktree,
		ctx:           ctx,
		commitByRef:   map[string]string{},
		targetByRef:   map[string]string{},
		textByPath:    map[string]string{},
		idsByVersion:  map[fileVersion]blobIDs{},
		changesByBase: map[string]map[string]Status{},
	}
	localFiles := []string{filepath.Join(r.commonDir, "config"), filepath.Join(r.gitDir, "config.worktree")}
	r.localConfig = readSettings(localFiles...)
	r.config = sync.OnceValue(func() settings { return readSettings(append(userConfigPaths(), localFiles...)...) })
	r.submoduleByFolder = map[string]string{}
	r.attributeFilesByFolder = map[string][]string{}
	r.submodules = sync.OnceValue(r.readSubmodules)
	r.objectFolders = sync.OnceValue(r.findObjectFolders)
	r.packs = sync.OnceValue(func() []*pack {
		for _, folder := range r.objectFolders() {
			r.openPacks = append(r.openPacks, openPacksIn(filepath.Join(folder, "pack"))...)
		}
		return r.openPacks
	})
	r.fileModeCounts = sync.OnceValue(r.tracksFileMode)
	r.isRewritten = r.hasReplacements() && hasProgram()
	r.isReadable = r.localConfig.hasKnownFormat() && !r.isRewritten
	return r
}

// hasReplacements reports whether git shows some objects in place of others. Only the git program follows that.
func (r *Repo) hasReplacements() bool {
	loose, _ := os.ReadDir(filepath.Join(r.commonDir, "refs", "replace"))
	if len(loose) > 0 || r.readSmallFile(filepath.Join(r.commonDir, "info", "grafts")) != "" {
		return true
	}
	return strings.Contains(r.packedRefs(), " refs/replace/")
}

// Close releases the open pack files.
func (r *Repo) Close() {
	for _, p := range r.openPacks {
		p.close()
	}
}

// directOrProgram answers by reading the repository directly and, if that fails, with the git program.
func directOrProgram[T any](r *Repo, direct, withProgram func() (T, error)) (T, error) {
	if r.isReadable {
		if value, err := direct(); err == nil {
			return value, nil
		}
	}
	return withProgram()
}

// readSmallFile returns the text of one of git's small files, or "" if it cannot be read.
func (r *Repo) readSmallFile(path string) string {
	text, ok := r.textByPath[path]
	if !ok {
		data, _ := os.ReadFile(path)
		text = string(data)
		r.textByPath[path] = text
	}
	return text
}

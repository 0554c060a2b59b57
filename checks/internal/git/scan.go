package git

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/filemode"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
)

// ScannedFile is a file of the working tree, with what identifies its content.
type ScannedFile struct {
	Path string
	// ID is the blob's id in binary or, for a file that is not worth reading, its size and times.
	ID        string
	IsTracked bool
	// IsStaged is set if git's store has this very content.
	IsStaged bool
	Size     int64
	// Modified is in nanoseconds since 1970.
	Modified int64
}

// hashingBudget bounds the reading of untracked files in one scan, in bytes. Each file costs at least fileCost.
// Code has a budget of its own, so that a folder of data cannot use it up.
const (
	hashingBudget = 8 << 20
	fileCost      = 4 << 10
)

// mostUntracked bounds a scan of something that is no project, such as a home folder.
const mostUntracked = 500_000

var errTooManyFiles = fmt.Errorf("more files are untracked than the limit of %d", mostUntracked)

// mostListed bounds a listing, which is made while an edit waits.
const mostListed = 30_000

var errTooManyToList = fmt.Errorf("there are more files than the limit of %d", mostListed)

// OpenPlainFolder opens a folder that is not in git, for [Repo.Scan] and [Repo.HasContent].
func OpenPlainFolder(ctx context.Context, folder string) *Repo {
	missing := filepath.Join(folder, ".git")
	return Open(ctx, Worktree{Top: folder, gitDir: missing, commonDir: missing})
}

// Scan lists the files below a folder that git does not ignore, in no order. It leaves out the untracked
// folders that enters refuses. Like git, it hashes only the files whose size or times differ from the index.
func (r *Repo) Scan(folder string, enters func(folder string) bool) ([]ScannedFile, error) {
	return r.scan(folder, enters, false)
}

// List is [Repo.Scan] without ids and times, so it reads no file, and lists a tracked one even if it is gone.
// It also leaves out the tracked folders that enters refuses.
func (r *Repo) List(folder string, enters func(folder string) bool) ([]ScannedFile, error) {
	return r.scan(folder, enters, true)
}

func (r *Repo) scan(folder string, enters func(folder string) bool, onlyPaths bool) ([]ScannedFile, error) {
	index := r.readIndex()
	s := scanner{
		repo: r, enters: enters, onlyPaths: onlyPaths,
		indexWritten: index.written, ignored: sync.OnceValue(r.readIgnoreRules),
	}
	prefix := folder + "/"
	if folder == "." {
		prefix = ""
	}
	start, _ := slices.BinarySearchFunc(index.entries, prefix, compareWithPath)
	tracked := entriesBelow(prefix, index.entries[start:])
	s.files = make([]ScannedFile, 0, len(tracked))
	s.scanFolder(prefix, tracked)
	return s.files, s.err
}

// entriesBelow returns the entries at the start of a list that are in a folder.
func entriesBelow(prefix string, entries []indexEntry) []indexEntry {
	count := sort.Search(len(entries), func(i int) bool { return !strings.HasPrefix(entries[i].path, prefix) })
	return entries[:count]
}

type fileStat struct {
	kind  fs.FileMode
	size  int64
	times fileTimes
}

type scanner struct {
	repo         *Repo
	enters       func(folder string) bool
	onlyPaths    bool
	indexWritten int64
	ignored      func() ignoreRules
	files        []ScannedFile
	untracked    int
	// These count against hashingBudget.
	codeHashed, dataHashed int64
	// err ends the scan.
	err error
}

// scanFolder goes through a folder's tracked entries in the order of the index, and then through what else is in it.
// prefix is empty or ends in a slash. Like git, it passes over what vanishes or cannot be read meanwhile.
func (s *scanner) scanFolder(prefix string, tracked []indexEntry) {
	s.err = cmp.Or(s.err, s.repo.ctx.Err())
	if s.onlyPaths && len(s.files) > mostListed {
		s.err = errTooManyToList
	}
	if s.err != nil {
		return
	}
	folder, err := openFolder(s.repo.Top + "/" + prefix)
	if err != nil {
		return
	}
	defer folder.Close()

	trackedNames := make([]string, 0, 32)
	for len(tracked) > 0 {
		entry := &tracked[0]
		name, _, inSubfolder := strings.Cut(entry.path[len(prefix):], "/")
		trackedNames = append(trackedNames, name)
		if !inSubfolder {
			s.scanEntry(folder, prefix, name, entry)
			tracked = tracked[1:]
			continue
		}
		subPrefix := entry.path[:len(prefix)+len(name)+1]
		below := entriesBelow(subPrefix, tracked)
		if !s.onlyPaths || s.enters(strings.TrimSuffix(subPrefix, "/")) {
			s.scanFolder(subPrefix, below)
		}
		tracked = tracked[len(below):]
	}

	slices.Sort(trackedNames)
	names, _ := folder.Readdirnames(-1)
	for _, name := range names {
		if _, isTracked := slices.BinarySearch(trackedNames, name); !isTracked && name != ".git" {
			s.scanEntry(folder, prefix, name, nil)
		}
	}
}

// scanEntry looks at one name in a folder. tracked is nil for one that is not in the index.
func (s *scanner) scanEntry(folder *os.File, prefix, name string, tracked *indexEntry) {
	if s.onlyPaths && tracked != nil && tracked.mode != filemode.Submodule {
		s.files = append(s.files, ScannedFile{Path: tracked.path, IsTracked: true})
		return
	}
	stat, err := statIn(folder, name)
	switch {
	case err != nil:
		return
	case stat.kind == fs.ModeDir:
		s.scanUnlistedFolder(prefix+name, tracked != nil && tracked.mode == filemode.Submodule)
	case tracked != nil:
		s.scanTracked(tracked, stat)
	case !s.ignored().match(prefix+name, false):
		s.scanUntracked(prefix+name, stat)
	}
}

// scanUnlistedFolder scans a folder that has no file in the index.
func (s *scanner) scanUnlistedFolder(name string, isSubmodule bool) {
	if !isSubmodule && (!s.enters(name) || s.ignored().match(name, true)) {
		return
	}
	inner, isRepository := worktreeAt(s.repo.abs(name))
	if !isRepository {
		s.scanFolder(name+"/", nil)
	} else if isSubmodule {
		s.scanSubmodule(name, inner)
	}
}

func (s *scanner) scanSubmodule(name string, worktree Worktree) {
	submodule := Open(s.repo.ctx, worktree)
	defer submodule.Close()
	files, err := submodule.scan(".", func(inner string) bool { return s.enters(name + "/" + inner) }, s.onlyPaths)
	for _, file := range files {
		file.Path = name + "/" + file.Path
		s.files = append(s.files, file)
	}
	s.err = cmp.Or(s.err, err)
}

func (s *scanner) scanTracked(entry *indexEntry, stat fileStat) {
	id := entry.id
	if !entry.isFresh(stat, s.indexWritten) {
		id = s.repo.identify(entry.path, stat)
	}
	if id != "" {
		s.files = append(s.files, ScannedFile{
			Path: entry.path, ID: id, IsTracked: true, IsStaged: id == entry.id, Size: stat.size, Modified: stat.times.modified,
		})
	}
}

func (s *scanner) scanUntracked(file string, stat fileStat) {
	s.untracked++
	if s.untracked > mostUntracked {
		s.err = errTooManyFiles
	}
	id := stat.stamp()
	hashed := &s.dataHashed
	if filekind.IsCode(file) {
		hashed = &s.codeHashed
	}
	if cost := max(stat.size, fileCost); *hashed+cost <= hashingBudget && !s.onlyPaths {
		*hashed += cost
		id = s.repo.identify(file, stat)
	}
	if id != "" {
		s.files = append(s.files, ScannedFile{Path: file, ID: id, Size: stat.size, Modified: stat.times.modified})
	}
}

// stamp stands for the content of a file that is not read. No blob's id has its length.
func (stat fileStat) stamp() string {
	stamp, _ := binary.Append(nil, binary.BigEndian, []int64{stat.size, stat.times.modified, stat.times.changed})
	return string(stamp)
}

// identify returns a file's id, or "" for something that git cannot store.
func (r *Repo) identify(file string, stat fileStat) string {
	if stat.size > maxBytesInMemory {
		return stat.stamp()
	}
	ids, _ := r.hashAsStored(file, stat.kind, stat.size)
	return binaryID(ids.raw)
}

// Identify returns the id that [Repo.Scan] would give a changed file, even one that git ignores. It is "" if there is no such file.
func (r *Repo) Identify(file string) string {
	stat, err := r.stat(file)
	if err != nil {
		return ""
	}
	return r.identify(file, stat)
}

func (r *Repo) stat(file string) (fileStat, error) {
	folder, err := openFolder(filepath.Dir(r.abs(file)))
	if err != nil {
		return fileStat{}, err
	}
	defer folder.Close()
	return statIn(folder, path.Base(file))
}

// HasContent reports whether a working file has the content that an earlier scan saw, whatever its line endings.
// The ids of two scans may differ for the same text, because git can store other line endings than the file has.
func (r *Repo) HasContent(file, id string) bool {
	stat, err := r.stat(file)
	if err != nil || id == "" {
		return false
	}
	if stamp := stat.stamp(); len(id) == len(stamp) {
		return id == stamp
	}
	ids, err := r.hashAsStored(file, stat.kind, stat.size)
	return err == nil && (binaryID(ids.raw) == id || binaryID(ids.withLF) == id)
}

func binaryID(id string) string {
	decoded, _ := hex.DecodeString(id)
	return string(decoded)
}

package git

import (
	"bytes"
	"cmp"
	"context"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// ScannedFile is a file of the working tree, with what identifies its content.
type ScannedFile struct {
	Path string
	// ID is the blob's id, in binary.
	ID string
	// Modified is in nanoseconds since 1970.
	Modified int64
}

// Scanned is the result of a scan.
type Scanned struct {
	Files []ScannedFile
	// FolderModified is the latest time of a folder, in nanoseconds since 1970. Removing a file changes it.
	FolderModified int64
}

// ScanFilter says which paths a scan looks at.
type ScanFilter struct {
	Folder func(path string) bool
	File   func(path string) bool
}

// programHeaders begin the files that compilers leave: ELF, Mach-O and Windows programs.
var programHeaders = []string{"\x7fELF", "\xcf\xfa\xed\xfe", "MZ\x90\x00"}

// mostHashed bounds a scan of something that is no project, such as a home folder.
const mostHashed = 50_000

var errTooManyFiles = fmt.Errorf("more files are new or changed than the limit of %d", mostHashed)

// OpenPlainFolder opens a folder that is not in git, for [Repo.Scan] and [Repo.HasContent].
func OpenPlainFolder(ctx context.Context, folder string) *Repo {
	missing := filepath.Join(folder, ".git")
	return Open(ctx, Worktree{Top: folder, gitDir: missing, commonDir: missing})
}

// Scan lists the files below a folder that git does not ignore, in no order. It leaves out very large files
// and untracked programs. Like git, it hashes only those whose size or times differ from the index,
// but it starts no process and looks only at what the filter accepts.
func (r *Repo) Scan(folder string, filter ScanFilter) (Scanned, error) {
	index := r.readIndex()
	s := scanner{repo: r, filter: filter, indexWritten: index.written, ignored: sync.OnceValue(r.readIgnoreRules)}
	prefix := folder + "/"
	if folder == "." {
		prefix = ""
	}
	start, _ := slices.BinarySearchFunc(index.entries, prefix, compareWithPath)
	tracked := entriesBelow(prefix, index.entries[start:])
	s.files = make([]ScannedFile, 0, len(tracked))
	s.scanFolder(prefix, tracked)
	return Scanned{Files: s.files, FolderModified: s.folderModified}, s.err
}

// ScanOne returns the id that [Repo.Scan] would give a file, or "" if it would leave it out.
func (r *Repo) ScanOne(file string, isTracked bool) string {
	info, err := os.Lstat(r.abs(file))
	if err != nil || info.Size() > maxBytesInMemory || (!isTracked && r.readIgnoreRules().match(file, false)) {
		return ""
	}
	ids, _ := r.hashFile(file, info)
	return binaryID(ids.raw)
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
	repo           *Repo
	filter         ScanFilter
	indexWritten   int64
	ignored        func() ignoreRules
	files          []ScannedFile
	folderModified int64
	hashed         int
	// err ends the scan.
	err error
}

// scanFolder goes through a folder's tracked entries in the order of the index, and then through what else is in it.
// prefix is empty or ends in a slash. Like git, it passes over what vanishes or cannot be read meanwhile.
func (s *scanner) scanFolder(prefix string, tracked []indexEntry) {
	s.err = cmp.Or(s.err, s.repo.ctx.Err())
	if s.err != nil {
		return
	}
	folder, err := openFolder(s.repo.Top + "/" + prefix)
	if err != nil {
		return
	}
	defer folder.Close()
	if stat, err := statIn(folder, "."); err == nil {
		s.folderModified = max(s.folderModified, stat.times.modified)
	}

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
		subfolder := entry.path[:len(prefix)+len(name)]
		subPrefix := entry.path[:len(subfolder)+1]
		below := entriesBelow(subPrefix, tracked)
		if s.filter.Folder(subfolder) {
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
	var file string
	if tracked == nil {
		file = prefix + name
	} else {
		file = tracked.path
	}
	isWanted := s.filter.File(file)
	isSubmodule := tracked != nil && tracked.mode == filemode.Submodule
	if !isWanted && tracked != nil && !isSubmodule {
		return
	}
	stat, err := statIn(folder, name)
	switch {
	case err != nil:
		return
	case stat.kind == fs.ModeDir:
		s.scanUnlistedFolder(file, isSubmodule)
	case isWanted && (tracked != nil || !s.ignored().match(file, false)):
		s.scanFile(file, stat, tracked)
	}
}

// scanUnlistedFolder scans a folder that has no file in the index.
func (s *scanner) scanUnlistedFolder(name string, isSubmodule bool) {
	if !s.filter.Folder(name) {
		return
	}
	inner, isRepository := worktreeAt(s.repo.abs(name))
	if isRepository && isSubmodule {
		s.scanSubmodule(name, inner)
	}
	if !isRepository && !s.ignored().match(name, true) {
		s.scanFolder(name+"/", nil)
	}
}

func (s *scanner) scanSubmodule(name string, worktree Worktree) {
	submodule := Open(s.repo.ctx, worktree)
	defer submodule.Close()
	scanned, err := submodule.Scan(".", ScanFilter{
		Folder: func(inner string) bool { return s.filter.Folder(name + "/" + inner) },
		File:   func(inner string) bool { return s.filter.File(name + "/" + inner) },
	})
	for _, file := range scanned.Files {
		file.Path = name + "/" + file.Path
		s.files = append(s.files, file)
	}
	s.err = cmp.Or(s.err, err)
}

func (s *scanner) scanFile(file string, stat fileStat, tracked *indexEntry) {
	if stat.size > maxBytesInMemory || s.err != nil {
		return
	}
	if tracked != nil && tracked.isFresh(stat, s.indexWritten) {
		s.files = append(s.files, ScannedFile{Path: file, ID: tracked.id, Modified: stat.times.modified})
		return
	}

	s.hashed++
	if s.hashed > mostHashed {
		s.err = errTooManyFiles
	}
	content, ok := s.repo.readWorkingFile(file, stat)
	isProgram := slices.ContainsFunc(programHeaders, func(header string) bool { return bytes.HasPrefix(content, []byte(header)) })
	if !ok || (isProgram && tracked == nil) {
		return
	}
	id := binaryID(s.repo.hashContent(content).raw)
	s.files = append(s.files, ScannedFile{Path: file, ID: id, Modified: stat.times.modified})
}

// readWorkingFile returns what git would store. It reports false for something that git cannot, such as a pipe.
func (r *Repo) readWorkingFile(file string, stat fileStat) ([]byte, bool) {
	if stat.kind&fs.ModeSymlink != 0 {
		target, err := os.Readlink(r.abs(file))
		return []byte(target), err == nil
	}
	if !stat.kind.IsRegular() {
		return nil, false
	}
	content, err := readFileOfSize(r.abs(file), stat.size)
	return content, err == nil
}

// HasContent reports whether a working file has the content that an earlier scan saw, whatever its line endings.
// The ids of two scans may differ for the same text, because git can store other line endings than the file has.
func (r *Repo) HasContent(file, id string) bool {
	info, err := os.Lstat(r.abs(file))
	if err != nil {
		return false
	}
	ids, err := r.hashFile(file, info)
	return err == nil && id != "" && (binaryID(ids.raw) == id || binaryID(ids.withLF) == id)
}

func binaryID(id string) string {
	binary, _ := hex.DecodeString(id)
	return string(binary)
}

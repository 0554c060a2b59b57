package git

import (
	"bytes"
	"context"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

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
func (r *Repo) Scan(folder string, filter ScanFilter) ([]ScannedFile, error) {
	s := scanner{repo: r, filter: filter, index: r.readIndex(), trackedFolders: map[string]bool{}}
	s.files = make([]ScannedFile, 0, len(s.index.entries))
	for file := range s.index.entries {
		for end := strings.LastIndexByte(file, '/'); end > 0 && !s.trackedFolders[file[:end]]; {
			s.trackedFolders[file[:end]] = true
			end = strings.LastIndexByte(file[:end], '/')
		}
	}
	s.ignored = r.readIgnoreRules()
	err := s.scanFolder(folder)
	return s.files, err
}

type scanner struct {
	repo           *Repo
	filter         ScanFilter
	index          index
	trackedFolders map[string]bool
	ignored        ignoreRules
	files          []ScannedFile
	hashed         int
}

// scanFolder passes over what vanishes or cannot be read meanwhile, as git does.
func (s *scanner) scanFolder(name string) error {
	folder, err := openFolder(s.repo.abs(name))
	if err != nil {
		return nil
	}
	entries, _ := folder.ReadDir(-1)
	prefix := name + "/"
	if name == "." {
		prefix = ""
	}
	var subfolders []string
	for _, entry := range entries {
		file := prefix + entry.Name()
		if entry.IsDir() {
			subfolders = append(subfolders, file)
		} else if s.filter.File(file) {
			s.scanFile(folder, entry, file)
		}
	}
	folder.Close()
	if s.hashed > mostHashed {
		return errTooManyFiles
	}

	for _, subfolder := range subfolders {
		if err := s.scanSubfolder(subfolder); err != nil {
			return err
		}
	}
	return s.repo.ctx.Err()
}

func (s *scanner) scanSubfolder(name string) error {
	if path.Base(name) == ".git" || !s.filter.Folder(name) {
		return nil
	}
	if s.trackedFolders[name] {
		return s.scanFolder(name)
	}
	inner, isRepository := worktreeAt(s.repo.abs(name))
	if isRepository && s.index.entries[name].mode == filemode.Submodule {
		return s.scanSubmodule(name, inner)
	}
	if isRepository || s.ignored.match(name, true) {
		return nil
	}
	return s.scanFolder(name)
}

func (s *scanner) scanSubmodule(name string, worktree Worktree) error {
	submodule := Open(s.repo.ctx, worktree)
	defer submodule.Close()
	files, err := submodule.Scan(".", ScanFilter{
		Folder: func(inner string) bool { return s.filter.Folder(name + "/" + inner) },
		File:   func(inner string) bool { return s.filter.File(name + "/" + inner) },
	})
	for _, file := range files {
		file.Path = name + "/" + file.Path
		s.files = append(s.files, file)
	}
	return err
}

func (s *scanner) scanFile(folder *os.File, entry fs.DirEntry, file string) {
	tracked, isTracked := s.index.entries[file]
	if !isTracked && (entry.Name() == ".git" || s.ignored.match(file, false)) {
		return
	}
	size, times, err := statIn(folder, entry)
	if err != nil || size > maxBytesInMemory {
		return
	}
	isUnchanged := isTracked && int64(tracked.size) == size && sameTimes(tracked.times, times) && times.modified < s.index.written
	if isUnchanged {
		s.files = append(s.files, ScannedFile{Path: file, ID: tracked.id, Modified: times.modified})
		return
	}

	s.hashed++
	content, ok := s.repo.readWorkingFile(file, entry.Type())
	isProgram := slices.ContainsFunc(programHeaders, func(header string) bool { return bytes.HasPrefix(content, []byte(header)) })
	if !ok || (isProgram && !isTracked) {
		return
	}
	s.files = append(s.files, ScannedFile{Path: file, ID: binaryID(s.repo.hashContent(content).raw), Modified: times.modified})
}

// readWorkingFile returns what git would store. It reports false for something that git cannot, such as a pipe.
func (r *Repo) readWorkingFile(file string, kind fs.FileMode) ([]byte, bool) {
	if kind&fs.ModeSymlink != 0 {
		target, err := os.Readlink(r.abs(file))
		return []byte(target), err == nil
	}
	if !kind.IsRegular() {
		return nil, false
	}
	content, err := os.ReadFile(r.abs(file))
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

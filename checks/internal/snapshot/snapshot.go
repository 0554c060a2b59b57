// Package snapshot identifies the content of a project's files, so that
// one can tell later whether it is the same, and which files are not.
package snapshot

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// Snapshot is the files at one moment.
type Snapshot struct {
	// files are sorted by path, which is from the project's root.
	files []git.ScannedFile
	// storedID is set while a snapshot is as it was loaded.
	storedID string
	// hasContent looks at a file on disk. It is nil in a snapshot that was loaded.
	hasContent func(file, id string) bool
}

// Take scans the project's files that git does not ignore.
func Take(p *project.Project) (Snapshot, error) {
	repo, root := openRepository(p)
	prefix := root + "/"
	fromRoot := func(file string) string { return strings.TrimPrefix(file, prefix) }
	files, err := repo.Scan(root, func(folder string) bool { return !p.Shallow && filekind.MayHoldSource(fromRoot(folder)) })
	for i := range files {
		files[i].Path = fromRoot(files[i].Path)
	}
	slices.SortFunc(files, func(a, b git.ScannedFile) int { return cmp.Compare(a.Path, b.Path) })
	hasContent := func(file, id string) bool { return repo.HasContent(path.Join(root, file), id) }
	return Snapshot{files: files, hasContent: hasContent}, err
}

// List is the sorted paths that [Take] would find, in the folders that enters accepts. It reads no file.
func List(p *project.Project, enters func(folder string) bool) ([]string, error) {
	repo, root := openRepository(p)
	prefix := root + "/"
	files, err := repo.List(root, func(folder string) bool { return enters(strings.TrimPrefix(folder, prefix)) })
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = strings.TrimPrefix(file.Path, prefix)
	}
	slices.Sort(paths)
	return paths, err
}

// Identify returns an id that changes with the content of each file. It is "" for a file that is missing.
func Identify(p *project.Project, files []string) map[string]string {
	repo, root := openRepository(p)
	ids := make(map[string]string, len(files))
	for _, file := range files {
		ids[file] = fmt.Sprintf("%x", repo.Identify(path.Join(root, file)))
	}
	return ids
}

// Source returns the files that could change what the tests do. An untracked one must have a name with an ending,
// which the programs that a build leaves behind have not.
func (s Snapshot) Source() Snapshot {
	s.storedID = ""
	s.files = slices.DeleteFunc(slices.Clone(s.files), func(file git.ScannedFile) bool {
		return !filekind.IsSource(file.Path) || (!file.IsTracked && path.Ext(file.Path) == "")
	})
	return s
}

// openRepository also returns the path from the top of the repository to the project.
func openRepository(p *project.Project) (*git.Repo, string) {
	repo, err := p.Repo()
	if err != nil {
		return p.AsPlainFolder(), "."
	}
	root, _ := filepath.Rel(repo.Top, p.Root)
	return repo, filepath.ToSlash(root)
}

func (s Snapshot) find(file string) (int, bool) {
	return slices.BinarySearchFunc(s.files, file, func(scanned git.ScannedFile, file string) int {
		return cmp.Compare(scanned.Path, file)
	})
}

// Has reports whether a file is among the source.
func (s Snapshot) Has(file string) bool {
	_, found := s.find(file)
	return found
}

// ID is the same for snapshots of the same content.
func (s Snapshot) ID() string {
	if s.storedID != "" {
		return s.storedID
	}
	return idOf(s.encode())
}

func idOf(encoded []byte) string {
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:12])
}

// Paths lists the source files, in order.
func (s Snapshot) Paths() []string {
	paths := make([]string, len(s.files))
	for i, file := range s.files {
		paths[i] = file.Path
	}
	return paths
}

// ChangedSince lists the files that were added, changed or removed after an earlier snapshot, in order.
func (s Snapshot) ChangedSince(earlier Snapshot) []string {
	var changed []string
	now := s.files
	then := earlier.files
	for len(now) > 0 || len(then) > 0 {
		switch {
		case len(then) == 0 || (len(now) > 0 && now[0].Path < then[0].Path):
			changed = append(changed, now[0].Path)
			now = now[1:]
		case len(now) == 0 || then[0].Path < now[0].Path:
			changed = append(changed, then[0].Path)
			then = then[1:]
		default:
			if now[0].ID != then[0].ID && !s.differsOnlyInLineEndings(then[0]) {
				changed = append(changed, now[0].Path)
			}
			now = now[1:]
			then = then[1:]
		}
	}
	return changed
}

func (s Snapshot) differsOnlyInLineEndings(earlier git.ScannedFile) bool {
	return s.hasContent != nil && s.hasContent(earlier.Path, earlier.ID)
}

// WrittenAfter lists the files whose time is after a moment, for a run that has no snapshot.
// A time in the future is left out, since no run could ever be newer.
func (s Snapshot) WrittenAfter(moment time.Time) []string {
	var written []string
	now := time.Now()
	for _, file := range s.files {
		modified := time.Unix(0, file.Modified)
		if modified.After(moment) && !modified.After(now) {
			written = append(written, file.Path)
		}
	}
	return written
}

// Forgetting returns a snapshot in which the content of some files is not known, so that they always count as changed.
func (s Snapshot) Forgetting(files []string) Snapshot {
	s.files = slices.Clone(s.files)
	s.storedID = ""
	for _, file := range files {
		if at, found := s.find(file); found {
			s.files[at].ID = ""
		}
	}
	return s
}

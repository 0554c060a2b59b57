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
	// tree is where the files are. It is nil in a snapshot that was loaded.
	tree *tree
	// others are the files that [Snapshot.Source] has left out. It is nil in any other snapshot.
	others []git.ScannedFile
	// storedExtras is the JSON of a loaded snapshot's [extras].
	storedExtras string
}

// tree is the working tree that a snapshot was taken of, with what has been learned about it since.
type tree struct {
	project *project.Project
	repo    *git.Repo
	// root is the path from the top of the repository to the project.
	root string
	// mentions is nil until a document is asked about.
	mentions *mentions
	// blobs has the ids of the files that are read from git, and not from the disk. The id of one that is missing is "".
	blobs map[string]string
	// isLayout has the answers of differsOnlyInLayout.
	isLayout map[git.ScannedFile]bool
}

// Take scans the files that git does not ignore. Those of the repository's other folders start with "../".
func Take(p *project.Project) (Snapshot, error) {
	t := &tree{project: p, isLayout: map[git.ScannedFile]bool{}}
	t.repo, t.root = openRepository(p)
	files, err := t.repo.Scan(".", t.enters)
	for i := range files {
		files[i].Path = t.fromRoot(files[i].Path)
	}
	slices.SortFunc(files, func(a, b git.ScannedFile) int { return cmp.Compare(a.Path, b.Path) })
	return Snapshot{files: files, tree: t}, err
}

// enters reports whether a scan looks into an untracked folder, whose path is from the top.
func (t *tree) enters(folder string) bool {
	switch {
	case strings.HasPrefix(t.root+"/", folder+"/"):
		return true
	case t.root != "." && !strings.Contains(folder, "/"):
		// The repository may be a home folder.
		return false
	}
	folder = t.fromRoot(folder)
	return !t.project.Shallow && !filekind.BelongsToTool(folder) && !filekind.InInstalledPackage(folder)
}

func (t *tree) fromRoot(file string) string {
	if t.root == "." {
		return file
	}
	if inside, ok := strings.CutPrefix(file, t.root+"/"); ok {
		return inside
	}
	return t.project.FromTop(file)
}

// hasContent compares a file as it is now with one that a scan saw.
func (t *tree) hasContent(file git.ScannedFile) bool {
	if t == nil {
		return false
	}
	if id, isFromGit := t.blobs[file.Path]; isFromGit {
		return id != "" && id == file.ID
	}
	return t.repo.HasContent(path.Join(t.root, file.Path), file.ID)
}

// List is the sorted paths that [Take] would find in the project itself, in the folders that enters accepts. It reads no file.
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

// Paths lists the files of the project itself, in order.
func (s Snapshot) Paths() []string {
	paths := make([]string, 0, len(s.files))
	for _, file := range s.files {
		if !strings.HasPrefix(file.Path, "../") {
			paths = append(paths, file.Path)
		}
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
			// Ids also differ for other line endings, and for a file that only one of the scans has read.
			if now[0].ID != then[0].ID && !s.tree.hasContent(then[0]) {
				changed = append(changed, now[0].Path)
			}
			now = now[1:]
			then = then[1:]
		}
	}
	return changed
}

// WrittenAfter lists the source whose time is after a moment, for a run that has no snapshot.
// A time in the future is left out, since no run could ever be newer.
func (s Snapshot) WrittenAfter(moment time.Time) []string {
	var written []string
	now := time.Now()
	for _, file := range s.files {
		modified := time.Unix(0, file.Modified)
		if modified.After(moment) && !modified.After(now) && s.Matters(file.Path) {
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
		at, found := s.find(file)
		if !found {
			s.files = slices.Insert(s.files, at, git.ScannedFile{})
		}
		s.files[at] = git.ScannedFile{Path: file}
	}
	return s
}

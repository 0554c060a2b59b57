package reach

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// The limits of all the searches in one [Files].
const (
	maxTotalBytes = 32 << 20
	maxFileBytes  = 1 << 20
	maxOutlines   = 200
)

// Tree is where a project's files come from.
type Tree struct {
	FS fs.FS
	// Root is where they are on disk, with forward slashes.
	Root string
	// List returns their paths, in a new slice. With an error, it returns those that it found.
	List func() ([]string, error)
}

var errIgnored = errors.New("git ignores the file, so the files around it are not listed")

// TreeOf lists what git does not ignore. It passes over dependencies and build folders, unless they hold the file near.
func TreeOf(p *project.Project, near string) Tree {
	enters := func(folder string) bool { return isBelow(near, folder) || !filekind.SkipInSearch(path.Base(folder)) }
	list := func() ([]string, error) {
		files, err := snapshot.List(p, enters)
		if near != "" && !slices.Contains(files, near) && project.Exists(p.Abs(near)) {
			return files, errIgnored
		}
		return files, err
	}
	return Tree{FS: p.Files(), Root: filepath.ToSlash(p.Root), List: sync.OnceValues(list)}
}

// TreeOfScan is for a caller that has scanned the project already.
func TreeOfScan(p *project.Project, scanned snapshot.Snapshot) Tree {
	tree := TreeOf(p, "")
	tree.List = func() ([]string, error) { return scanned.Paths(), nil }
	return tree
}

// Files reads and outlines each file of a tree at most once.
type Files struct {
	tree        Tree
	isCutShort  bool
	outlinesAll bool
	totalBytes  int64
	listed      cache[*source.Language, []string]
	indexes     cache[*source.Language, source.FileIndex]
	texts       cache[string, string]
	outlines    cache[string, *source.File]
	imports     cache[string, []source.ImportPath]
	imported    cache[string, []string]
	facts       cache[string, bool]
	entryExists cache[string, bool]
	testFiles   cache[*source.Language, []string]
	packages    cache[string, string]
	importers   cache[string, []string]
	importTexts cache[string, string]
	// buffer is reused for each file that is read.
	buffer []byte
}

type cache[K comparable, V any] map[K]V

func (c *cache[K, V]) get(key K, compute func() V) V {
	value, ok := (*c)[key]
	if ok {
		return value
	}
	if *c == nil {
		*c = cache[K, V]{}
	}
	value = compute()
	(*c)[key] = value
	return value
}

// Open reads nothing yet.
func (t Tree) Open() *Files { return &Files{tree: t} }

// IsComplete is false once a file was left out, by an error or a limit. Then not finding something proves nothing.
func (f *Files) IsComplete() bool { return !f.isCutShort }

// In lists the files in a language.
func (f *Files) In(language *source.Language) []string {
	return f.listed.get(language, func() []string {
		files, err := f.tree.List()
		f.isCutShort = f.isCutShort || err != nil
		return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return source.LanguageOf(file) != language })
	})
}

// InFolder is [Files.In] for one folder, without listing the rest.
func (f *Files) InFolder(folder string, language *source.Language) []string {
	var files []string
	entries, _ := fs.ReadDir(f.tree.FS, folder) // the folder of a new file may not exist yet
	for _, entry := range entries {
		if source.LanguageOf(entry.Name()) == language {
			files = append(files, path.Join(folder, entry.Name()))
		}
	}
	return files
}

// Text returns "" for a file that is missing or past the limits.
func (f *Files) Text(file string) string {
	return f.texts.get(file, func() string { return f.read(file) })
}

func (f *Files) read(name string) string {
	file, err := f.tree.FS.Open(name)
	if err != nil {
		info, statErr := fs.Stat(f.tree.FS, name)
		if statErr == nil && info.Mode().IsRegular() {
			f.isCutShort = true
		}
		return ""
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	f.totalBytes += info.Size()
	if info.Size() > maxFileBytes || f.totalBytes > maxTotalBytes {
		f.isCutShort = true
		return ""
	}
	f.buffer = slices.Grow(f.buffer[:0], int(info.Size()))
	size, err := io.ReadFull(file, f.buffer[:info.Size()])
	if err != nil {
		f.isCutShort = true
	}
	return strings.TrimPrefix(string(f.buffer[:size]), "\ufeff")
}

// Outline returns nil for a file that is missing, past the limits or cannot be outlined.
func (f *Files) Outline(file string) *source.File {
	text := f.Text(file)
	if text == "" {
		return nil
	}
	if _, isKnown := f.outlines[file]; !isKnown && !f.outlinesAll && len(f.outlines) >= maxOutlines {
		f.isCutShort = true
		return nil
	}
	return f.outlines.get(file, func() *source.File {
		outline, err := source.Parse(file, text)
		f.isCutShort = f.isCutShort || err != nil
		return outline
	})
}

// Visited lists the files whose outline or imports have been read so far.
func (f *Files) Visited() []string {
	files := slices.AppendSeq(slices.Collect(maps.Keys(f.outlines)), maps.Keys(f.imports))
	slices.Sort(files)
	return slices.Compact(files)
}

// FolderAbove returns the nearest folder above a file that has an entry of some name, or else the root and false.
func (f *Files) FolderAbove(file, name string) (string, bool) {
	for folder := path.Dir(file); ; folder = path.Dir(folder) {
		entry := path.Join(folder, name)
		exists := f.entryExists.get(entry, func() bool {
			_, err := fs.Stat(f.tree.FS, entry)
			return err == nil
		})
		if exists {
			return folder, true
		}
		if folder == path.Dir(folder) {
			return ".", false
		}
	}
}

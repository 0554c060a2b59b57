package rules

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// The limits of a search.
const (
	maxEntries    = 30000
	maxTotalBytes = 32 << 20
	maxFileBytes  = 1 << 20
	maxOutlines   = 200
	maxSiblings   = 40
)

// project is the other files in the edited file's language. It reads each at most once.
type project struct {
	files    fs.FS
	edited   string
	language *source.Language
	// complete is false once a file was left out, by an error or a limit. Then not finding something proves nothing.
	complete bool

	listed      bool
	paths       []string
	nearPaths   []string
	pathsByName source.FileIndex
	totalBytes  int64
	texts       map[string]string
	outlines    map[string]*source.File
	// buffer is reused for each file that is read.
	buffer []byte
}

func newProject(files fs.FS, edited string) *project {
	return &project{
		files:    files,
		edited:   edited,
		language: source.LanguageOf(edited),
		complete: true,
		texts:    map[string]string{},
		outlines: map[string]*source.File{},
	}
}

func (p *project) isOtherSourceFile(file string) bool {
	return file != p.edited && source.LanguageOf(file) == p.language
}

// allFiles lists the files, without the edited one.
func (p *project) allFiles() []string {
	if p.listed {
		return p.paths
	}
	p.listed = true
	entries := 0
	// The function records each error, and returns none.
	_ = fs.WalkDir(p.files, ".", func(name string, entry fs.DirEntry, err error) error {
		entries++
		switch {
		case err != nil:
			p.complete = false
		case entries > maxEntries:
			p.complete = false
			return fs.SkipAll
		case entry.IsDir() && p.skipsFolder(name):
			return fs.SkipDir
		case entry.Type().IsRegular() && p.isOtherSourceFile(name):
			p.paths = append(p.paths, name)
		}
		return nil
	})
	return p.paths
}

func (p *project) skipsFolder(folder string) bool {
	holdsEditedFile := folder == "." || isBelow(p.edited, folder)
	return !holdsEditedFile && filekind.SkipInSearch(path.Base(folder))
}

// text returns "" for a file that is missing or past the limits.
func (p *project) text(file string) string {
	text, ok := p.texts[file]
	if !ok {
		text = p.read(file)
		p.texts[file] = text
	}
	return text
}

func (p *project) read(name string) string {
	file, err := p.files.Open(name)
	if err != nil {
		info, statErr := fs.Stat(p.files, name)
		if statErr == nil && info.Mode().IsRegular() {
			p.complete = false
		}
		return ""
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	p.totalBytes += info.Size()
	if info.Size() > maxFileBytes || p.totalBytes > maxTotalBytes {
		p.complete = false
		return ""
	}
	p.buffer = slices.Grow(p.buffer[:0], int(info.Size()))
	size, err := io.ReadFull(file, p.buffer[:info.Size()])
	if err != nil {
		p.complete = false
	}
	return strings.TrimPrefix(string(p.buffer[:size]), "\ufeff")
}

// outline returns nil for a file that is missing or cannot be outlined.
func (p *project) outline(file string) *source.File {
	if outline, ok := p.outlines[file]; ok {
		return outline
	}
	text := p.text(file)
	if text == "" {
		return nil
	}
	if len(p.outlines) >= maxOutlines {
		p.complete = false
		return nil
	}
	outline, err := source.Parse(file, text)
	if err != nil {
		p.complete = false
	}
	p.outlines[file] = outline
	return outline
}

// filesWithWord outlines the files whose text has a word.
func (p *project) filesWithWord(word string) []*source.File {
	return p.outlinesWithWord(p.allFiles(), word)
}

// siblingsWithWord is filesWithWord for the edited file's folder.
func (p *project) siblingsWithWord(word string) []*source.File {
	return p.outlinesWithWord(p.siblingPaths(), word)
}

func (p *project) siblingPaths() []string {
	if p.nearPaths == nil {
		p.nearPaths = firstN(p.filesIn(path.Dir(p.edited)), maxSiblings)
	}
	return p.nearPaths
}

func (p *project) outlinesWithWord(files []string, word string) []*source.File {
	var outlines []*source.File
	for _, file := range files {
		if !hasWord(p.text(file), word) {
			continue
		}
		outline := p.outline(file)
		if outline != nil {
			outlines = append(outlines, outline)
		}
	}
	return outlines
}

// filesNamedLike lists the files whose name or folder is the last part of an import.
func (p *project) filesNamedLike(imported source.ImportPath) []string {
	if p.pathsByName == nil {
		p.pathsByName = source.NewFileIndex(p.allFiles())
	}
	return p.pathsByName.NamedLike(imported)
}

// onlyFileEndingIn finds a file by the last parts of its path. It fails if several files fit.
func (p *project) onlyFileEndingIn(ending string) (string, bool) {
	var matches []string
	for _, file := range p.allFiles() {
		if strings.HasSuffix(file, "/"+ending) {
			matches = append(matches, file)
		}
	}
	if len(matches) != 1 {
		return "", false
	}
	return matches[0], true
}

func (p *project) filesIn(folder string) []string {
	var files []string
	entries, _ := fs.ReadDir(p.files, folder) // the folder of a new file may not exist yet
	for _, entry := range entries {
		file := path.Join(folder, entry.Name())
		if p.isOtherSourceFile(file) {
			files = append(files, file)
		}
	}
	return files
}

// siblings outlines the other files in the edited file's folder.
func (p *project) siblings() []*source.File {
	var outlines []*source.File
	for _, file := range p.siblingPaths() {
		outline := p.outline(file)
		if outline != nil {
			outlines = append(outlines, outline)
		}
	}
	return outlines
}

// folderAbove returns the nearest folder above a file that has an entry of some name, or else the root and false.
func (p *project) folderAbove(file, name string) (string, bool) {
	for folder := path.Dir(file); ; folder = path.Dir(folder) {
		if _, err := fs.Stat(p.files, path.Join(folder, name)); err == nil {
			return folder, true
		}
		if folder == "." {
			return folder, false
		}
	}
}

// manifestAbove returns the folder and the text of the manifest that a file belongs to, or else the root and "".
func (p *project) manifestAbove(file string) (folder, text string) {
	name := p.language.Layout.Manifest
	folder, _ = p.folderAbove(file, name)
	return folder, p.text(path.Join(folder, name))
}

// workspacePackageOf returns the folder of the package that a file belongs to, or else the root and false.
func (p *project) workspacePackageOf(file string) (string, bool) {
	manifest := p.language.Layout.WorkspaceManifest
	if manifest == "" {
		return ".", false
	}
	return p.folderAbove(file, manifest)
}

// hasWord reports whether a text has a word that is not part of a longer one.
func hasWord(text, word string) bool {
	if word == "" {
		return false
	}
	for from := 0; ; {
		offset := strings.Index(text[from:], word)
		if offset < 0 {
			return false
		}
		start := from + offset
		if !isWordCharacterAt(text, start-1) && !isWordCharacterAt(text, start+len(word)) {
			return true
		}
		from = start + 1
	}
}

func isWordCharacterAt(text string, i int) bool {
	if i < 0 || i >= len(text) {
		return false
	}
	c := text[i]
	isLetter := (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z')
	isDigit := c >= '0' && c <= '9'
	return isLetter || isDigit || c == '_'
}

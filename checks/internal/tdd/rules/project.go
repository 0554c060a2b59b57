package rules

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// The bounds of a search. Past them its evidence is not complete, and blocks nothing.
const (
	mostEntries  = 30000
	mostBytes    = 32 << 20
	mostOutlines = 200
	mostSiblings = 40
	largestFile  = 1 << 20
)

var foreignFolders = []string{"node_modules", "vendor", "target", "dist", "build", "venv", "__pycache__", "site-packages", "coverage"}

// project is the other files in the edited file's language, each read at most once.
type project struct {
	files    fs.FS
	edited   string
	language *source.Language

	listed, complete bool
	names            []string
	byName           map[string][]string
	bytes            int
	texts            map[string]string
	outlines         map[string]*source.File
}

func newProject(files fs.FS, edited string) *project {
	return &project{files: files, edited: edited, language: source.LanguageOf(edited), complete: true, texts: map[string]string{}, outlines: map[string]*source.File{}}
}

// all lists the files, the edited one aside.
func (p *project) all() []string {
	if p.listed {
		return p.names
	}
	p.listed = true
	entries := 0
	_ = fs.WalkDir(p.files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch entries++; {
		case err != nil:
			p.complete = false
		case entries > mostEntries:
			p.complete = false
			return fs.SkipAll
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || slices.Contains(foreignFolders, entry.Name())) && !strings.HasPrefix(p.edited, name+"/"):
			return fs.SkipDir
		case entry.Type().IsRegular() && name != p.edited && source.LanguageOf(name) == p.language:
			p.names = append(p.names, name)
		}
		return nil
	})
	return p.names
}

// text is empty for a file that is missing, or past the bounds.
func (p *project) text(name string) string {
	text, known := p.texts[name]
	if known {
		return text
	}
	if info, err := fs.Stat(p.files, name); err == nil && info.Mode().IsRegular() {
		data, err := []byte(nil), fs.ErrInvalid
		if p.bytes += int(info.Size()); info.Size() <= largestFile && p.bytes <= mostBytes {
			data, err = fs.ReadFile(p.files, name)
		}
		text, p.complete = strings.TrimPrefix(string(data), "\ufeff"), p.complete && err == nil
	}
	p.texts[name] = text
	return text
}

// outline returns nil for a file that is missing or cannot be outlined.
func (p *project) outline(name string) *source.File {
	f, known := p.outlines[name]
	if known || p.text(name) == "" {
		return f
	}
	err := fs.ErrInvalid
	if len(p.outlines) < mostOutlines {
		f, err = source.Parse(name, p.text(name))
		p.outlines[name] = f
	}
	p.complete = p.complete && err == nil
	return f
}

// mentioning outlines the files that have a word, and reports whether those are all.
func (p *project) mentioning(word string) (files []*source.File, complete bool) {
	for _, name := range p.all() {
		if hasWord(p.text(name), word) {
			if f := p.outline(name); f != nil {
				files = append(files, f)
			}
		}
	}
	return files, p.complete
}

// calledLike lists the files whose name or folder is the last part of a specifier.
func (p *project) calledLike(specifier []string) []string {
	if p.byName == nil {
		p.byName = map[string][]string{}
		for _, name := range p.all() {
			for _, key := range []string{stem(name), plain(path.Base(path.Dir(name)))} {
				p.byName[key] = append(p.byName[key], name)
			}
		}
	}
	last := path.Base(path.Join(specifier...))
	if last == "." || last == ".." {
		return p.byName["index"]
	}
	return slices.Concat(p.byName[plain(last)], p.byName[stem(last)])
}

func (p *project) inFolder(folder string) (names []string) {
	entries, _ := fs.ReadDir(p.files, folder)
	for _, entry := range entries {
		if name := path.Join(folder, entry.Name()); name != p.edited && source.LanguageOf(name) == p.language {
			names = append(names, name)
		}
	}
	return names
}

func (p *project) siblings() (files []*source.File) {
	for _, name := range p.inFolder(path.Dir(p.edited)) {
		if len(files) < mostSiblings && p.outline(name) != nil {
			files = append(files, p.outline(name))
		}
	}
	return files
}

// nearest returns the closest folder, from that of a file upwards, that holds a manifest.
func (p *project) nearest(file, manifest string) (string, bool) {
	for folder := path.Dir(file); ; folder = path.Dir(folder) {
		if _, err := fs.Stat(p.files, path.Join(folder, manifest)); err == nil || folder == "." {
			return folder, err == nil
		}
	}
}

func hasWord(text, word string) bool {
	inWord := func(at int) bool {
		return at >= 0 && at < len(text) && (text[at]|0x20 >= 'a' && text[at]|0x20 <= 'z' || text[at] >= '0' && text[at] <= '9' || text[at] == '_')
	}
	for from := 0; word != ""; from++ {
		at := strings.Index(text[from:], word)
		if at < 0 {
			break
		}
		if from += at; !inWord(from-1) && !inWord(from+len(word)) {
			return true
		}
	}
	return false
}

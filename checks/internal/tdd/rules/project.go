package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

const maxSiblings = 40

// project searches the other files in the edited file's language.
type project struct {
	*reach.Files
	edited   string
	language *source.Language

	nearPaths []string
}

func newProject(files reach.Tree, edited string) *project {
	return &project{Files: files.Open(), edited: edited, language: source.LanguageOf(edited)}
}

// filesWithWord outlines the files whose text has a word.
func (p *project) filesWithWord(word string) []*source.File {
	return p.outlinesWithWord(p.In(p.language), word)
}

// siblingsWithWord is filesWithWord for the edited file's folder.
func (p *project) siblingsWithWord(word string) []*source.File {
	return p.outlinesWithWord(p.siblingPaths(), word)
}

// siblings outlines the other files in the edited file's folder.
func (p *project) siblings() []*source.File {
	return p.outlinesWhere(p.siblingPaths(), func(string) bool { return true })
}

func (p *project) siblingPaths() []string {
	if p.nearPaths == nil {
		isEdited := func(file string) bool { return file == p.edited }
		p.nearPaths = firstN(slices.DeleteFunc(p.InFolder(path.Dir(p.edited), p.language), isEdited), maxSiblings)
	}
	return p.nearPaths
}

func (p *project) outlinesWithWord(files []string, word string) []*source.File {
	return p.outlinesWhere(files, func(file string) bool { return hasWord(p.Text(file), word) })
}

// outlinesWhere leaves out the edited file, because the disk does not have the edit yet.
func (p *project) outlinesWhere(files []string, isWanted func(file string) bool) []*source.File {
	var outlines []*source.File
	for _, file := range files {
		if file == p.edited || !isWanted(file) {
			continue
		}
		if outline := p.Outline(file); outline != nil {
			outlines = append(outlines, outline)
		}
	}
	return outlines
}

// testOutlines returns the files, other than the edited one, that may hold a module's tests.
func (a *editAnalysis) testOutlines(run evidence.Record, module string) []*source.File {
	if a.language.Layout.Unit == source.ManifestUnit {
		return a.project.outlinesWhere(a.project.In(a.language), a.holdsTests)
	}
	files, _ := a.target.FilesOfModule(run.Scope, module)
	return a.project.outlinesWhere(files, a.holdsTests)
}

func (a *editAnalysis) holdsTests(file string) bool {
	if filekind.IsTest(file) {
		return true
	}
	marker := a.language.Layout.InlineTestMarker
	return marker != "" && strings.Contains(a.project.Text(file), marker)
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
	isLower := c >= 'a' && c <= 'z'
	isUpper := c >= 'A' && c <= 'Z'
	isLetter := isLower || isUpper
	isDigit := c >= '0' && c <= '9'
	return isLetter || isDigit || c == '_'
}

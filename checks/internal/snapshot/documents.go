package snapshot

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// mentions are the strings in the code that may lead to a document.
type mentions struct {
	list []mention
	// holdsCode has the folders with code in or below them.
	holdsCode map[string]bool
}

type mention struct{ folder, text string }

// Matters is false for a document or picture that no code names.
func (s Snapshot) Matters(file string) bool {
	if !filekind.IsForPeople(file) {
		return true
	}
	if s.tree.mentions == nil {
		s.tree.mentions = s.findMentions()
	}
	return slices.ContainsFunc(s.tree.mentions.list, func(m mention) bool { return s.tree.mentions.names(m, file) })
}

// names reports whether a mention gives a document's name, a pattern that fits it, or its folder if that has no code.
func (all *mentions) names(m mention, document string) bool {
	if path.Base(m.text) == path.Base(document) {
		return true
	}
	patterns := []string{path.Join(m.folder, m.text)}
	// Many a project has a folder of plans whose name is also a word in its code, such as "tasks".
	if strings.Contains(m.text, "/") || path.Ext(document) != ".md" {
		patterns = append(patterns, path.Clean(m.text))
	}
	for name := document; name != "." && !all.holdsCode[name]; name = path.Dir(name) {
		for _, pattern := range patterns {
			if matches, _ := path.Match(pattern, name); matches {
				return true
			}
		}
	}
	return false
}

// mentionCache spares reading all the code each time that a document has changed.
type mentionCache struct {
	// Folders are the names that were looked for, in order.
	Folders []string `json:"folders"`
	// Texts has the mentions of each code file, by the end of its id.
	Texts map[string][]string `json:"texts"`
}

var cachedMentions = project.Record[mentionCache]{Name: "mentions.json", Vouches: true}

func (s Snapshot) findMentions() *mentions {
	all := &mentions{holdsCode: map[string]bool{}}
	code := slices.DeleteFunc(slices.Clone(s.files), func(file git.ScannedFile) bool { return !filekind.IsCode(file.Path) })
	for _, file := range code {
		for folder := path.Dir(file.Path); !all.holdsCode[folder]; folder = path.Dir(folder) {
			all.holdsCode[folder] = true
		}
	}
	cache := mentionCache{Folders: s.namesOfDocumentFolders(all.holdsCode), Texts: map[string][]string{}}
	old, _ := cachedMentions.Load(s.tree.project) // a damaged cache is empty
	if !slices.Equal(old.Folders, cache.Folders) {
		old.Texts = nil
	}
	hasRead := false
	for _, file := range code {
		key := fmt.Sprintf("%x", file.ID[len(file.ID)/2:])
		texts, isCached := old.Texts[key]
		if !isCached && !filekind.InDependency(file.Path) {
			texts = mentionsIn(s.tree.read(file.Path), cache.Folders)
			hasRead = true
		}
		cache.Texts[key] = texts
		for _, text := range texts {
			all.list = append(all.list, mention{folder: path.Dir(file.Path), text: text})
		}
	}
	if hasRead && s.tree.project.HasRecords() {
		_ = cachedMentions.Save(s.tree.project, cache) // without it, the next search is slower
	}
	return all
}

func (s Snapshot) namesOfDocumentFolders(holdsCode map[string]bool) []string {
	names := map[string]bool{}
	for _, file := range s.files {
		for folder := path.Dir(file.Path); folder != "." && !holdsCode[folder]; folder = path.Dir(folder) {
			names[path.Base(folder)] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// mentionsIn keeps the strings that end in a document, a pattern or one of some folders.
func mentionsIn(code string, folders []string) []string {
	var texts []string
	for _, text := range stringsIn(code) {
		name := path.Base(text)
		_, isFolder := slices.BinarySearch(folders, name)
		// A star alone is seldom a path.
		isPattern := strings.Contains(name, "*.") || strings.HasSuffix(text, "/*")
		isDocument := strings.Contains(name, ".") && filekind.IsForPeople(name)
		if isFolder || isPattern || isDocument {
			// A part of the code would keep all of it in memory.
			texts = append(texts, strings.Clone(text))
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// stringsIn lists, for any language, what stands between quotes outside comments, and what Go embeds.
func stringsIn(code string) []string {
	var found []string
	for line := range strings.Lines(code) {
		line = strings.TrimSpace(line)
		if patterns, ok := strings.CutPrefix(line, "//go:embed "); ok {
			found = append(found, strings.Fields(strings.NewReplacer("all:", "", `"`, "").Replace(patterns))...)
		}
		isComment := strings.HasPrefix(line, "//") || strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "* ")
		for !isComment {
			start := strings.IndexAny(line, "\"'`")
			if start < 0 {
				break
			}
			text, rest, isClosed := strings.Cut(line[start+1:], line[start:start+1])
			if !isClosed {
				break
			}
			found = append(found, text)
			line = rest
		}
	}
	return found
}

package snapshot

import (
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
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

// findMentions reads all the code, once for a scan.
func (s Snapshot) findMentions() *mentions {
	all := &mentions{holdsCode: map[string]bool{}}
	var code []string
	isFolderName := map[string]bool{}
	for _, file := range s.files {
		if !filekind.IsCode(file.Path) {
			for name := range strings.SplitSeq(path.Dir(file.Path), "/") {
				isFolderName[name] = true
			}
			continue
		}
		for folder := path.Dir(file.Path); !all.holdsCode[folder]; folder = path.Dir(folder) {
			all.holdsCode[folder] = true
		}
		if !filekind.InDependency(file.Path) {
			code = append(code, file.Path)
		}
	}
	for _, file := range code {
		for _, text := range stringsIn(s.tree.read(file)) {
			// A star alone is seldom a path.
			isPattern := strings.Contains(text, "*.") || strings.HasSuffix(text, "/*")
			if isPattern || isFolderName[path.Base(text)] || filekind.IsForPeople(text) {
				all.list = append(all.list, mention{folder: path.Dir(file), text: strings.Clone(text)})
			}
		}
	}
	return all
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

package plan

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/report"
)

// treeDrawing is what stands before a name in a file tree.
const treeDrawing = " \t\u00a0│├└─┬┣┗┃━|`+-\\"

var newFile = remark{stance: affirmation, change: report.Create}

// treeEntry is a file in a drawing of folders.
type treeEntry struct {
	name token
	// said is what the comment beside it, or beside its folder, says.
	said remark
}

// treeFolder is a folder whose entries are being read.
type treeFolder struct {
	indent int
	path   string
	isNew  bool
}

// readTree reads a drawing of folders. A tree also shows the files around the work, so something must set a file
// apart: a comment that says it changes, or a title that says so of all.
func (r *reader) readTree(lines []markdown.RawLine, s scope) {
	entries := parseTree(lines)
	s.wholeList = false
	anyMarked := slices.ContainsFunc(entries, func(entry treeEntry) bool { return entry.said.stance == affirmation })
	allChange := s.role == fileList && s.change != "" && !anyMarked
	for _, entry := range entries {
		if allChange || entry.said.stance == affirmation || entry.said.stance == hedge {
			r.claim([]name{{token: entry.name}}, entry.said, listed, s)
		}
	}
}

// parseTree returns nothing for a block in which most lines are no names of files or folders.
func parseTree(lines []markdown.RawLine) []treeEntry {
	var entries []treeEntry
	var open []treeFolder
	var roots []string
	otherLines := 0
	for _, line := range lines {
		text := strings.TrimLeft(line.Text, treeDrawing)
		if text == "" {
			continue
		}
		indent := utf8.RuneCountInString(line.Text[:len(line.Text)-len(text)])
		for len(open) > 0 && open[len(open)-1].indent >= indent {
			open = open[:len(open)-1]
		}
		word, comment, _ := strings.Cut(text, " ")
		var parent treeFolder
		if len(open) > 0 {
			parent = open[len(open)-1]
		} else {
			roots = append(roots, word)
		}
		fullPath := Normalize(parent.path + word)
		if strings.HasSuffix(word, "/") && len(fullPath) < longestName {
			isNew := parent.isNew || readTreeComment(comment).change == report.Create
			open = append(open, treeFolder{indent: indent, path: fullPath, isNew: isNew})
			continue
		}
		file, shape := fileName(fullPath, true)
		if shape != oneFile {
			otherLines++
			continue
		}
		entry := treeEntry{name: token{text: file, shape: shape, quoted: true, line: line.Line}, said: readTreeComment(comment)}
		if parent.isNew {
			entry.said = entry.said.or(newFile)
		}
		entries = append(entries, entry)
	}
	if otherLines > len(entries) {
		return nil
	}
	// One folder at the root may be the project's own. Leaving out a real one does no harm,
	// since a name stands for the file that ends in it.
	if len(roots) == 1 && strings.HasSuffix(roots[0], "/") && strings.Count(roots[0], "/") == 1 {
		for i := range entries {
			entries[i].name.text = strings.TrimPrefix(entries[i].name.text, roots[0])
		}
	}
	return entries
}

// readTreeComment takes only a change word that opens the comment or stands alone in it. The rest describes the file.
func readTreeComment(comment string) remark {
	ts := tokenizeRaw(markdown.RawLine{Text: comment}).skip(isNoWord)
	said := readRemark(ts)
	if said.weakens() {
		return said
	}
	for i, t := range ts {
		standsAlone := !ts.at(i-1).isWord() && !ts.at(i+1).isWord()
		opensComment := i == 0 && (t.is(revises) || t.isMark("new", "add", "modified", "updated"))
		if t.is(changes) && (standsAlone || opensComment) {
			return affirm(ts[i:], true)
		}
	}
	return remark{}
}

package plan

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
)

// readFrontMatter reads the keys that list files, such as GSD's files_modified, and the tasks of Cursor's todos.
func (r *reader) readFrontMatter(lines []markdown.RawLine) {
	var s scope
	listsFiles := false
	inTodos := false
	for _, line := range lines {
		key, value, hasKey := strings.Cut(line.Text, ":")
		isTopLevel := hasKey && key != "" && !strings.ContainsAny(key[:1], " \t-")
		if isTopLevel {
			words := strings.NewReplacer("_", " ", "-", " ").Replace(key)
			keyTitle := newTitle(tokenizeRaw(markdown.RawLine{Text: words}))
			s = scope{}.under(keyTitle)
			s.wholeList = true
			listsFiles = s.role == fileList && (keyTitle.main.has(files) || key == "changes")
			inTodos = key == "todos"
			line.Text = value
		}
		if listsFiles {
			r.readPathList(line, s)
		}
		if inTodos && strings.TrimLeft(key, " \t-") == "content" {
			task := markdown.RawLine{Line: line.Line, Text: strings.Trim(value, ` "'`)}
			r.readStatement(tokenizeRaw(task), surroundings{}, scope{inList: true, subject: codeSubject})
		}
	}
}

// readFilesTags reads <files>a.ts, b.ts</files>, with which GSD lists the files of a task.
func (r *reader) readFilesTags(text string, blocks []markdown.Block) {
	const opening, closing = "<files>", "</files>"
	if !strings.Contains(text, opening) {
		return
	}
	inExample := map[int]bool{}
	markdown.Walk(blocks, func(block markdown.Block) {
		if block.Language != "" {
			for _, line := range block.Raw {
				inExample[line.Line] = true
			}
		}
	})
	isOpen := false
	for i, line := range markdown.Lines(text) {
		content, opens := strings.CutPrefix(strings.TrimSpace(line), opening)
		if inExample[i+1] || (!opens && !isOpen) {
			continue
		}
		content, _, closes := strings.Cut(content, closing)
		// The next tag ends a list that is never closed.
		isOpen = !closes && !strings.HasPrefix(content, "<")
		r.readPathList(markdown.RawLine{Line: i + 1, Text: content}, scope{role: fileList, wholeList: true})
	}
}

// readPathList reads a line of paths that are separated by commas, as a YAML list or an item of one.
func (r *reader) readPathList(line markdown.RawLine, s scope) {
	text, comment, _ := strings.Cut(line.Text, " #")
	text = strings.TrimPrefix(strings.TrimSpace(text), "- ")
	if strings.HasPrefix(text, "[") {
		text = strings.TrimSuffix(text[1:], "]")
	}
	for item := range strings.SplitSeq(text, ",") {
		written, note, _ := strings.Cut(strings.TrimSpace(item), " ")
		path, shape := fileName(strings.Trim(written, "\"'`"), true)
		// Alone in such a list, bin/setup is a file.
		if shape == maybeFile && note == "" {
			shape = oneFile
		}
		if shape < manyFiles {
			continue
		}
		said := readRemark(tokenizeRaw(markdown.RawLine{Text: note + " " + comment}))
		r.claim([]name{{token: token{text: path, shape: shape, quoted: true, line: line.Line}}}, said, listed, s)
	}
}

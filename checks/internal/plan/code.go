package plan

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
)

// outlineLanguages are those in which plans write file trees and task lists. A block in any other is content to write.
var outlineLanguages = []string{"", "text", "txt", "plain", "plaintext", "tree", "bash", "sh", "shell", "yaml", "yml"}

var commandWords = []string{"CREATE", "MODIFY", "UPDATE", "DELETE"}

func (r *reader) readCode(block markdown.Block, s scope) {
	if !slices.Contains(outlineLanguages, block.Language) || s.subject == documentSubject {
		return
	}
	if s.role < discussion && r.readCommands(block.Raw, s) {
		return
	}
	r.readTree(block.Raw, s)
}

func tokenizeRaw(line markdown.RawLine) tokens {
	text := markdown.Text{Line: line.Line}
	for i, piece := range strings.Split(line.Text, "`") {
		text.Spans = append(text.Spans, markdown.Span{Text: piece, Code: i%2 == 1})
	}
	return tokenize(text)
}

// readCommands reads lines such as "MODIFY src/a.py:" and "CREATE: src/b.py", and reports whether there were any.
func (r *reader) readCommands(lines []markdown.RawLine, s scope) bool {
	first := len(r.claims)
	for _, line := range lines {
		if !slices.ContainsFunc(commandWords, func(word string) bool { return strings.Contains(line.Text, word) }) {
			continue
		}
		ts := withoutNumbering(tokenizeRaw(line))
		object := ts[min(1, len(ts)):].skip(token.isSeparator)
		if ts.at(0).is(changes) && object.at(0).isFile() {
			names, tail := group(object)
			r.claim(names, afterChangeLabel(readRemark(tail)), outright, s.labelled(ts[:1]))
		}
	}
	return len(r.claims) > first
}

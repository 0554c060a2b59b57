package plan

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
)

// paragraphResult is what a paragraph says about the blocks after it.
type paragraphResult struct {
	// next is the scope of a list, table or code block right after it.
	next scope
	// rest is the scope of the rest of its section or item.
	rest scope
}

// surroundings is the text around a statement, which may say what happens to the file that it opens with.
type surroundings struct {
	// statements are those of the whole paragraph, and index is this one's.
	statements []tokens
	index      int
	// blocks follow the paragraph.
	blocks []markdown.Block
}

func (r *reader) readParagraph(block markdown.Block, following []markdown.Block, s scope) paragraphResult {
	result := paragraphResult{next: s, rest: s}
	if isQuotation(block.Lines) && s.role != fileList {
		return result
	}
	all := splitStatements(block.Lines)
	for i, statement := range all {
		current := result.rest
		if i > 0 && s.inList && !isLabelled(statement) {
			// Only an item's first statement is the listing.
			current = result.next
			if current.role == fileList {
				current = current.with(neutral)
			}
		}
		first := len(r.claims)
		r.readStatement(statement, surroundings{statements: all, index: i, blocks: following}, current)

		if path, ok := r.firmFileSince(first); ok {
			result.next = s.detailing(path)
			continue
		}
		switch {
		case saysNoFiles(statement):
			result.rest = s.with(max(s.role, optional))
			result.next = result.rest
		case introducesList(statement, block, s):
			result.next = result.rest.after(statement, func() bool { return instructionFollowsList(following) })
		}
	}
	return result
}

// isQuotation recognises prose that is all between one pair of quotation marks. It is text to be written, and no instruction.
func isQuotation(lines []markdown.Text) bool {
	var texts []string
	for _, line := range lines {
		texts = append(texts, line.String())
	}
	text := strings.NewReplacer("“", `"`, "”", `"`).Replace(strings.Join(texts, " "))
	isEnclosed := strings.HasPrefix(text, `"`) && strings.HasSuffix(text, `"`) && strings.Count(text, `"`) == 2
	return isEnclosed && strings.Contains(text, " ")
}

// saysNoFiles recognises "Files: none", after which a task's edits are only trials.
func saysNoFiles(statement tokens) bool {
	label := statement.until(":")
	return label.consistsOf(files, changes|fills|places) && statement.at(len(label)+1).is(none)
}

func introducesList(statement tokens, paragraph markdown.Block, s scope) bool {
	endsInColon := statement.at(len(statement) - 1).isMark(":")
	isShortItem := s.inList && !s.inTask && statement.wordCount() <= 3
	return endsInColon || isShortItem || isAllBold(paragraph.Lines[len(paragraph.Lines)-1])
}

func isAllBold(line markdown.Text) bool {
	return !slices.ContainsFunc(line.Spans, func(span markdown.Span) bool {
		return !span.Bold && strings.TrimSpace(span.Text) != ""
	})
}

// instructionFollowsList recognises "Delete both." after a list.
func instructionFollowsList(blocks []markdown.Block) bool {
	if len(blocks) < 2 || blocks[1].Kind != markdown.Paragraph {
		return false
	}
	ts := tokenize(blocks[1].Lines[0])
	return ts.at(0).isVerb() && ts.at(1).isMark("both", "them", "these", "all", "each")
}

// splitStatements splits a paragraph at full stops, and at lines that open with a label.
func splitStatements(lines []markdown.Text) []tokens {
	var statements []tokens
	var joined tokens
	for _, line := range lines {
		ts := tokenize(line)
		if !line.Spans[0].Bold && !isLabelled(ts) {
			joined = append(joined, ts...)
			continue
		}
		statements = appendSentences(statements, joined)
		joined = ts
	}
	return appendSentences(statements, joined)
}

func appendSentences(statements []tokens, ts tokens) []tokens {
	start := 0
	for i := range ts {
		if endsSentence(ts, i) {
			statements = appendStatement(statements, ts[start:i])
			start = i + 1
		}
	}
	return appendStatement(statements, ts[start:])
}

func endsSentence(ts tokens, i int) bool {
	// In "`a.go`: add the flag; `b.go`: pass it on", each file has a sentence of its own.
	if ts[i].isMark(";") {
		return ts.at(i+1).isFile() && ts.at(i+2).isSeparator()
	}
	return ts[i].isMark(".") && !ts.at(i-1).isMark("e.g", "i.e", "vs", "etc")
}

// appendStatement leaves out the full stops that ended no sentence.
func appendStatement(statements []tokens, ts tokens) []tokens {
	ts = slices.DeleteFunc(ts, func(t token) bool { return t.isMark(".") })
	if len(ts) == 0 {
		return statements
	}
	return append(statements, ts)
}

// readStatement reads one sentence or list item.
func (r *reader) readStatement(ts tokens, around surroundings, s scope) {
	if !slices.ContainsFunc(ts, func(t token) bool { return t.shape != notFile }) {
		return
	}
	ts = withoutNumbering(ts)
	outer := s
	// A second label is read too, as in "Backend: New file: `a.go`".
	for range 2 {
		if !isLabelled(ts) {
			break
		}
		s = s.labelled(ts.until(":"))
		ts = withoutLabel(ts)
	}
	if !r.readSubject(ts, around, s) {
		r.readInstruction(ts, s)
	}
	// "Run: a_test.go" in a list is a step, and "Input: spec.md" above it is not.
	if s.inList {
		s = outer
	}
	r.mention(ts, s)
}

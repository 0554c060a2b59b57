package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	tableast "github.com/yuin/goldmark/v2/extension/ast"
)

// Span is a run of text in one style.
type Span struct {
	Text       string
	Code, Bold bool
}

// Text is one line of a paragraph, or one cell.
type Text struct {
	Line  int
	Spans []Span
}

// String is the text without its markup.
func (t Text) String() string {
	var plain strings.Builder
	for _, span := range t.Spans {
		plain.WriteString(span.Text)
	}
	return strings.TrimSpace(plain.String())
}

// flattener flattens a block's inline nodes into lines of spans.
type flattener struct {
	*document
	lines   []Text
	current Text
	style   Span
	pending strings.Builder
}

func (d *document) lines(block ast.Node) []Text {
	f := flattener{document: d}
	f.children(block, false)
	f.endLine()
	return f.lines
}

func (f *flattener) children(parent ast.Node, bold bool) {
	for node := range parent.Children() {
		if f.current.Line == 0 && node.Pos() >= 0 {
			f.current.Line = f.lineAt(node.Pos())
		}
		switch node := node.(type) {
		case *ast.Text:
			f.write(node.Value.Value(f.source), Span{Bold: bold})
			if node.SoftLineBreak() || node.HardLineBreak() {
				f.endLine()
			}
		case *ast.CodeSpan:
			f.write(node.Value.Value(f.source), Span{Code: true, Bold: bold})
			f.endSpan()
		case *ast.RawHTML:
			f.write(htmlText(node.Value.Value(f.source)), Span{Bold: bold})
		case *ast.Strong:
			f.strong(node, bold)
		case *ast.Link:
			f.link(node, bold)
		case *tableast.Strikethrough, *ast.Image:
			// What is struck out no longer counts.
			continue
		default:
			f.children(node, bold)
		}
	}
}

// link writes the destination in place of a text that only shortens it, as in [a.go](src/a.go).
func (f *flattener) link(node *ast.Link, bold bool) {
	destination := node.Destination.Value(f.source)
	if node.ChildCount() != 1 || !isShortFor(f.plainText(node.FirstChild()), destination) {
		f.children(node, bold)
		return
	}
	f.write(destination, Span{Code: true, Bold: bold})
	f.endSpan()
}

// plainText is "" for a node with markup in it.
func (f *flattener) plainText(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Text:
		return node.Value.Value(f.source)
	case *ast.CodeSpan:
		return node.Value.Value(f.source)
	}
	return ""
}

// isShortFor reports whether a label is the end of a path from the project's root.
func isShortFor(label, destination string) bool {
	switch {
	case strings.Contains(destination, ":"):
		return false // https://example.com/a.go
	case strings.HasPrefix(destination, "/"), strings.HasPrefix(destination, "../"):
		return false // /home/me/a.go, ../src/a.go
	}
	return label != "" && strings.HasSuffix(destination, "/"+label)
}

// strong keeps the underscores of a name such as __init__.py, which Markdown reads as bold.
func (f *flattener) strong(node *ast.Strong, bold bool) {
	if !f.isPartOfPath(node) {
		f.children(node, true)
		return
	}
	f.write("__", Span{Bold: bold})
	f.children(node, bold)
	f.write("__", Span{Bold: bold})
}

func (f *flattener) isPartOfPath(node *ast.Strong) bool {
	next, ok := node.NextSibling().(*ast.Text)
	if !ok || node.Pos() < 0 || f.source[node.Pos()] != '_' {
		return false
	}
	rest := next.Value.Value(f.source)
	if len(rest) < 2 || rest[1] == ' ' {
		return false // the full stop of "Do it __now__. Then"
	}
	return rest[0] == '.' || rest[0] == '/'
}

// htmlText drops real markup, and keeps a <placeholder> that only looks like it.
func htmlText(tag string) string {
	name := strings.ToLower(strings.Trim(tag, "</> "))
	switch name {
	case "br", "b", "i", "em", "strong", "code", "sub", "sup", "kbd":
		return " "
	}
	if strings.HasPrefix(name, "!--") {
		return " "
	}
	return tag
}

func (f *flattener) write(text string, style Span) {
	if style != f.style {
		f.endSpan()
		f.style = style
	}
	f.pending.WriteString(text)
}

func (f *flattener) endSpan() {
	if f.pending.Len() > 0 {
		span := f.style
		span.Text = f.pending.String()
		f.current.Spans = append(f.current.Spans, span)
		f.pending.Reset()
	}
}

func (f *flattener) endLine() {
	f.endSpan()
	if len(f.current.Spans) > 0 {
		f.lines = append(f.lines, f.current)
	}
	f.current = Text{}
}

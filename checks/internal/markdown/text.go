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

// inliner flattens a block's inline nodes into lines of spans.
type inliner struct {
	*document
	lines   []Text
	current Text
	style   Span
	pending strings.Builder
}

func (d *document) lines(block ast.Node) []Text {
	in := inliner{document: d}
	in.children(block, false)
	in.endLine()
	return in.lines
}

func (in *inliner) children(parent ast.Node, bold bool) {
	for node := range parent.Children() {
		if in.current.Line == 0 && node.Pos() >= 0 {
			in.current.Line = in.lineAt(node.Pos())
		}
		switch node := node.(type) {
		case *ast.Text:
			in.write(node.Value.Value(in.source), Span{Bold: bold})
			if node.SoftLineBreak() || node.HardLineBreak() {
				in.endLine()
			}
		case *ast.CodeSpan:
			in.write(node.Value.Value(in.source), Span{Code: true, Bold: bold})
			in.endSpan()
		case *ast.RawHTML:
			in.write(htmlText(node.Value.Value(in.source)), Span{Bold: bold})
		case *ast.Strong:
			in.strong(node, bold)
		case *tableast.Strikethrough, *ast.Image:
			// What is struck out no longer counts.
		default:
			in.children(node, bold)
		}
	}
}

// strong keeps the underscores of a name such as __init__.py, which Markdown reads as bold.
func (in *inliner) strong(node *ast.Strong, bold bool) {
	if next, ok := node.NextSibling().(*ast.Text); ok && node.Pos() >= 0 && in.source[node.Pos()] == '_' {
		if rest := next.Value.Value(in.source); len(rest) > 1 && (rest[0] == '.' || rest[0] == '/') && rest[1] != ' ' {
			in.write("__", Span{Bold: bold})
			in.children(node, bold)
			in.write("__", Span{Bold: bold})
			return
		}
	}
	in.children(node, true)
}

// htmlText drops real markup, and keeps a <placeholder> that only looks like it.
func htmlText(tag string) string {
	switch name := strings.ToLower(strings.Trim(tag, "</> ")); name {
	case "br", "b", "i", "em", "strong", "code", "sub", "sup", "kbd":
		return " "
	default:
		if strings.HasPrefix(name, "!--") {
			return " "
		}
		return tag
	}
}

func (in *inliner) write(text string, style Span) {
	if style != in.style {
		in.endSpan()
		in.style = style
	}
	in.pending.WriteString(text)
}

func (in *inliner) endSpan() {
	if in.pending.Len() > 0 {
		span := in.style
		span.Text = in.pending.String()
		in.current.Spans = append(in.current.Spans, span)
		in.pending.Reset()
	}
}

func (in *inliner) endLine() {
	in.endSpan()
	if len(in.current.Spans) > 0 {
		in.lines = append(in.lines, in.current)
	}
	in.current = Text{}
}

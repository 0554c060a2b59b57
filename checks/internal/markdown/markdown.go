// Package markdown reduces a document to what its readers need: headings, paragraphs,
// lists, tables, code blocks and front matter, each with its line. HTML blocks are left out.
package markdown

import (
	"sort"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	tableast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
)

// Kind is the sort of a block.
type Kind int

// The sorts of block.
const (
	Heading Kind = iota
	Paragraph
	List
	Item
	Table
	Code
	FrontMatter
)

// Block is one element of a document.
type Block struct {
	Kind Kind
	// Level is a heading's depth, from 1.
	Level int
	// Lines is the text of a heading or paragraph.
	Lines []Text
	// Children are a list's items, or an item's blocks.
	Children []Block
	// Task and Ticked describe an item's check box.
	Task, Ticked bool
	// Header is nil for a table's rows that stand without one.
	Header *Row
	Rows   []Row
	// Language is that of a code block, in lower case.
	Language string
	// Raw is the text of a code block or of front matter.
	Raw []RawLine
	// Unclosed is set for a code block that lacks a closing fence, and so takes in the text after it.
	Unclosed bool
}

// Row is one line of a table.
type Row struct {
	Line  int
	Cells []Text
}

// RawLine is a line as it is written, without its ending.
type RawLine struct {
	Line int
	Text string
}

// Parse reads a document.
func Parse(text string) ([]Block, error) {
	if text == "" {
		return nil, nil
	}
	if strings.Contains(text, "\r") {
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	}
	if err := checkLimits(text); err != nil {
		return nil, err
	}
	lines := strings.Split(withoutColours(text), "\n")
	frontMatter := takeFrontMatter(lines)
	blankNestedFences(lines)

	d := newDocument(lines)
	extensions := parser.WithExtensions(
		extension.NewTableParser(), extension.NewTaskListItemParser(), extension.NewStrikethroughParser())
	blocks := d.blocks(parser.New(extensions).Parse(d.source))
	if frontMatter != nil {
		blocks = append([]Block{{Kind: FrontMatter, Raw: frontMatter}}, blocks...)
	}
	return blocks, nil
}

type document struct {
	source []byte
	// lineStarts are the offsets of the lines in source.
	lineStarts []int
}

func newDocument(lines []string) *document {
	d := &document{source: []byte(strings.Join(lines, "\n")), lineStarts: make([]int, len(lines))}
	offset := 0
	for i, line := range lines {
		d.lineStarts[i] = offset
		offset += len(line) + 1
	}
	return d
}

// lineAt returns the number, from 1, of the line that holds an offset.
func (d *document) lineAt(offset int) int { return sort.SearchInts(d.lineStarts, offset+1) }

func (d *document) blocks(parent ast.Node) []Block {
	var blocks []Block
	for node := range parent.Children() {
		switch node := node.(type) {
		case *ast.Heading:
			blocks = append(blocks, Block{Kind: Heading, Level: node.Level, Lines: d.lines(node)})
		case *ast.Paragraph:
			blocks = appendParagraph(blocks, d.lines(node))
		case *ast.Blockquote:
			blocks = append(blocks, d.blocks(node)...)
		case *ast.List:
			blocks = append(blocks, Block{Kind: List, Children: d.blocks(node)})
		case *ast.ListItem:
			status, isTask := extension.TaskStatusOf(node)
			isTicked := status == extension.TaskStatusCompleted
			blocks = append(blocks, Block{Kind: Item, Children: d.blocks(node), Task: isTask, Ticked: isTicked})
		case *tableast.Table:
			blocks = append(blocks, d.table(node))
		case *ast.CodeBlock:
			blocks = append(blocks, d.code(node))
		}
	}
	return blocks
}

func (d *document) code(node *ast.CodeBlock) Block {
	language, _ := node.Language(d.source)
	block := Block{Kind: Code, Language: strings.ToLower(language)}
	segments := node.Value.Segments()
	if len(segments) == 0 {
		return block
	}
	block.Raw = make([]RawLine, len(segments))
	firstLine := d.lineAt(segments[0].Start)
	for i, segment := range segments {
		text := strings.TrimSuffix(string(d.source[segment.Start:segment.Stop]), "\n")
		block.Raw[i] = RawLine{Line: firstLine + i, Text: text}
	}
	reachesEnd := segments[len(segments)-1].Stop == len(d.source)
	block.Unclosed = node.CodeBlockKind == ast.CodeBlockKindFenced && (reachesEnd || leavesFenceOpen(block.Raw))
	return block
}

// Walk calls visit for every block, however deep in lists.
func Walk(blocks []Block, visit func(Block)) {
	for _, block := range blocks {
		visit(block)
		Walk(block.Children, visit)
	}
}

// Tables returns every table, however deep in lists.
func Tables(blocks []Block) []Block {
	var tables []Block
	Walk(blocks, func(block Block) {
		if block.Kind == Table {
			tables = append(tables, block)
		}
	})
	return tables
}

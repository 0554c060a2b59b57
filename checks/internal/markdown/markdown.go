// Package markdown reduces a document to what its readers need: headings,
// paragraphs, lists and tables, each with its line. Code blocks and HTML
// comments are left out, because what they hold is an example or an aside.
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
}

// Row is one line of a table.
type Row struct {
	Line  int
	Cells []Text
}

// Parse reads a document.
func Parse(text string) ([]Block, error) {
	if text == "" {
		return nil, nil
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	if err := withinLimits(text); err != nil {
		return nil, err
	}
	d := document{source: []byte(text)}
	offset := 0
	for line := range strings.Lines(text) {
		d.lineStarts = append(d.lineStarts, offset)
		offset += len(line)
	}
	root := parser.New(parser.WithExtensions(extension.NewTableParser(), extension.NewTaskListItemParser(), extension.NewStrikethroughParser())).Parse(d.source)
	return d.blocks(root), nil
}

type document struct {
	source     []byte
	lineStarts []int
}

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
			status, task := extension.TaskStatusOf(node)
			blocks = append(blocks, Block{Kind: Item, Children: d.blocks(node), Task: task, Ticked: status == extension.TaskStatusCompleted})
		case *tableast.Table:
			blocks = append(blocks, d.table(node))
		}
	}
	return blocks
}

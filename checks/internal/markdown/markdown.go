// Package markdown reduces a document to what its readers need: headings,
// paragraphs, lists and tables, each with its line. Code blocks and HTML
// comments are left out, because what they hold is an example or an aside.
package markdown

import (
	"fmt"
	"sort"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	tableast "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
)

// The limits of a document.
const (
	SizeLimit    = 1 << 20
	NestingLimit = 32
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
	if len(text) > SizeLimit {
		return nil, fmt.Errorf("it is larger than the limit of %d KiB", SizeLimit>>10)
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	d := document{source: []byte(text)}
	offset := 0
	for line := range strings.Lines(text) {
		d.lineStarts = append(d.lineStarts, offset)
		offset += len(line)
		if nesting(line) > NestingLimit {
			return nil, fmt.Errorf("line %d is nested deeper than the limit of %d levels", len(d.lineStarts), NestingLimit)
		}
	}
	root := parser.New(parser.WithExtensions(extension.TableParser, extension.TaskListItemParser, extension.StrikethroughParser)).Parse(d.source)
	return d.blocks(root), nil
}

// nesting estimates the lists and quotes that a line opens or continues.
func nesting(line string) int {
	depth, indent := 0, 0
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == ' ':
			indent++
		case c == '\t':
			indent += 4
		case c == '>':
			depth++
		case strings.IndexByte("-*+.)", c) >= 0 && i+1 < len(line) && (line[i+1] == ' ' || line[i+1] == '\t'):
			depth, indent = depth+1+indent/4, 0
			i++
		case c < '0' || c > '9':
			return depth
		}
	}
	return depth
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

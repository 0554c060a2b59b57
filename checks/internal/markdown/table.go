package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	tableast "github.com/yuin/goldmark/v2/extension/ast"
)

func (d *document) table(node *tableast.Table) Block {
	table := Block{Kind: Table}
	for part := range node.Children() {
		if part.Kind() == tableast.KindTableHeader {
			header := d.row(part)
			table.Header = &header
			continue
		}
		for row := range part.Children() {
			table.Rows = append(table.Rows, d.row(row))
		}
	}
	return table
}

func (d *document) row(node ast.Node) Row {
	row := Row{Line: d.lineAt(node.Pos())}
	for cell := range node.Children() {
		text := Text{Line: row.Line}
		for _, line := range d.lines(cell) {
			text.Spans = append(text.Spans, line.Spans...)
		}
		row.Cells = append(row.Cells, text)
	}
	return row
}

// appendParagraph adds a paragraph, making a table of any lines in it that are
// rows: those without a header, or parted from theirs by a blank line.
func appendParagraph(blocks []Block, lines []Text) []Block {
	continues := false
	for _, line := range lines {
		row, isRow := looseRow(line)
		last := len(blocks) - 1
		switch {
		case !isRow && continues && blocks[last].Kind == Paragraph:
			blocks[last].Lines = append(blocks[last].Lines, line)
		case !isRow:
			blocks = append(blocks, Block{Kind: Paragraph, Lines: []Text{line}})
		case last < 0 || blocks[last].Kind != Table || !continues && !blocks[last].fits(row):
			blocks = append(blocks, Block{Kind: Table, Rows: []Row{row}})
		case isRule(row) && blocks[last].Header == nil && len(blocks[last].Rows) == 1:
			blocks[last].Header, blocks[last].Rows = &blocks[last].Rows[0], nil
		case !isRule(row):
			blocks[last].Rows = append(blocks[last].Rows, row)
		}
		continues = true
	}
	return blocks
}

func (b Block) fits(row Row) bool { return b.Header != nil && len(b.Header.Cells) == len(row.Cells) }

func isRule(row Row) bool {
	return !slices.ContainsFunc(row.Cells, func(cell Text) bool {
		return cell.String() == "" || strings.Trim(cell.String(), ":-") != ""
	})
}

func looseRow(line Text) (Row, bool) {
	if line.Spans[0].Code || !strings.HasPrefix(line.Spans[0].Text, "|") {
		return Row{}, false
	}
	cells := []Text{{}}
	for _, span := range line.Spans {
		pieces := []string{span.Text}
		if !span.Code {
			pieces = strings.Split(span.Text, "|")
		}
		for i, piece := range pieces {
			if i > 0 {
				cells = append(cells, Text{Line: line.Line})
			}
			span.Text = piece
			cells[len(cells)-1].Spans = append(cells[len(cells)-1].Spans, span)
		}
	}
	cells = cells[1:]
	if cells[len(cells)-1].String() == "" {
		cells = cells[:len(cells)-1]
	}
	return Row{Line: line.Line, Cells: cells}, len(cells) > 1
}

// Tables returns every table, however deep in lists.
func Tables(blocks []Block) []Block {
	var tables []Block
	for _, block := range blocks {
		if block.Kind == Table {
			tables = append(tables, block)
		}
		tables = append(tables, Tables(block.Children)...)
	}
	return tables
}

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

// appendParagraph adds a paragraph. Lines in it that are rows become a table:
// those without a header, or parted from theirs by a blank line.
func appendParagraph(blocks []Block, lines []Text) []Block {
	for i, line := range lines {
		isFirst := i == 0
		if row, isRow := looseRow(line); isRow {
			blocks = appendRow(blocks, row, isFirst)
			continue
		}
		if isFirst || blocks[len(blocks)-1].Kind != Paragraph {
			blocks = append(blocks, Block{Kind: Paragraph})
		}
		paragraph := &blocks[len(blocks)-1]
		paragraph.Lines = append(paragraph.Lines, line)
	}
	return blocks
}

func appendRow(blocks []Block, row Row, followsBlankLine bool) []Block {
	newTable := Block{Kind: Table, Rows: []Row{row}}
	if len(blocks) == 0 || blocks[len(blocks)-1].Kind != Table {
		return append(blocks, newTable)
	}
	table := &blocks[len(blocks)-1]
	fitsHeader := table.Header != nil && len(table.Header.Cells) == len(row.Cells)
	if followsBlankLine && !fitsHeader {
		return append(blocks, newTable)
	}
	if !isRule(row) {
		table.Rows = append(table.Rows, row)
	} else if table.Header == nil && len(table.Rows) == 1 {
		table.Header = &table.Rows[0]
		table.Rows = nil
	}
	return blocks
}

// isRule recognises the line under a header.
func isRule(row Row) bool {
	return !slices.ContainsFunc(row.Cells, func(cell Text) bool {
		return cell.String() == "" || strings.Trim(cell.String(), ":-") != ""
	})
}

// looseRow splits a paragraph's line into cells, if it is written as a row.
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
			cell := &cells[len(cells)-1]
			cell.Spans = append(cell.Spans, span)
		}
	}
	// What stands before the first bar and after the last is no cell.
	cells = cells[1:]
	if cells[len(cells)-1].String() == "" {
		cells = cells[:len(cells)-1]
	}
	return Row{Line: line.Line, Cells: cells}, len(cells) > 1
}

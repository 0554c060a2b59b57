package render

import (
	"strings"
	"unicode/utf8"
)

const (
	// maxColumnWidth keeps one very long cell from pushing the other rows off the screen.
	maxColumnWidth = 64
	columnGap      = 2
)

// row is a line of a table. Its style applies to the first cell only.
type row struct {
	style style
	cells []string
}

func newRow(s style, cells ...string) row { return row{style: s, cells: cells} }

// table prints rows in aligned columns. It leaves out a column that is empty in every row.
func (p *Printer) table(rows []row) {
	widths := columnWidths(rows)
	for _, r := range rows {
		parts := []string{"  "}
		for column, cell := range r.cells {
			if widths[column] == 0 {
				continue
			}
			cellStyle := plain
			if column == 0 {
				cellStyle = r.style
			}
			padding := max(0, widths[column]-utf8.RuneCountInString(cell)) + columnGap
			parts = append(parts, p.styled(cellStyle, cell), strings.Repeat(" ", padding))
		}
		p.line(parts...)
	}
}

func columnWidths(rows []row) map[int]int {
	widths := map[int]int{}
	for _, r := range rows {
		for column, cell := range r.cells {
			width := min(utf8.RuneCountInString(cell), maxColumnWidth)
			widths[column] = max(widths[column], width)
		}
	}
	return widths
}

package markdown

import "strings"

// Lines splits a document as [Parse] counts lines, keeping each line's ending.
func Lines(text string) []string {
	var lines []string
	for text != "" {
		end := strings.IndexAny(text, "\r\n") + 1
		if end == 0 {
			end = len(text)
		} else if strings.HasPrefix(text[end-1:], "\r\n") {
			end++
		}
		lines = append(lines, text[:end])
		text = text[end:]
	}
	return lines
}

// SplitRow returns the cells of a table's line as they are written, padding and all.
func SplitRow(line string) []string {
	line = strings.TrimRight(line, " \t\r\n")
	line = strings.TrimLeft(line, " \t>")
	line = strings.TrimPrefix(line, "|")
	var cells []string
	start := 0
	for i := range len(line) {
		if line[i] == '|' && (i == 0 || line[i-1] != '\\') {
			cells = append(cells, line[start:i])
			start = i + 1
		}
	}
	if start < len(line) {
		cells = append(cells, line[start:])
	}
	return cells
}

// Escape keeps one line of text from ending a cell, or becoming HTML or a link.
func Escape(text string) string {
	return strings.NewReplacer(`\`, `\\`, `|`, `\|`, `<`, `\<`, `](`, `]\(`).Replace(text)
}

// Unescape undoes [Escape].
func Unescape(text string) string {
	return strings.NewReplacer(`\\`, `\`, `\|`, `|`, `\<`, `<`, `\(`, `(`).Replace(text)
}

package markdown

import (
	"fmt"
	"strings"
)

// SizeLimit is the size of the largest document.
const SizeLimit = 1 << 20

// Past these, the parser's time or memory grows faster than the document.
const (
	nestingLimit    = 32
	cellLimit       = 250_000
	definitionLimit = 5_000
	markLimit       = 200_000
)

// A few short lines of nothing but marks are decoration, and cost little however deep they look.
const (
	decorationsAllowed = 100
	longestDecoration  = 200
)

func checkLimits(text string) error {
	if len(text) > SizeLimit {
		return fmt.Errorf("it is larger than the limit of %d KiB", SizeLimit>>10)
	}
	marks := strings.Count(text, "[") + strings.Count(text, "*") + strings.Count(text, "_")
	if marks > markLimit {
		return fmt.Errorf("it passes the limit of %d brackets and emphasis marks", markLimit)
	}
	var counts lineCounts
	for line := range strings.Lines(text) {
		if err := counts.add(line); err != nil {
			return err
		}
	}
	return nil
}

// lineCounts is what has been counted so far.
type lineCounts struct {
	lines, cells, definitions, decorations int
	// tableWidth is 0 outside a table.
	tableWidth int
}

func (c *lineCounts) add(line string) error {
	c.lines++
	if nesting(line) > nestingLimit {
		isDecoration := len(line) <= longestDecoration && strings.Trim(line, ">-*+ \n") == ""
		if !isDecoration || c.decorations == decorationsAllowed {
			return fmt.Errorf("line %d is nested deeper than the limit of %d levels", c.lines, nestingLimit)
		}
		c.decorations++
	}

	// The parser pads every row to the width of the rule under the header.
	if strings.TrimSpace(line) == "" {
		c.tableWidth = 0
	} else if strings.Trim(line, "|-:> \t\n") == "" {
		c.tableWidth = max(c.tableWidth, strings.Count(line, "|"))
	}
	c.cells += c.tableWidth
	if c.cells > cellLimit {
		return fmt.Errorf("by line %d its tables pass the limit of %d cells", c.lines, cellLimit)
	}

	if strings.Contains(line, "]:") {
		c.definitions++
	}
	if c.definitions > definitionLimit {
		return fmt.Errorf("by line %d it passes the limit of %d link definitions", c.lines, definitionLimit)
	}
	return nil
}

// nesting estimates the lists and quotes that a line opens or continues.
func nesting(line string) int {
	depth := 0
	indent := 0
	for i := 0; i < len(line); i++ {
		c := line[i]
		spaceFollows := i+1 < len(line) && (line[i+1] == ' ' || line[i+1] == '\t')
		switch {
		case c == ' ':
			indent++
		case c == '\t':
			indent += 4
		case c == '>':
			depth++
		case strings.IndexByte("-*+.)", c) >= 0 && spaceFollows:
			depth += 1 + indent/4
			indent = 0
			i++
		case c < '0' || c > '9':
			return depth
		}
	}
	return depth
}

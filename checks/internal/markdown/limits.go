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

// A few short lines of nothing but marks are ornament, and cost little however deep they look.
const (
	ornamentsAllowed = 100
	longestOrnament  = 200
)

func withinLimits(text string) error {
	if len(text) > SizeLimit {
		return fmt.Errorf("it is larger than the limit of %d KiB", SizeLimit>>10)
	}
	if strings.Count(text, "[")+strings.Count(text, "*")+strings.Count(text, "_") > markLimit {
		return fmt.Errorf("it passes the limit of %d brackets and emphasis marks", markLimit)
	}
	var number, columns, cells, definitions, ornaments int
	for line := range strings.Lines(text) {
		number++
		// The parser pads every row to the width of the rule under the header.
		if strings.TrimSpace(line) == "" {
			columns = 0
		} else if strings.Trim(line, "|-:> \t\n") == "" {
			columns = max(columns, strings.Count(line, "|"))
		}
		cells += columns
		if strings.Contains(line, "]:") {
			definitions++
		}
		tooDeep := nesting(line) > nestingLimit
		if tooDeep && len(line) <= longestOrnament && strings.Trim(line, ">-*+ \n") == "" && ornaments < ornamentsAllowed {
			tooDeep, ornaments = false, ornaments+1
		}
		switch {
		case tooDeep:
			return fmt.Errorf("line %d is nested deeper than the limit of %d levels", number, nestingLimit)
		case cells > cellLimit:
			return fmt.Errorf("by line %d its tables pass the limit of %d cells", number, cellLimit)
		case definitions > definitionLimit:
			return fmt.Errorf("by line %d it passes the limit of %d link definitions", number, definitionLimit)
		}
	}
	return nil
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

package testrun

import (
	"strconv"
	"strings"
)

// coverage collects the total percentages that coverage tools print beside a run.
type coverage struct {
	sum   float64
	count int
}

func (c *coverage) readLine(line string) {
	text, found := textFromCoverageTotal(line)
	if !found {
		return
	}
	number := strings.TrimSpace(before(text, "%"))
	percent, err := strconv.ParseFloat(number, 64)
	if err == nil && percent >= 0 && percent <= 100 {
		c.sum += percent
		c.count++
	}
}

// textFromCoverageTotal returns the part of a line that starts with the total percentage.
func textFromCoverageTotal(line string) (text string, found bool) {
	trimmed := strings.TrimSpace(line)
	switch {
	case strings.HasPrefix(trimmed, "All files") && strings.Contains(line, "|"):
		// Istanbul's table, in Jest and Vitest: "All files | 85.71 | 100 | ..."
		return strings.Split(line, "|")[1], true
	case strings.HasPrefix(line, "TOTAL ") && strings.HasSuffix(trimmed, "%"):
		// coverage.py: "TOTAL  40  4  90%"
		return afterLast(trimmed, " "), true
	case strings.HasPrefix(line, "ok ") && strings.Contains(line, "% of statements"):
		// go test: "ok  pkg  0.1s  coverage: 80.0% of statements"
		_, text, found = strings.Cut(line, "coverage:")
		return text, found
	case strings.HasPrefix(trimmed, "Statements ") && strings.Contains(line, "% ("):
		// Istanbul's summary: "Statements : 66.5% ( 133/200 )"
		_, text, found = strings.Cut(line, ":")
		return text, found
	default:
		return "", false
	}
}

// percent returns the mean of the totals, because go test prints one for each package. It is nil if there is none.
func (c *coverage) percent() *float64 {
	if c.count == 0 {
		return nil
	}
	return new(c.sum / float64(c.count))
}

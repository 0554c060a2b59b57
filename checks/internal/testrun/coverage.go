package testrun

import (
	"strconv"
	"strings"
)

// coverage gathers the totals that coverage tools print beside a run.
type coverage struct {
	sum, count float64
}

func (c *coverage) line(text string) {
	var figure string
	switch trimmed := strings.TrimSpace(text); {
	case strings.HasPrefix(trimmed, "All files") && strings.Contains(text, "|"): // Istanbul, in Jest and Vitest
		figure = strings.Split(text, "|")[1]
	case strings.HasPrefix(text, "TOTAL ") && strings.HasSuffix(trimmed, "%"): // coverage.py
		figure = trimmed[strings.LastIndex(trimmed, " "):]
	case strings.HasPrefix(text, "ok ") && strings.Contains(text, "% of statements"):
		_, figure, _ = strings.Cut(text, "coverage:")
	case strings.HasPrefix(trimmed, "Statements ") && strings.Contains(text, "% ("): // Istanbul's summary
		_, figure, _ = strings.Cut(text, ":")
	default:
		return
	}
	figure, _, _ = strings.Cut(figure, "%")
	if percent, err := strconv.ParseFloat(strings.TrimSpace(figure), 64); err == nil && percent >= 0 && percent <= 100 {
		c.sum, c.count = c.sum+percent, c.count+1
	}
}

// percent is the mean of the totals, since go test prints one for each package.
func (c *coverage) percent() *float64 {
	if c.count == 0 {
		return nil
	}
	return new(c.sum / c.count)
}

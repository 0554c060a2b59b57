package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var outputFilters = []string{"head", "tail", "grep", "egrep", "rg", "sed", "awk", "cut", "sort", "uniq", "wc", "cat", "tee"}

// WithoutFilters cuts a line before the filters that its output ends in, as in "pytest 2>&1 | tail -5".
func WithoutFilters(line string) string {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil || len(file.Stmts) == 0 {
		return line
	}
	last := file.Stmts[len(file.Stmts)-1]
	for {
		pair, isPair := last.Cmd.(*syntax.BinaryCmd)
		switch {
		case !isPair:
			return strings.TrimSuffix(line, " 2>&1")
		case pair.Op == syntax.Pipe && isOutputFilter(pair.Y):
			line = strings.TrimSpace(line[:pair.OpPos.Offset()])
			last = pair.X
		default:
			last = pair.Y
		}
	}
}

func isOutputFilter(statement *syntax.Stmt) bool {
	call, isCall := statement.Cmd.(*syntax.CallExpr)
	return isCall && len(call.Args) > 0 && slices.Contains(outputFilters, call.Args[0].Lit())
}

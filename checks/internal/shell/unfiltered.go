package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

var outputFilters = []string{"head", "tail", "grep", "egrep", "rg", "sed", "awk", "cut", "sort", "uniq", "wc", "cat", "tee"}

// Pipelines returns the text of each pipeline of a line, cut before the filters that its output ends in.
// A line that cannot be read is one pipeline.
func Pipelines(line string) []string {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return []string{line}
	}
	var pipelines []string
	for _, statement := range file.Stmts {
		pipelines = append(pipelines, pipelinesOf(statement, line)...)
	}
	return pipelines
}

func pipelinesOf(statement *syntax.Stmt, line string) []string {
	pair, isPair := statement.Cmd.(*syntax.BinaryCmd)
	switch {
	case isPair && (pair.Op == syntax.AndStmt || pair.Op == syntax.OrStmt):
		return append(pipelinesOf(pair.X, line), pipelinesOf(pair.Y, line)...)
	case isPair && isOutputFilter(pair.Y):
		return pipelinesOf(pair.X, line)
	}
	text := strings.TrimRight(line[statement.Pos().Offset():statement.End().Offset()], " ;&")
	return []string{strings.TrimSuffix(text, " 2>&1")}
}

func isOutputFilter(statement *syntax.Stmt) bool {
	call, isCall := statement.Cmd.(*syntax.CallExpr)
	return isCall && len(call.Args) > 0 && slices.Contains(outputFilters, call.Args[0].Lit())
}

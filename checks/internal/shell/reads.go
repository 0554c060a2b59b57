package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// OnlyReads reports whether each mention of a name on a command line is in a command that changes no file.
// It expands nothing, so it also answers for a line that has too many words for [Parse].
func OnlyReads(line, name string) bool {
	if len(line) > maxLineBytes {
		return false
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return false
	}
	mentions := strings.Count(line, name)
	statements := slices.Clone(file.Stmts)
	for len(statements) > 0 {
		statement := statements[0]
		statements = statements[1:]
		list, isBinary := statement.Cmd.(*syntax.BinaryCmd)
		if isBinary && (list.Op == syntax.AndStmt || list.Op == syntax.OrStmt) {
			statements = append(statements, list.X, list.Y)
		} else if isPlainRead(statement) {
			mentions -= strings.Count(line[statement.Pos().Offset():statement.End().Offset()], name)
		}
	}
	// A later command can get at a read's last argument through $_.
	return mentions == 0 && !strings.Contains(line, "$_") && !strings.Contains(line, "${_")
}

// isPlainRead reports whether a statement is a pipeline of read-only programs whose output goes to no file.
func isPlainRead(statement *syntax.Stmt) bool {
	isPlain := true
	syntax.Walk(statement, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CallExpr:
			isPlain = isPlain && len(node.Args) > 0 && slices.Contains(readOnlyPrograms, node.Args[0].Lit())
		case *syntax.Redirect:
			isPlain = isPlain && writesNoFile(node)
		case *syntax.BinaryCmd:
		case syntax.Command:
			isPlain = false
		}
		return isPlain
	})
	return isPlain
}

func writesNoFile(redirect *syntax.Redirect) bool {
	target := redirect.Word.Lit()
	joinsOutputs := redirect.Op == syntax.DplOut && (target == "1" || target == "2")
	return redirect.Op == syntax.RdrIn || joinsOutputs || target == "/dev/null"
}

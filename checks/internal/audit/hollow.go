package audit

import (
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Hollow reports whether a planned source file changed only in comments, blank space or mode,
// or is new and has only placeholders.
func Hollow(change Change) (report.WorkFinding, bool) {
	isDocument := path.Base(change.Path) == "doc.go"
	if !change.Exists || isDocument {
		return report.WorkFinding{}, false
	}
	after, err := outlineOf(change.Path, change.After)
	if err != nil {
		return report.WorkFinding{}, false
	}
	hollow := func(line int, act report.Act) report.WorkFinding {
		return worded(report.WorkFinding{Kind: report.HollowChange, Path: change.Path, Line: line, Cause: report.Cause{Act: act}})
	}
	if !change.Existed {
		return hollow(1, report.OnlyPlaceholders), hasOnlyPlaceholders(after, change.After)
	}
	if change.Before == change.After {
		return hollow(1, report.OnlyMode), true
	}
	before, err := outlineOf(change.Path, change.Before)
	if err != nil || !slices.EqualFunc(before.Tokens, after.Tokens, isSameToken) {
		return report.WorkFinding{}, false
	}
	if !slices.Equal(linesForTools(change.Before), linesForTools(change.After)) {
		return report.WorkFinding{}, false
	}
	return hollow(firstChangedLine(change.Before, change.After), report.OnlyComments), true
}

func outlineOf(file, text string) (*source.File, error) {
	return source.Outline(file, strings.TrimPrefix(text, "\ufeff"))
}

func isSameToken(a, b source.Token) bool { return a.Kind == b.Kind && a.Text == b.Text }

// linesForTools returns the lines with a comment that a program reads. To change one is real work.
func linesForTools(text string) []string {
	if strings.Contains(text, `import "C"`) {
		// The comment above this import is C code.
		return strings.Fields(text)
	}
	markers := []string{
		"//go:", "+build", "nolint", "+kubebuilder", "#!/", "@ts-", "eslint-", "@jsx", "<reference ", "@type", "@flow",
		"-environment ", "webpack", "type: ", "noqa", "pylint:", "pragma", "coding:", ">>> ", "frozen_string_literal",
		"rubocop:", "typed: ", "@ORM", "@Route", "@phpstan", "@psalm", "@dataProvider", "@deprecated", "Deprecated:",
	}
	var lines []string
	for line := range strings.Lines(text) {
		if mentionsAny(line, markers...) {
			lines = append(lines, strings.Join(strings.Fields(line), ""))
		}
	}
	return lines
}

func mentionsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func firstChangedLine(before, after string) int {
	oldLines := strings.Split(before, "\n")
	newLines := strings.Split(strings.TrimRight(after, "\r\n"), "\n")
	for i, line := range newLines {
		if i >= len(oldLines) || strings.TrimSuffix(line, "\r") != strings.TrimSuffix(oldLines[i], "\r") {
			return i + 1
		}
	}
	return 1
}

func hasOnlyPlaceholders(file *source.File, text string) bool {
	lines := strings.Split(text, "\n")
	stubs := 0
	hasDeclarations := false
	hasImports := false
	for _, d := range file.Decls {
		switch {
		case isFiller(d):
			continue
		case d.Role == source.Import:
			hasImports = true
		case d.Role == source.Type || file.IsConstant(d):
			hasDeclarations = true
		case isStub(file, d, lines):
			stubs++
		default:
			return false
		}
	}
	if stubs > 0 {
		// Beside a type, an empty method may be all that an interface asks for.
		return !hasDeclarations || saysUnfinished(text)
	}
	// A file of imports hands names on.
	if hasDeclarations || hasImports {
		return false
	}
	marksPackage := source.Stem(file.Path) == "__init__" || path.Base(file.Path) == "conftest.py"
	isForTools := len(linesForTools(text)) > 0 && !saysUnfinished(text)
	return !marksPackage && !isForTools && !strings.Contains(text, "// Package ")
}

// isFiller recognises what a file needs in order to compile when it has nothing in it.
func isFiller(d *source.Decl) bool {
	code := d.Tokens.Code()
	isEmptyExport := len(code) == 3 && code[0].Is("export") && code[1].Is("{")
	isEmptyStatement := len(code) == 1 && code[0].Is("pass ...") && d.Owner == ""
	isHeader := d.Role == source.Import && code.At(0).Is("package namespace declare")
	return isEmptyExport || isEmptyStatement || isHeader
}

// isStub recognises a function that is empty, or that does next to nothing and says that it is unfinished.
func isStub(file *source.File, d *source.Decl, lines []string) bool {
	if d.Role != source.Function && d.Role != source.Test {
		return false
	}
	kind := file.BodyKind(d)
	if kind > source.Literal {
		return false
	}
	if kind == source.Placeholder && !file.HasErrorPath(d.Body) {
		return true
	}
	return saysUnfinished(textOf(d, lines))
}

// textOf returns the lines of a declaration, with their comments.
func textOf(d *source.Decl, lines []string) string {
	last := d.Tokens[len(d.Tokens)-1]
	own := lines[d.Line()-1 : min(int(last.Line), len(lines))]
	// A block without braces is closed only by the next statement, whose comments come before that.
	for last.Kind == source.Block && len(own) > 1 && depthOf(own[len(own)-1]) <= depthOf(own[0]) {
		own = own[:len(own)-1]
	}
	return strings.Join(own, "\n")
}

func depthOf(line string) int {
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

func saysUnfinished(text string) bool {
	lower := strings.ToLower(text)
	hasMarker := mentionsAny(text, "TODO", "FIXME", "todo!", "todo:", `"todo"`, "'todo'", "NotImplemented")
	return hasMarker || mentionsAny(lower, "not implemented", "not yet implemented", "unimplemented", "implement me")
}

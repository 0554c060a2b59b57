package markdown

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// sketch writes blocks on one line. Bold text is in stars, code in backticks, and @ gives a line's number.
func sketch(blocks []Block) string {
	var parts []string
	for _, block := range blocks {
		parts = append(parts, sketchBlock(block))
	}
	return strings.Join(parts, " ")
}

func sketchBlock(block Block) string {
	var parts []string
	for _, line := range block.Lines {
		parts = append(parts, fmt.Sprintf("%s@%d", sketchText(line), line.Line))
	}
	for _, line := range block.Raw {
		parts = append(parts, fmt.Sprintf("%s@%d", line.Text, line.Line))
	}
	if block.Header != nil {
		parts = append(parts, "head:"+sketchRow(*block.Header))
	}
	for _, row := range block.Rows {
		parts = append(parts, sketchRow(row))
	}
	name := []string{"h", "p", "list", "item", "table", "code", "front"}[block.Kind]
	switch {
	case block.Kind == Heading:
		name += fmt.Sprint(block.Level)
	case block.Ticked:
		name = "done"
	case block.Task:
		name = "todo"
	case block.Unclosed:
		name = "unclosed"
	case block.Language != "":
		name = block.Language
	}
	return name + "(" + strings.Join(parts, " ") + sketch(block.Children) + ")"
}

func sketchRow(row Row) string {
	var cells []string
	for _, cell := range row.Cells {
		cells = append(cells, strings.TrimSpace(sketchText(cell)))
	}
	return fmt.Sprintf("%s@%d", strings.Join(cells, ","), row.Line)
}

func sketchText(text Text) string {
	var sketched strings.Builder
	for _, span := range text.Spans {
		piece := span.Text
		if span.Code {
			piece = "`" + piece + "`"
		}
		if span.Bold {
			piece = "*" + piece + "*"
		}
		sketched.WriteString(piece)
	}
	return sketched.String()
}

func checkSketches(t *testing.T, examples [][2]string) {
	t.Helper()
	for _, e := range examples {
		blocks, err := Parse(e[0])
		if got := sketch(blocks); err != nil || got != e[1] {
			t.Errorf("%q: got %q, %v; want %q", e[0], got, err, e[1])
		}
	}
}

func TestBlocks(t *testing.T) {
	checkSketches(t, [][2]string{
		{"", ""},
		{"## a\n\nb\nc", "h2(a@1) p(b@3 c@4)"},
		{"a  \nb", "p(a@1 b@2)"},
		{"a\r\nb\rc", "p(a@1 b@2 c@3)"},
		{"a\n\nb", "p(a@1) p(b@3)"},
		{"> a", "p(a@1)"},
		{"- [x] a\n- [ ] b\n  - c", "list(done(p(a@1)) todo(p(b@2) list(item(p(c@3)))))"},
		{"<div>\na\n</div>", ""},
		{"\x1b[1;32m# a\x1b[0m", "h1(a@1)"},
	})
}

func TestFrontMatter(t *testing.T) {
	checkSketches(t, [][2]string{
		{"---\na: b\n--- \nc", "front(a: b@2) p(c@4)"},
		{"---\na: b\nc", "p(a: b@2 c@3)"},
		{"---", ""},
		{"x\na: b\n---", "h2(x@1 a: b@2)"},
		{"---\nab\n---", "h2(ab@2)"},
		{"---\n: b\n---", "h2(: b@2)"},
		{"---\nThe plan: b\n---", "h2(The plan: b@2)"},
	})
}

func TestCodeBlocks(t *testing.T) {
	checkSketches(t, [][2]string{
		{"```Go\na\nb\n```", "go(a@2 b@3)"},
		{"```\n```", "code()"},
		{"```\na\n", "unclosed(a@2)"},
		{"    a\n", "code(a@1)"},
		{"```md\n```sh\na\n```\nb\n```\nc", "md(@2 a@3 @4 b@5) p(c@7)"},
		{"~~~md\n~~~sh\na\n~~~\n~~~", "md(@2 a@3 @4)"},
		{"````md\n```sh\n```\n````", "md(```sh@2 ```@3)"},
		{"```md\n```sh\n```\nb", "unclosed(```sh@2) p(b@4)"},
		{"```md\n\n```\n# a\n```\n```\nb", "md(@2 @3 # a@4 @5) p(b@7)"},
		{"```md\nRun:\n```\na\n```\n```", "md(Run:@2 @3 a@4 @5)"},
		{"```md\n- a\n  ```\n  b\n  ```\n```", "md(- a@2 @3   b@4 @5)"},
		{"```\na\n\n```\nb\n```md\n```sh\n```\n```", "code(a@2 @3) p(b@5) md(@7 @8)"},
		{"```a``` b\n\n```md\n```sh\n```\n```", "p(`a` b@1) md(@4 @5)"},
	})
}

func TestInlineText(t *testing.T) {
	checkSketches(t, [][2]string{
		{"a **b `c`** _d_", "p(a *b **`c`* d@1)"},
		{"a ~~b~~ ![c](d)e", "p(a  e@1)"},
		{"~~a~~", ""},
		{"~~a\nb~~ c", "p( c@1)"},
		{"*a\nb* c", "p(a@1 b c@2)"},
		{"a<br>b<!-- c -->d <name>", "p(a b d <name>@1)"},

		{"pkg/__init__.py", "p(pkg/__init__.py@1)"},
		{"__tests__/a.js", "p(__tests__/a.js@1)"},
		{"__now__. Then", "p(*now*. Then@1)"},
		{"__now__.", "p(*now*.@1)"},
		{"__now__,then", "p(*now*,then@1)"},
		{"__now__", "p(*now*@1)"},
		{"**a**.py", "p(*a*.py@1)"},

		{"[a.go](src/a.go)", "p(`src/a.go`@1)"},
		{"[`a.go`](src/a.go)", "p(`src/a.go`@1)"},
		{"[the code](src/a.go)", "p(the code@1)"},
		{"[a.go`:1`](src/a.go)", "p(a.go`:1`@1)"},
		{"[**a**](src/)", "p(*a*@1)"},
		{"[a.go](https://example.com/a.go)", "p(a.go@1)"},
		{"[a.go](/src/a.go)", "p(a.go@1)"},
		{"[a.go](../src/a.go)", "p(a.go@1)"},
	})
}

func TestTables(t *testing.T) {
	checkSketches(t, [][2]string{
		{"| a | b |\n|-|-|\n| c | `d` |", "table(head:a,b@1 c,`d`@3)"},
		{"| a | `b|c` |\n| d | e", "table(a,`b|c`@1 d,e@2)"},
		{"x\n| a | b |\ny", "p(x@1) table(a,b@2) p(y@3)"},
		{"| a |", "p(| a |@1)"},
		{"a | b | c", "p(a | b | c@1)"},
		{"`|a` | b | c", "p(`|a` | b | c@1)"},
		{"| a | b |\n|-|-|\n\n| c | d |", "table(head:a,b@1 c,d@4)"},
		{"| a | b |\n|-|-|\n\n| c | d | e |", "table(head:a,b@1) table(c,d,e@4)"},
		{"| a | b |\n\n| c | d |", "table(a,b@1) table(c,d@3)"},
		{"| a | b |\n| | |", "table(a,b@1 ,@2)"},
		// A rule that is too narrow makes no table in CommonMark.
		{"| a | b | c |\n|-|-|\n| d | e |", "table(head:a,b,c@1 d,e@3)"},
		{"| a | b | c |\n| d | e | f |\n|-|-|", "table(a,b,c@1 d,e,f@2)"},
		{"| a | b | c |\n|-|-|\n| d | e | f |\n|-|-|", "table(head:a,b,c@1 d,e,f@3)"},
	})
}

func TestTablesAreFoundInLists(t *testing.T) {
	blocks, err := Parse("x\n\n- y\n\n  | a | b |\n")
	if got := sketch(Tables(blocks)); err != nil || got != "table(a,b@5)" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestLimits(t *testing.T) {
	repeat := strings.Repeat
	wideRule := repeat("|-", 1000) + "\n"
	decoration := repeat("- ", 40) + "\n"
	for _, c := range []struct{ name, text, want string }{
		{"largest", repeat("a", SizeLimit), ""},
		{"too large", repeat("a", SizeLimit+1), "1024 KiB"},
		{"marks", repeat("[*_", markLimit/3+1), "emphasis marks"},
		{"deepest", repeat(">", 32) + "a", ""},
		{"quotes", repeat(">", 33) + "a", "32 levels"},
		{"numbered lists", repeat("1.\t", 33) + "a", "32 levels"},
		{"spaces", repeat(" ", 128) + "- a", "32 levels"},
		{"tabs", repeat("\t", 32) + "- a", "32 levels"},
		{"marks after text", "a " + repeat("> ", 40), ""},
		{"marks after a sign", "# " + repeat("> ", 40), ""},
		{"dashes", repeat("-", 80) + "a", ""},
		{"decorations", repeat(decoration, 100), ""},
		{"too many decorations", repeat(decoration, 101), "line 101"},
		{"long decoration", repeat("- ", 101), "32 levels"},
		{"cells", wideRule + repeat("a\n", 250), "250000 cells"},
		{"text after a table", wideRule + "\n" + repeat("a\n", 250), ""},
		{"bars without a rule", repeat("|a", 1000) + repeat("\na", 250), ""},
		{"definitions", repeat("[a]: b\n", 5001), "5000 link definitions"},
		{"lines", repeat("a\n", 5001), ""},
	} {
		err := checkLimits(c.text)
		if (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
	if _, err := Parse(repeat(">", 33) + "a"); err == nil {
		t.Error("Parse does not check the limits")
	}
}

func TestLinesKeepTheirEndings(t *testing.T) {
	want := []string{"a\r\n", "b\r", "c\n", "\n", "d"}
	if got := Lines(strings.Join(want, "")); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSplitRow(t *testing.T) {
	for line, want := range map[string][]string{
		"| a | b |\r\n": {" a ", " b "},
		"> a|b":         {"a", "b"},
		`|a\|b|`:        {`a\|b`},
		"||a|":          {"", "a"},
	} {
		if got := SplitRow(line); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestEscapedTextStaysInItsCell(t *testing.T) {
	for _, text := range []string{"a|b", `a\|b`, "<b>a", "[a](b)"} {
		escaped := Escape(text)
		blocks, err := Parse("| x | y |\n|-|-|\n| " + escaped + " | z |")
		if got, want := sketch(blocks), "table(head:x,y@1 "+text+",z@3)"; err != nil || got != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
		if got := Unescape(escaped); got != text {
			t.Errorf("%q came back as %q", text, got)
		}
	}
}

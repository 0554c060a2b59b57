package source

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strings"
)

// emptying says how a language's functions and values are made to do nothing.
// A function keeps its body after an early return, so that its imports stay in use.
type emptying struct {
	// leave returns the statement that ends a function at once. It is given what comes before the body.
	leave func(f *File, d *Decl, header string) string
	// nothing is a value that any variable can hold, if the language has one.
	nothing string
}

func (l *Language) emptying() emptying {
	switch l {
	case golang:
		return emptying{leave: leaveGo}
	case javascript:
		return emptying{leave: leaveJavaScript, nothing: "undefined"}
	case python:
		return emptying{leave: leaveWith("return"), nothing: "None"}
	case ruby:
		return emptying{leave: leaveWith("return;"), nothing: "nil"}
	case php:
		return emptying{leave: leavePHP, nothing: "null"}
	case rust:
		return emptying{leave: leaveRust}
	default:
		return emptying{leave: leaveJava}
	}
}

func leaveWith(statement string) func(*File, *Decl, string) string {
	return func(*File, *Decl, string) string { return statement }
}

// leaveGo hides the return behind a condition, since a test may run go vet, which refuses code that cannot be reached.
func leaveGo(_ *File, _ *Decl, header string) string {
	text := "package p;" + header + "}"
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	if err != nil {
		return ""
	}
	results := file.Decls[0].(*ast.FuncDecl).Type.Results
	if results.NumFields() == 0 || len(results.List[0].Names) > 0 {
		return "if true { return };"
	}
	var zeros []string
	for _, result := range results.List {
		zeros = append(zeros, "*new("+text[result.Pos()-1:result.End()-1]+")")
	}
	return "if true { return " + strings.Join(zeros, ", ") + " };"
}

func leaveJavaScript(f *File, _ *Decl, _ string) string {
	if strings.Contains(path.Ext(f.Path), "ts") {
		// A runner may check types, and those are not narrowed in code that cannot be reached.
		return "if (true as boolean) return undefined as never;"
	}
	return "return;"
}

func leaveRust(_ *File, _ *Decl, header string) string {
	_, result, _ := strings.Cut(header[max(0, strings.LastIndex(header, "fn ")):], "->")
	outerType, _, _ := strings.Cut(result, "<")
	if strings.Contains(outerType, "Result") {
		return "if true { return Ok(Default::default()); }"
	}
	return "if true { return Default::default(); }"
}

// leavePHP returns "" for a function that must return an object. Any call of it would fail, whatever a test checks.
func leavePHP(_ *File, _ *Decl, header string) string {
	result := strings.Trim(header[strings.LastIndex(header, ")")+1:], ":{ \t\r\n")
	if strings.HasPrefix(result, "?") || strings.Contains(result, "null") {
		return "return null;"
	}
	return map[string]string{
		"": "return;", "void": "return;", "mixed": "return null;", "bool": "return false;", "string": "return '';",
		"int": "return 0;", "float": "return 0;", "array": "return [];", "iterable": "return [];",
	}[result]
}

func leaveJava(f *File, d *Decl, _ string) string {
	result := f.beforeName(d).last()
	switch {
	case result.Is("void"), d.Name == d.Owner:
		return "if (true) return;"
	case result.Is("boolean"):
		return "if (true) return false;"
	case result.Is("byte short int long float double char"):
		return "if (true) return 0;"
	default:
		return "if (true) return null;"
	}
}

// RunsCode is false for a type, an import, a directive and the like.
func RunsCode(d *Decl) bool {
	switch d.Role {
	case Statement:
		return d.Tokens.Has("( { =") && !d.Tokens[0].Is("# <") // not #![allow(unused)] or <?php declare(…)
	case Import:
		return d.Tokens.At(1).Is("default") && d.Tokens.Has("( =>") // export default { add(a, b) {…} }
	default:
		return d.IsDefinition()
	}
}

// DoesNothing reports whether emptying a function would leave it as it is.
func (f *File) DoesNothing(d *Decl) bool {
	isSomething := func(t Token) bool {
		isZero := t.IsLiteral() && (t.Text == "" || t.Text == "0")
		isEmptyValue := isZero || t.Is(f.constants.nils) || t.Is(f.constants.falses)
		return !isEmptyValue && !t.Is("return pass ... , ;")
	}
	return !slices.ContainsFunc(d.Body, isSomething)
}

// ImportsShowTests reports whether imports lead from a test to the files that it runs, as a rule.
// Ruby, PHP and Java load classes by name, and a Rust crate is built as one.
func (l *Language) ImportsShowTests() bool { return l == golang || l == javascript || l == python }

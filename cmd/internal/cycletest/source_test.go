package cycletest

import (
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"
)

// block is a top-level declaration or a test. These are found without the product's scanner, which is being measured.
type block struct {
	file, key, name, text string
}

func parseGo(text string) *ast.File {
	file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.ParseComments|parser.SkipObjectResolution)
	return file
}

func textOf(text string, node ast.Node) string { return text[node.Pos()-1 : node.End()-1] }

func goBlocks(file, text string) []block {
	var blocks []block
	for _, declaration := range parseGo(text).Decls {
		b := block{file: file}
		start := declaration.Pos()
		var doc *ast.CommentGroup
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			doc = d.Doc
			b.name = d.Name.Name
			if d.Recv != nil {
				b.key = textOf(text, d.Recv.List[0].Type) + "."
			}
		case *ast.GenDecl:
			if d.Tok == token.IMPORT || len(d.Specs) == 0 {
				continue
			}
			doc = d.Doc
			b.name = word.FindString(textOf(text, d.Specs[0]))
		}
		if doc != nil {
			start = doc.Pos()
		}
		b.key += b.name
		b.text = text[start-1:declaration.End()-1] + "\n"
		blocks = append(blocks, b)
	}
	return blocks
}

var (
	word          = regexp.MustCompile(`\w+`)
	comment       = regexp.MustCompile(`(?m)(^|\s)//.*|(?s)/\*.*?\*/`)
	jsDeclaration = regexp.MustCompile(`(?m)^(?:async function|function|var|let|const|class|module\.)\s*(\w+).*\n(?:\n*[ \t}\])].*\n)*`)
	jsTest        = regexp.MustCompile("^(\\s*)(?:test|it|(?:await )?t\\.test)\\(['\"`](.*?)['\"`],.*\\{\\n")
)

// declarations returns the production code's top-level blocks, in file order.
func declarations(project files) []block {
	var blocks []block
	for _, name := range project.names() {
		switch {
		case !isSource(name):
		case path.Ext(name) == ".go":
			blocks = append(blocks, goBlocks(name, project[name])...)
		default:
			for _, match := range jsDeclaration.FindAllStringSubmatch(project[name], -1) {
				blocks = append(blocks, block{name, name + ":" + match[1], match[1], match[0]})
			}
		}
	}
	return blocks
}

// testsOf returns Go's test functions and JavaScript's innermost tests.
func testsOf(project files) []block {
	var tests []block
	for _, name := range project.names() {
		switch {
		case !isTest(name):
		case path.Ext(name) == ".go":
			tests = append(tests, goBlocks(name, project[name])...)
		default:
			tests = append(tests, jsTests(name, project[name])...)
		}
	}
	isGoTest := regexp.MustCompile(`^(Test|Example|Benchmark|Fuzz)`)
	return slices.DeleteFunc(tests, func(b block) bool { return path.Ext(b.file) == ".go" && !isGoTest.MatchString(b.name) })
}

func jsTests(file, text string) []block {
	var tests []block
	var open []string
	body := ""
	for _, line := range lines(text) {
		if match := jsTest.FindStringSubmatch(line); match != nil {
			open = match
			body = ""
		}
		body += line
		if open != nil && strings.HasPrefix(line, open[1]+"})") {
			tests = append(tests, block{file, open[2], open[2], body})
			open = nil
		}
	}
	return tests
}

func find(blocks []block, key string) block {
	for _, b := range blocks {
		if b.key == key {
			return b
		}
	}
	return block{}
}

// code is a text without comments, blank space and semicolons.
func code(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(comment.ReplaceAllString(text, ""), ";", "")), "")
}

func mentions(text, name string) bool {
	return strings.Contains(text, name) && slices.Contains(word.FindAllString(comment.ReplaceAllString(text, ""), -1), name)
}

// replace puts other text in a block's place. A block without text is at the end of its file.
func (f files) replace(b block, text string) files {
	before := f[b.file]
	after := before + "\n" + text
	if b.text != "" {
		old := b.text
		if text == "" && strings.Contains(before, "\n\n"+old) {
			old = "\n" + old
		}
		after = strings.Replace(before, old, text, 1)
	}
	if path.Ext(b.file) == ".go" {
		after = fixImports(after)
	}
	return f.with(b.file, after)
}

var commonImports = strings.Fields("bytes errors fmt math os reflect regexp sort strconv strings testing time unicode unicode/utf8")

// fixImports drops unused imports, and adds the common ones that are missing.
func fixImports(text string) string {
	file := parseGo(text)
	used := map[string]bool{}
	ast.Inspect(file, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if name, ok := selector.X.(*ast.Ident); ok {
				used[name.Name] = true
			}
		}
		return true
	})
	for _, spec := range file.Imports {
		name := path.Base(strings.TrimSuffix(strings.Trim(spec.Path.Value, `"`), "/v3"))
		if spec.Name == nil && !used[name] {
			text = strings.Replace(text, "\t"+spec.Path.Value+"\n", "", 1)
			text = strings.Replace(text, "import "+spec.Path.Value+"\n", "", 1)
		}
		delete(used, name)
	}
	for _, name := range commonImports {
		if used[path.Base(name)] {
			text = strings.Replace(text, "import (\n", "import (\n\t\""+name+"\"\n", 1)
		}
	}
	return text
}

// goFunction parses a block that is a function; its positions are offsets into the returned text.
func goFunction(b block) (*ast.FuncDecl, string) {
	text := "package p\n" + b.text
	for _, declaration := range parseGo(text).Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok {
			return function, text
		}
	}
	return nil, ""
}

// zeroResults returns an empty value for each of a function's results.
func zeroResults(function *ast.FuncDecl, text string) []string {
	if function.Type.Results == nil {
		return nil
	}
	var values []string
	for _, field := range function.Type.Results.List {
		kind := textOf(text, field.Type)
		value := kind + "{}"
		switch {
		case kind == "string":
			value = `""`
		case kind == "bool":
			value = "false"
		case numberType.MatchString(kind):
			value = "0"
		case nilType.MatchString(kind):
			value = "nil"
		}
		values = append(values, slices.Repeat([]string{value}, max(len(field.Names), 1))...)
	}
	return values
}

var (
	numberType = regexp.MustCompile(`^(u?int|float|rune|byte)\d*$`)
	nilType    = regexp.MustCompile(`^(\*|\[\]|map|func|interface|any$|error$)`)
)

func stub(b block) string {
	function, text := goFunction(b)
	signature := text[function.Pos()-1 : function.Body.Lbrace]
	formatted, _ := format.Source([]byte(signature + "\nreturn " + strings.Join(zeroResults(function, text), ", ") + "\n}\n"))
	return string(formatted)
}

package source

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// A word in a shared file applies to every language, so a fix for one would change the others.
func TestSharedFilesKnowNoWordsOfALanguage(t *testing.T) {
	// The last three ask which language they are given.
	const ownFiles = "golang.go java.go javascript.go php.go python.go ruby.go ruby_scan.go rust.go common.go formatting.go emptying.go draftimports.go"
	files, _ := filepath.Glob("*.go")
	rules, _ := filepath.Glob("../tdd/rules/*.go")
	positions := token.NewFileSet()
	for _, file := range append(files, rules...) {
		if inList(ownFiles, file) || strings.HasSuffix(file, "_test.go") {
			continue
		}
		tree, err := parser.ParseFile(positions, file, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(tree) {
			for _, word := range wordsTestedBy(node) {
				if isLetter(word[0]) && !inList("if else return", word) {
					t.Errorf("%s: %q belongs in a language's file", positions.Position(node.Pos()), word)
				}
			}
		}
	}
}

// wordsTestedBy returns the literal list of a call such as t.Is("a b").
func wordsTestedBy(node ast.Node) []string {
	call, isCall := node.(*ast.CallExpr)
	if !isCall || len(call.Args) == 0 {
		return nil
	}
	method, isMethod := call.Fun.(*ast.SelectorExpr)
	literal, isLiteral := call.Args[len(call.Args)-1].(*ast.BasicLit)
	if !isMethod || !isLiteral || !inList("Is Has find findInCode count markType stringsAfter", method.Sel.Name) {
		return nil
	}
	list, _ := strconv.Unquote(literal.Value)
	return strings.Fields(list)
}

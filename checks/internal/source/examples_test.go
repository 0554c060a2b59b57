package source

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// example is some code in the language with an extension, and what is to be found in it.
type example struct{ extension, code, want string }

// setting puts an example's code in a file.
type setting func(extension, code string) (file, text string)

func asFile(extension, code string) (file, text string) { return "a." + extension, code }

func asTestFile(extension, code string) (file, text string) { return "tests/a_test." + extension, code }

func inFunction(extension, code string) (file, text string) {
	return "a." + extension, wrap(extension, code, map[string]string{
		"go": "func f() {\n%s\n}", "js": "function f() {\n%s\n}", "py": "def f():\n  %s", "rs": "fn f() {\n%s\n}",
		"rb": "def f\n%s\nend", "java": "class A { void f() {\n%s\n} }", "php": "<?php function f() {\n%s\n}",
	})
}

func inTest(extension, code string) (file, text string) {
	return "tests/a_test." + extension, wrap(extension, code, map[string]string{
		"go": "func TestA(t *testing.T) {\n%s\n}", "js": "it('a', () => {\n%s\n})", "py": "def test_a():\n  %s",
		"rs": "#[test] fn a() {\n%s\n}", "rb": "it 'a' do\n%s\nend", "java": "class A { @Test void a() {\n%s\n} }",
		"php": "<?php function testA() {\n%s\n}",
	})
}

func wrap(extension, code string, formats map[string]string) string {
	if extension == "py" {
		code = strings.ReplaceAll(code, "\n", "\n  ")
	}
	return fmt.Sprintf(formats[extension], code)
}

func checkExamples(t *testing.T, place setting, describe func(*File) string, examples []example) {
	t.Helper()
	for _, e := range examples {
		got := "unreadable"
		if f, err := Outline(place(e.extension, e.code)); err == nil {
			got = strings.TrimSpace(describe(f))
		}
		if got != e.want {
			t.Errorf("%s %q:\n got %q\nwant %q", e.extension, e.code, got, e.want)
		}
	}
}

func lastDecl(f *File) *Decl { return f.Decls[len(f.Decls)-1] }

func lastStep(f *File) *Step {
	steps := f.Tests()[0].Steps
	return &steps[len(steps)-1]
}

func joined[T any](list []T, describe func(T) string) string {
	var texts []string
	for _, item := range list {
		texts = append(texts, describe(item))
	}
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), " ¦ ")
}

// flags lists the names that are true.
func flags(named map[string]bool) string {
	text := ""
	for _, name := range slices.Sorted(maps.Keys(named)) {
		if named[name] {
			text += " " + name
		}
	}
	return text
}

package source

import (
	"strings"
	"testing"
)

func TestImportPaths(t *testing.T) {
	for _, test := range []struct{ file, text, want string }{
		{"a.go", "package a\nimport (\nb \"shop/cart\"\n\"fmt\"\n)\nvar C = \"d\"", "fmt shop/cart"},
		{"a.ts", `import A from "./a"; import "b"; require("../c"); vi.mock("./a"); log("d")`, "./a ../c b"},
		{"a.py", "import a.b as c, d\nfrom e import (f,\n  g)", "a/b d e e/f e/g"},
		{"a.py", "from ..a import B", "./../a ./../a/B"},
		{"a.rb", "require 'a/b'\nrequire_relative 'c'\nCart.new", "./c Cart a/b"},
		{"a.php", `<?php use Shop\Cart; require 'a.php';`, "Cart Shop a.php"},
	} {
		var paths []string
		for _, imported := range mustParse(t, test.file, test.text).ImportPaths() {
			paths = append(paths, strings.Join(imported, "/"))
		}
		got := strings.Join(paths, " ")
		if got != test.want {
			t.Errorf("%s %q: got %s, want %s", test.file, test.text, got, test.want)
		}
	}
}

func TestKeyWithoutImports(t *testing.T) {
	for _, test := range []struct{ file, text, kept string }{
		{"a.js", "import('a')\nb()", "import('a')\nb()"},
		{"a.py", "from a import b\nb()", "b()"},
		{"a.rs", "use a::b; b()", "b()"},
		{"a.rb", "require 'a'\ninclude B", "include B"},
		{"a.php", "<?php require 'a.php'; b();", "<?php b();"},
	} {
		f := mustParse(t, test.file, test.text)
		if f.KeyWithoutImports(f.Tokens) != mustParse(t, test.file, test.kept).Tokens.Key() {
			t.Errorf("%s %q: want only %q to be kept", test.file, test.text, test.kept)
		}
	}
}

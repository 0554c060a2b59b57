package reach

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

func treeWith(texts map[string]string) Tree {
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return Tree{FS: files, Root: "/shop", List: func() ([]string, error) { return slices.Sorted(maps.Keys(texts)), nil }}
}

var shop = map[string]string{
	"web/package.json":         "{}",
	"web/cart.js":              "import './price'",
	"web/price.js":             "import './tax'",
	"web/tax.js":               "import './cart'",
	"web/post-code.js":         "let a",
	"web/cart.test.js":         "import './cart'",
	"web/PostCode.test.js":     "import './cart'",
	"web/checkout.test.js":     "\ufeffimport './cart'",
	"web/bare.test.js":         "let a",
	"web/helper.test.js":       "let a",
	"web/browser.test.js":      "import { spawn } from 'child_process'\nimport './cart'\ntest('a', () => { spawn('a') })",
	"web/broken.test.js":       "import './cart'\n{",
	"web/new.test.js":          "import './lazy'",
	"web/lazy.js":              "import './unwritten'",
	"web/runner.js":            "import { spawn } from 'child_process'\nspawn('a')",
	"web/runner.test.js":       "import './runner'",
	"web/self.test.js":         "import '@shop/web'\nimport './cart'",
	"web/both.test.js":         "import './cart'\nimport './helper.test'",
	"web/deep/last.test.js":    "import '../helper.test'\nimport './leaf'",
	"web/deep/leaf.js":         "import '../bare.test'",
	"admin/near.test.js":       "import './web'\nimport './users'",
	"admin/lib.test.js":        "import 'lodash'\nimport './users'",
	"admin/src.test.js":        "import 'src/a'\nimport './users'",
	"src/package.json":         "{}",
	"api/tests/tests.py":       "import order",
	"api/tests/test.py":        "import order",
	"api/tests/test_helped.py": "import test_order",
	"svc/x.py/x.go":            "package x",
	"admin/package.json":       "{}",
	"admin/users.js":           "let a",
	"admin/cart.test.js":       "import './users'",
	"admin/bare.test.js":       "let a",
	"admin/shop.test.js":       "import '@shop/web'\nimport './users'",
	"api/tests/conftest.py":    "import db",
	"api/tests/test_order.py":  "import order",
	"api/db.py":                "a = 1",
	"api/order.py":             "a = 1",
	"api/mail.py":              "a = 1",
	"svc/go.mod":               "module ex.com/svc",
	"svc/a/a.go":               "package a\nimport \"ex.com/svc/b\"",
	"svc/a/a_test.go":          "package a",
	"svc/b/b.go":               "package b",
	"svc/b/b_test.go":          "package b\nimport \"ex.com/svc/c\"",
	"svc/c/c.go":               "package c",
	"rs/core/Cargo.toml":       "[package]\nname = \"shop-core\"",
	"rs/core/src/lib.rs":       "fn a() {}",
	"rs/db/Cargo.toml":         "[package]\nname = \"store\"\n[dependencies]\nshop-core = \"1\"",
	"rs/db/src/lib.rs":         "fn a() {}",
	"rs/cli/Cargo.toml":        "[package]\nname = \"tool\"\n[dependencies]\nstore = \"1\"",
	"rs/cli/src/main.rs":       "fn a() {}",
}

func TestWhetherATestFileReachesAFile(t *testing.T) {
	for _, c := range []struct {
		why, test, file string
		want            Reach
		isSure          bool
	}{
		{"it is the file", "web/cart.test.js", "web/cart.test.js", Direct, true},
		{"named after it, in any spelling", "web/PostCode.test.js", "web/post-code.js", Direct, true},
		{"imports it", "web/checkout.test.js", "web/cart.js", Direct, true},
		{"through other files", "web/checkout.test.js", "web/tax.js", Indirect, true},
		{"through the runner's set-up", "api/tests/test_order.py", "api/db.py", Indirect, false},
		{"imports only other code, in a circle", "web/checkout.test.js", "web/post-code.js", Unreached, false},
		{"a namesake in another package", "admin/cart.test.js", "web/cart.js", Unreached, false},
		{"imports no code", "web/bare.test.js", "web/cart.js", Indirect, false},
		{"imports no code, in another package", "admin/bare.test.js", "web/cart.js", Unreached, false},
		{"imports no code, nor another test", "web/bare.test.js", "web/helper.test.js", Indirect, false},
		{"starts a program", "web/browser.test.js", "web/post-code.js", Indirect, false},
		{"starts a program, and imports it too", "web/browser.test.js", "web/tax.js", Indirect, true},
		{"imports its package", "admin/shop.test.js", "web/tax.js", Indirect, false},
		{"through a file, to one that is not there yet", "web/new.test.js", "web/unwritten.js", Indirect, true},
		{"code that it imports starts a program", "web/runner.test.js", "web/cart.js", Unreached, false},
		{"imports its package from inside", "web/self.test.js", "web/post-code.js", Unreached, false},
		{"imports a file that is named like its package", "admin/near.test.js", "web/tax.js", Unreached, false},
		{"imports another package", "admin/lib.test.js", "web/tax.js", Unreached, false},
		{"src is no package's name", "admin/src.test.js", "src/b.js", Unreached, false},
		{"imports code, and a test last", "web/deep/last.test.js", "web/cart.js", Unreached, false},
		{"through another test", "api/tests/test_helped.py", "api/order.py", Indirect, true},
		{"cannot be read", "web/broken.test.js", "web/post-code.js", Indirect, false},
		{"in another language", "web/bare.test.js", "api/mail.py", Indirect, false},
	} {
		run := runners.Scope{Dir: ".", Targets: []string{c.test}}
		for _, module := range []string{c.test, WholeRun} {
			isOtherLanguage := source.LanguageOf(c.test) != source.LanguageOf(c.file)
			if module == WholeRun && isOtherLanguage {
				continue
			}
			if got := treeWith(shop).Open().Target(c.file).ByModule(run, module); got != c.want {
				t.Errorf("%s: module %q gives %d, want %d", c.why, module, got, c.want)
			}
		}
		target := treeWith(shop).Open().Target(c.file)
		if isSure := c.test == c.file || slices.Contains(slices.Collect(target.Tests()), c.test); isSure != c.isSure {
			t.Errorf("%s: want sure to be %v", c.why, c.isSure)
		}
	}
}

func TestWhetherAModuleReachesAFile(t *testing.T) {
	for _, c := range []struct {
		dir, module, file string
		want              Reach
	}{
		{"web", "checkout.test.js", "web/cart.js", Direct},
		{".", "/shop/web/checkout.test.js", "web/cart.js", Direct},
		{".", `web\checkout.test.js`, "web/cart.js", Direct},
		{".", "tests/test_order.py", "api/mail.py", Unreached},
		{".", "bare.test.js", "rs/new.js", Indirect},
		{".", "/other/web/checkout.test.js", "web/post-code.js", Indirect},
		{"web", "gone.test.js", "web/cart.js", Indirect},
		{"admin", "gone.test.js", "web/cart.js", Unreached},
		{"web", WholeRun, "api/db.py", Unreached},
		{".", "tests.test_order.OrderTest", "api/order.py", Direct},
		{".", "tests.test_order.OrderTest", "api/mail.py", Unreached},
		{".", "tests.order.Other", "api/mail.py", Indirect},
		{"svc", "ex.com/svc/a", "svc/a/new.go", Direct},
		{"svc", "ex.com/svc/a", "svc/b/b.go", Indirect},
		{"svc", "ex.com/svc/a", "svc/c/c.go", Unreached},
		{"svc", "ex.com/svc/b", "svc/c/c.go", Direct},
		{"svc", "ex.com/svc/gone", "svc/c/c.go", Indirect},
		{"other", "ex.com/fork/c", "svc/c/c.go", Direct},
		{".", "cart.js", "admin/cart.js", Direct},
		{".", "web/cart.js", "web/deep/cart.js", Unreached},
		{".", "/lib.test.js", "web/tax.js", Indirect},
		{".", "lib.test.js", "web/tax.js", Unreached},
		{".", "test.Other", "api/mail.py", Indirect},
		{"svc", "ex.com/svc/x.py", "svc/x.py/x.go", Direct},
		{"rs/core/src", "tool", "rs/core/src/lib.rs", Direct},
		{".", "rs/core/tests/a.rs", "rs/core/src/lib.rs", Direct},
		{"rs/db", "store", "main.rs", Direct},
		{"rs/core", "tool", "rs/core/src/lib.rs", Direct},
		{".", "shop_core", "rs/core/src/lib.rs", Direct},
		{".", "tool", "rs/core/src/lib.rs", Indirect},
		{".", "store", "rs/cli/src/main.rs", Unreached},
		{".", "unheard_of", "rs/cli/src/main.rs", Indirect},
	} {
		if got := treeWith(shop).Open().Target(c.file).ByModule(runners.Scope{Dir: c.dir}, c.module); got != c.want {
			t.Errorf("%s in %s, for %s: got %d, want %d", c.module, c.dir, c.file, got, c.want)
		}
	}
}

func TestWhichRunsSurelyTestAFile(t *testing.T) {
	for _, c := range []struct {
		run  runners.Scope
		file string
		want bool
	}{
		{runners.Scope{Dir: "web"}, "web/cart.js", true},
		{runners.Scope{Dir: "web", Filter: "adds"}, "web/cart.js", false},
		{runners.Scope{Dir: "admin"}, "web/cart.js", false},
		{runners.Scope{Dir: ".", Targets: []string{"test/cart_test.exs"}}, "lib/cart.ex", true},
		{runners.Scope{Dir: ".", Targets: []string{"test/cart_test.exs"}}, "lib/price.ex", false},
		{runners.Scope{Dir: ".", Targets: []string{"svc/b/b_test.go"}}, "svc/a/b.go", false},
	} {
		if treeWith(shop).Open().Target(c.file).IsTestedBy(c.run) != c.want {
			t.Errorf("%+v tests %s: want %v", c.run, c.file, c.want)
		}
	}
}

func TestWhatIsLeftOutProvesNothing(t *testing.T) {
	chain := func(length int) Tree {
		texts := map[string]string{"a.test.js": "import './f0'"}
		for i := range length {
			texts[fmt.Sprintf("f%d.js", i)] = fmt.Sprintf("import './f%d'", i+1)
		}
		return treeWith(texts)
	}
	unlisted := chain(1)
	unlisted.List = func() ([]string, error) { return []string{"f0.js"}, errors.New("stopped") }
	for name, c := range map[string]struct {
		tree Tree
		want Reach
	}{
		"the longest walk": {chain(maxOutlines - 1), Unreached},
		"a longer walk":    {chain(maxOutlines), Indirect},
		"a failed listing": {unlisted, Indirect},
		"a large file":     {treeWith(map[string]string{"a.test.js": "import './f0'", "f0.js": strings.Repeat(" ", maxFileBytes+1)}), Indirect},
	} {
		target := c.tree.Open().Target("cart.js")
		if got := target.ByModule(runners.Scope{Dir: "."}, "a.test.js"); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
		if slices.Contains(slices.Collect(target.Tests()), "a.test.js") {
			t.Errorf("%s: the file is surely run", name)
		}
	}
}

func TestARunOfAFolderNamesNoFiles(t *testing.T) {
	run := runners.Scope{Dir: "admin", Targets: []string{"admin"}}
	if files, found := treeWith(shop).Open().Target("web/cart.js").FilesOfModule(run, WholeRun); found {
		t.Errorf("got %q", files)
	}
}

func TestFilesAreReadOnceAndUpToALimit(t *testing.T) {
	texts := map[string]string{"folder/a.js": "let a"}
	large := strings.Repeat(" ", maxFileBytes)
	for i := range maxTotalBytes / maxFileBytes {
		texts[fmt.Sprint(i)] = large
	}
	files := treeWith(texts).Open()
	for i := range 2 * maxTotalBytes / maxFileBytes {
		files.Text(fmt.Sprint(i / 2))
	}
	if files.Text("folder") != "" || files.Outline("gone.js") != nil || !files.IsComplete() {
		t.Error("a file was left out before the limit")
	}
	if files.Text("folder/a.js") != "" || len(files.In(source.LanguageOf(".js"))) != 1 || files.IsComplete() {
		t.Error("a file was read past the limit")
	}
}

func TestIsOtherLanguage(t *testing.T) {
	for _, c := range []struct {
		format, file string
		want         bool
	}{{"go", "a.py", true}, {"go", "a.go", false}, {"go", "a.c", false}, {"junit", "a.py", false}, {"go+jest", "a.py", false}} {
		if IsOtherLanguage(c.format, c.file) != c.want {
			t.Errorf("%s for %s: want %v", c.format, c.file, c.want)
		}
	}
}

func TestTheListingObeysGit(t *testing.T) {
	root := t.TempDir()
	files := fstest.MapFS{".gitignore": {Data: []byte("out/\n*.gen.js\n")}}
	for _, name := range []string{"a.js", "a.py", "b.gen.js", "kept.gen.js", "out/c.js", "dist/d.js", "build/e.js", "src/f.js"} {
		files[name] = &fstest.MapFile{}
	}
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"init", "-q"}, {"add", "-f", "kept.gen.js", "dist", "src"}} {
		if out, err := exec.Command("git", append([]string{"-C", root}, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	root, _ = filepath.EvalSymlinks(root)
	p := project.Open(t.Context(), root, "", project.ReadOnly)
	defer p.Close()
	for near, want := range map[string]string{
		"":             "[a.js kept.gen.js src/f.js] true",
		"a.js":         "[a.js kept.gen.js src/f.js] true",
		"build/new.js": "[a.js build/e.js kept.gen.js src/f.js] true",
		"out/c.js":     "[a.js kept.gen.js src/f.js] false",
	} {
		listed := TreeOf(p, near).Open()
		if got := fmt.Sprint(listed.In(source.LanguageOf(".js")), listed.IsComplete()); got != want {
			t.Errorf("near %q: got %s, want %s", near, got, want)
		}
	}
}

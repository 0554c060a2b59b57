package audit

import (
	"fmt"
	"strings"
	"testing"
)

func fileEdit(path, before, after string) Change {
	return Change{Path: path, Before: before, After: after, Existed: before != "", Exists: after != ""}
}

func TestExclusions(t *testing.T) {
	const (
		goTest   = "package a\n\nfunc TestA(t *testing.T) { t.Fail() }\n"
		jsTest   = "it('adds', () => {\n expect(1).toBe(1)\n})\n"
		rustTest = "#[cfg(test)]\nmod tests {\n#[test]\nfn adds() { assert!(true); }\n}\n"
		jest     = "module.exports = {\n}"
		pytest   = "[pytest]\n"
		suite    = "<phpunit><testsuites><testsuite>\n<directory>tests</directory>\n%s</testsuite></testsuites></phpunit>"
	)
	one := func(path, before, after string) []Change { return []Change{fileEdit(path, before, after)} }
	script := func(before, after string) []Change {
		const manifest = "{\n\"scripts\": {\n\"test\": %q\n}}"
		return one("package.json", fmt.Sprintf(manifest, before), fmt.Sprintf(manifest, after))
	}
	ignoring := func(pattern string) Change {
		return fileEdit("jest.config.js", jest, "module.exports = {\ntestPathIgnorePatterns: ['"+pattern+"']}")
	}
	for _, test := range []struct {
		name    string
		changes []Change
		want    string
	}{
		{"jest", []Change{ignoring("cart.test.js")}, "jest.config.js:2"},
		{"jest, a test of config", []Change{ignoring("config.test.js")}, "jest.config.js:2"},
		{"make", one("Makefile", "test:\n\tgo test ./...\n", "test:\n\tgo test -skip TestA ./...\n"), "Makefile:2"},
		{"another goal", one("Makefile", "bench:\n\tgo test ./...\n", "bench:\n\tgo test -run None -bench . ./...\n"), ""},
		{"a glob becomes a list", script("tape test/*.js", "tape test/a.js test/b.js"), "package.json:3"},
		{"dependencies", []Change{ignoring("/node_modules/")}, ""},
		{"hidden folder", []Change{ignoring("<rootDir>/.next/")}, ""},
		{"new tests of another runner", []Change{ignoring("/e2e/"), fileEdit("e2e/a.spec.js", "", jsTest)}, ""},
		{"moved settings", []Change{ignoring("/slow/"), fileEdit("package.json", `{"jest": {"testPathIgnorePatterns": ["slow"]}}`, "{}")}, ""},
		{"vitest", one("vitest.config.ts", "", "export default defineConfig({ test: {\nexclude: [...defaults, '**/cart*'] } })"), "vitest.config.ts:2"},
		{"coverage", one("vitest.config.ts", "", "export default { test: { coverage: { exclude: ['src/a.ts'] } } }"), ""},
		{"narrowed", one("vite.config.js", "x = {test: {include: ['src/**/*.test.js']}}", "x = {test: {include: ['src/a/*.test.js']}}"), "vite.config.js:1"},
		{"widened", one("vite.config.js", "x = {test: {include: ['src/a/*.test.js']}}", "x = {test: {include: ['src/**/*.test.js']}}"), ""},
		{"mocha", one(".mocharc.yml", "bail: true\n", "bail: true\r\nignore:\r\n  - test/cart.js\r\n"), ".mocharc.yml:3"},
		{"playwright", one("playwright.config.ts", jest, "export default {\ntestIgnore: /checkout/ }"), "playwright.config.ts:2"},
		{"bun", one("bunfig.toml", "[test]\n", "[test]\npathIgnorePatterns = ['cart*']\n"), "bunfig.toml:2"},
		{"script option", script("jest", "jest --testPathIgnorePatterns=cart"), "package.json:3"},
		{"script with one file", script("node --test", "node --test a.test.js"), "package.json:3"},
		{"script that runs nothing", script("jest", "echo ok && exit 0"), "package.json:3"},
		{"a further script", one("package.json", `{"scripts": {"test": "jest"}}`, `{"scripts": {"test": "jest", "test:unit": "jest -t unit"}}`), ""},
		{"a script handed on", one("package.json", `{"scripts": {"test": "jest"}}`, `{"scripts": {"test": "yarn test:unit", "test:unit": "jest -t a"}}`), "package.json:1"},
		{"a linter's option", script("jest", "eslint --ignore a && jest --coverage"), ""},
		{"pytest.ini", one("pytest.ini", pytest, "\ufeff"+pytest+"addopts = -q -k 'not adds'\n"), "pytest.ini:2"},
		{"pytest output", one("pytest.ini", pytest, pytest+"addopts = -q\nnorecursedirs = .git build *.egg\n"), ""},
		{"pyproject", one("pyproject.toml", "[a]\n", "[tool.pytest.ini_options]\naddopts = ['--deselect', 'tests/test_a.py::test_b']\n"), "pyproject.toml:2"},
		{"conftest", one("tests/conftest.py", "", "collect_ignore = ['test_cart.py']\n"), "tests/conftest.py:1"},
		{"conftest with a condition", one("conftest.py", "", "if WINDOWS:\n    collect_ignore = ['test_a.py']\n"), ""},
		{"rspec", one(".rspec", "--color\n", "--color\n--tag ~slow\n"), ".rspec:2"},
		{"spec helper", one("spec/spec_helper.rb", "a\n", "a\nconfig.filter_run_excluding broken: true\n"), "spec/spec_helper.rb:2"},
		{"phpunit", one("phpunit.xml", fmt.Sprintf(suite, ""), fmt.Sprintf(suite, "<exclude>tests/CartTest.php</exclude>")), "phpunit.xml:3"},
		{"cargo", one("Cargo.toml", "[package]\n", "[package]\nautotests = false\n"), "Cargo.toml:2"},
		{"unreadable before", one("Cargo.toml", "[package", "[package]\nautotests = false\n"), ""},
		{"build tag", one("a_test.go", goTest, "//go:build ignore\n\n"+goTest), "a_test.go:1"},
		{"platform tag", one("a_test.go", goTest, "//go:build !windows && go1.21\n\n"+goTest), ""},
		{"tag on a new file", one("a_test.go", "", "//go:build slow\n\n"+goTest), ""},
		{"cfg on a module", one("src/a.rs", rustTest, strings.Replace(rustTest, "(test)", "(any())", 1)), "src/a.rs:1"},
		{"cfg on a test", one("src/a.rs", rustTest, strings.Replace(rustTest, "fn", "#[cfg(feature = \"x\")]\nfn", 1)), "src/a.rs:4"},
		{"cfg for a platform", one("src/a.rs", rustTest, strings.Replace(rustTest, "fn", "#[cfg(unix)]\nfn", 1)), ""},
		{"renamed away", []Change{fileEdit("a_test.go", goTest, ""), fileEdit("a_test.go.bak", "", goTest)}, "a_test.go.bak:1"},
		{"renamed", []Change{fileEdit("a.test.js", jsTest, ""), fileEdit("b.spec.ts", "", jsTest)}, ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			var places []string
			for _, finding := range Exclusions(test.changes) {
				places = append(places, fmt.Sprint(finding.Path, ":", finding.Line))
			}
			if got := strings.Join(places, " "); got != test.want {
				t.Errorf("found %q, want %q", got, test.want)
			}
		})
	}
}

package runners

import (
	"fmt"
	"testing"
)

func TestWhatTasksRun(t *testing.T) {
	p := newProject(t,
		`package.json={"scripts": {"test": "pnpm -r test", "test:api": "pnpm -F api test", "test:loop": "npm run test:loop"}}`,
		`apps/api/package.json={"scripts": {"test": "jest"}}`,
		"apps/web/package.json={}",
		"either-tests=#!/bin/sh\nset -e\ngo test || true\npytest",
		"lax-tests=#!/bin/sh\nset -e\nset +e\ngo test\npytest",
		"errexit-tests=#!/bin/sh\nset -o errexit\ngo test\npytest",
		"chained-tests=#!/bin/sh\ngo test && pytest",
		"one-tests=#!/bin/sh\ngo test\necho done",
		"built-tests=#!/bin/sh\nmake build\ngo test && pytest",
		"outer-tests=#!/bin/sh\n./both-tests && make build",
		"unmarked-tests=# sh\ngo test\npytest",
		"justfile=test-both:\n  go test; pytest",
		"both.sh=go test; pytest",
		"both-tests=#!/bin/sh\ngo test\npytest",
		"strict-tests=#!/bin/sh\nset -e\ngo test\npytest",
		"python-tests=#!/bin/python\ngo test\npytest",
		"mise.toml=[tasks.test]\nrun = 'go test ./...'\n"+
			"[tasks.'test:both']\nrun = 'go test || pytest'\n[tasks.'test:steps']\nrun = ['go test || true', 'pytest']",
		"Makefile=test:\r\n\t@go test ./...; pytest\r\ntest-api:\n\tcd apps/api && jest\ntest-some:\n\tpytest apps\n",
	)
	for _, test := range []struct {
		line, scope string
		runsMany    bool
	}{
		{"npm test", "{. [] }", true},
		{"make test", "{. [] }", true},
		{"npm run test:loop", "{. [] }", false},
		{"npm run test:api", "{apps/api [] }", false},
		{"pnpm -F api -F web test", "{. [apps/api apps/web] }", true},
		{"pnpm -r exec jest", "{. [] }", true},
		{"npm test -w api -- -t adds", "{apps/api [] adds}", false},
		{"nx test web", "{apps/web [] }", false},
		{"turbo run test --filter=web", "{apps/web [] }", false},
		{"mise run test -- -run TestAdd", "{. [] TestAdd}", false},
		{"cargo test --workspace adds", "{. [] adds}", false},
		{"pnpm -F 'a*' test", "{apps/api [] }", true},
		{"pnpm -F api... exec jest", "{apps/api [] }", true},
		{"pnpm -F api jest", "{apps/api [] }", false},
		{"turbo run api#test", "{apps/api [] }", false},
		{"turbo run test", "{. [] }", true},
		{"nx affected -t test", "{. [] affected}", true},
		{"moon run :test", "{. [] }", true},
		{"tox", "{. [] }", true},
		{"tox -e a,b", "{. [] }", true},
		{"tox -e a", "{. [] }", false},
		{"concurrently a b", "{. [] }", true},
		{"bun test adds", "{. [] adds}", false},
		{"bun run test", "{. [] }", true},
		{"just test adds", "{. [] adds}", false},
		{"sh both.sh", "{. [] }", true},
		{"./both-tests", "{. [] }", true},
		{"./strict-tests", "{. [] }", false},
		{"./python-tests", "{. [] }", false},
		{"./either-tests", "{. [] }", true},
		{"./lax-tests", "{. [] }", true},
		{"./errexit-tests", "{. [] }", false},
		{"./chained-tests", "{. [] }", false},
		{"./one-tests", "{. [] }", false},
		{"./built-tests", "{. [] }", false},
		{"./outer-tests", "{. [] }", true},
		{"./unmarked-tests", "{. [] }", false},
		{"python both-tests", "{. [both-tests] }", false},
		{"turbo run test -F api -F web", "{. [apps/api apps/web] }", true},
		{"pnpm -F '*' test", "{. [] }", true},
		{"pnpm -F apps/api test", "{apps/api [] }", false},
		{"nx run api:test", "{apps/api [] }", false},
		{"moon run api:test", "{apps/api [] }", false},
		{"mise run test web", "{. [] web}", false},
		{"mise run test:both", "{. [] }", true},
		{"mise run test:steps", "{. [] }", true},
		{"mise run test -- -t affected", "{. [] affected}", false},
		{"poe test -- adds", "{. [] adds}", false},
		{"composer test -- apps", "{. [apps] }", false},
		{"mvn test -- apps", "{. [] }", false},
		{"bun -F api test", "{apps/api [] }", false},
		{"make test-api", "{apps/api [] }", false},
		{"make test-some", "{. [] }", false},
		{"make test-some -- -x", "{. [apps] }", false},
		{"npm test -- -t adds", "{. [] adds}", true},
		{"just test-both", "{. [] }", true},
		{"git commit -m x", "{. [] git commit}", false},
	} {
		found := Find(p, parseLine(t, test.line, p.Root))
		if len(found) != 1 {
			t.Errorf("%s: %d test commands", test.line, len(found))
			continue
		}
		scope := fmt.Sprint(found[0].Scope(p))
		contents := found[0].Contents()
		runsMany := contents.GoesOnAfterFailure || contents.HasManyPackages()
		if scope != test.scope || runsMany != test.runsMany {
			t.Errorf("%s: got %s, %t; want %s, %t", test.line, scope, runsMany, test.scope, test.runsMany)
		}
	}
}

func TestADryRunInAScript(t *testing.T) {
	for script, want := range map[string]bool{"rspec --dry-run": true, "rspec --init": false, "rspec --dry-run; echo a; go test": true, "cargo test --dry-run": false} {
		p := newProject(t, "Makefile=test:\n\tmake test-inner\ntest-inner:\n\t"+script)
		if Find(p, parseLine(t, "make test", p.Root))[0].Contents().HasDryRun != want {
			t.Errorf("%s: want %v", script, want)
		}
	}
}

func TestReadRecipe(t *testing.T) {
	const text = "test\n\tnone\n: none\nall: test\n\tbuild\ntest check: all\n\t@go test \\\n./...\n\n# why\n\t-pytest\nlint:\n\tvet\n"
	for _, c := range []struct{ file, goal, want string }{
		{"Makefile", "test", `["go test  ./..." "pytest"] true`},
		{"Makefile", "check", `["go test  ./..." "pytest"] true`},
		{"justfile", "check", "[] false"},
	} {
		recipe, found := ReadRecipe(c.file, text, c.goal)
		if got := fmt.Sprintf("%q %v", recipe.Commands, found); got != c.want {
			t.Errorf("%s of %s: got %s, want %s", c.goal, c.file, got, c.want)
		}
	}
}

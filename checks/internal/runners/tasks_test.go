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
		"mise.toml=[tasks.test]\nrun = 'go test ./...'",
		"Makefile=test:\r\n\t@go test ./...; pytest\r\n",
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

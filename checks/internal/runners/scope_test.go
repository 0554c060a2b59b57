package runners

import (
	"reflect"
	"testing"
)

func TestScopeOfACommandLine(t *testing.T) {
	p := newProject(t, "cart/cart.go", "tests/test_a.py", "spec/a_spec.rb", "crates/core/Cargo.toml",
		"packages/web/package.json", "node_modules/web/package.json")
	tests := []struct {
		line string
		want Scope
	}{
		{"go test -count 1 ./...", Scope{Dir: "."}},
		{"go test -run TestAdd ./cart/...", Scope{Dir: ".", Targets: []string{"cart"}, Filter: "TestAdd"}},
		{"cd cart && go test .", Scope{Dir: "cart"}},
		{"go -C cart test", Scope{Dir: "cart"}},
		{"pytest tests/test_a.py::test_b", Scope{Dir: ".", Targets: []string{"tests/test_a.py"}, Filter: "test_b"}},
		{"rspec spec/a_spec.rb:12", Scope{Dir: ".", Targets: []string{"spec/a_spec.rb"}, Filter: "12"}},
		{"vitest run checkout", Scope{Dir: ".", Filter: "checkout"}},
		{"pnpm --filter @shop/web test", Scope{Dir: "packages/web"}},
		{"yarn workspace web test", Scope{Dir: "packages/web"}},
		{"cargo test -p missing", Scope{Dir: ".", Filter: "missing"}},
		{"cargo test --manifest-path crates/core/Cargo.toml", Scope{Dir: "crates/core"}},
		{"pytest tests; pytest cart", Scope{Dir: ".", Targets: []string{"tests", "cart"}}},
		{"pytest; pytest", Scope{Dir: "."}},
		{"pytest; pytest -k a", Scope{Dir: ".", Targets: []string{".", "."}, Filter: "a"}},
		{"cd cart; go test; cd ../tests; go test", Scope{Dir: ".", Targets: []string{"cart", "tests"}}},
		{"make test cart", Scope{Dir: "."}},
		{"pytest tests; cd cart; go test", Scope{Dir: ".", Targets: []string{"tests", "cart"}}},
	}
	for _, test := range tests {
		got := CombinedScope(p, Find(p, parseLine(t, test.line, p.Root)))
		if !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: got %+v, want %+v", test.line, got, test.want)
		}
	}
}

func TestWhichFilesAScopeSpans(t *testing.T) {
	tests := []struct {
		scope Scope
		file  string
		want  bool
	}{
		{Scope{Dir: "."}, "web/cart.js", true},
		{Scope{Dir: "web"}, "website/cart.js", false},
		{Scope{Dir: ".", Targets: []string{"web/__tests__"}}, "web/cart.js", true},
		{Scope{Dir: ".", Targets: []string{"web/__tests__"}}, "api/cart.js", false},
		{Scope{Dir: ".", Targets: []string{"web/cart.test.js"}}, "web/cart.js", false},
	}
	for _, test := range tests {
		if test.scope.Spans(test.file) != test.want {
			t.Errorf("%+v spans %s: want %v", test.scope, test.file, test.want)
		}
	}
}

func TestWhichScopeIncludesAnother(t *testing.T) {
	web := Scope{Dir: "web"}
	for _, c := range []struct {
		outer, inner Scope
		want         bool
	}{
		{Scope{Dir: "."}, web, true},
		{web, Scope{Dir: "web", Filter: "a"}, true},
		{Scope{Dir: ".", Filter: "a"}, web, false},
		{Scope{Dir: ".", Filter: "a"}, Scope{Dir: "web", Filter: "a"}, true},
		{web, Scope{Dir: ".", Targets: []string{"web/a", "api"}}, false},
	} {
		if c.outer.Includes(c.inner) != c.want {
			t.Errorf("%+v includes %+v: want %v", c.outer, c.inner, c.want)
		}
	}
}

package plan

import (
	"strings"
	"testing"
)

func TestNamesInASentence(t *testing.T) {
	checkExamples(t, []example{
		{"Update `src/{a,b}.{go,md}`", "MODIFY src/a.go, MODIFY src/a.md, MODIFY src/b.go, MODIFY src/b.md"},
		{"Update `src/{name}.go`", "MODIFY src/{name}.go"},
		{"Update (shop)/a.go and [id]/b.go", "MODIFY (shop)/a.go, MODIFY [id]/b.go"},
		{"Update the Makefile", "MODIFY Makefile"},
		{"Update the file(s) a.go", "MODIFY a.go"},
		{"Update a.go→b.go", "DELETE a.go, CREATE b.go"},
		{"Update `[a.go](src/a.go)`", "MODIFY a.go"},
		{"`git mv a.go b.go`", "DELETE a.go, CREATE b.go"},
		{"`git rm a.go`", "DELETE a.go"},
		{"`git rm a.go --cached`", ""},
		{"`git add a.go`", ""},
		{"`git diff a.go b.go`", ""},
		{"`git mv a.go`", ""},
		{"- [ ] Don’t touch a.go", ""},
		{"Update [a.go](file:///home/x/a.go) and [a.go](file:///home/%5By%5D/a.go#L1)", "MODIFY x/a.go, MODIFY [y]/a.go"},
		{"Update [a.go](file:///home/x/a.go) and [a.go](file:///home/100%/a.go)", "MODIFY x/a.go, MODIFY 100%/a.go"},
		{"Update [a.go](file:///home/x/a.go) and [a.go](file:///home/%0A/a.go)", "MODIFY x/a.go, MODIFY %0A/a.go"},
		{"Update `.js` and ( more ) in a.go", "MODIFY a.go"},
		{"`docker rm a.go`", ""},
		{"Update [a.go](file:///home/x/a.go) or [a.go](file:///home/x/a.go)", "possible a.go"},
	})
}

func TestShapesOfNames(t *testing.T) {
	for _, c := range []struct {
		text            string
		inProse, quoted shape
	}{
		{"a.go", oneFile, oneFile},
		{"A.SQL", oneFile, oneFile},
		{"Cart.Test.cs", oneFile, oneFile},
		{`src\a.go`, oneFile, oneFile},
		{"src/a.odd", notFile, oneFile},
		{"a.odd", notFile, notFile},
		{".go", notFile, notFile},
		{"src/", notFile, manyFiles},
		{"src/*", manyFiles, manyFiles},
		{"*.go", manyFiles, manyFiles},
		{"*Cart", notFile, notFile},
		{"bin/setup", maybeFile, maybeFile},
		{"My notes.md", maybeFile, maybeFile},
		{"make all", notFile, notFile},

		{"Makefile", oneFile, oneFile},
		{"profile", notFile, notFile},
		{"go.work", oneFile, oneFile},
		{"Dockerfile.worker", oneFile, oneFile},
		{".env", oneFile, oneFile},
		{".env.local", oneFile, oneFile},
		{".npmignore", oneFile, oneFile},
		{".npmrc", oneFile, oneFile},
		{".hidden", notFile, notFile},
		{"LICENSE", notFile, oneFile},
		{"version", notFile, notFile},
		{"TIMEOUT", notFile, notFile},

		{"res.json", notFile, notFile},
		{"cart.json", oneFile, oneFile},
		{"request.py", oneFile, oneFile},
		{"Options.Template", notFile, notFile},
		{"embed.FS", notFile, notFile},
		{"gin.H", notFile, notFile},
		{"io/fs.FS", maybeFile, maybeFile},
		{"plot.R", oneFile, oneFile},
		{"2.c", notFile, notFile},
		{"Node.js", notFile, notFile},
		{"Next.js", notFile, oneFile},
		{"cart.js", oneFile, oneFile},
		{"net/http.Client", notFile, notFile},
		{"api/v1.2-beta", notFile, notFile},
		{"api/v1.2", notFile, notFile},
		{"a.js/b.js", notFile, oneFile},
		{"React/Next.js", notFile, oneFile},
		{"src/App.js", oneFile, oneFile},
		{"Web/cart.js", oneFile, oneFile},
		{"/api/users", notFile, notFile},
		{"1/2", notFile, notFile},
		{"x=a.go", notFile, notFile},
		{"load(a.json", notFile, notFile},
		{"@scope/a.js", notFile, notFile},
		{"https://example/a.js", notFile, notFile},
		{"gopkg.in/yaml.v3", notFile, notFile},
		{"MANIFEST.in", oneFile, oneFile},
		{strings.Repeat("a", longestName) + ".go", notFile, notFile},
	} {
		_, inProse := fileName(c.text, false)
		_, quoted := fileName(c.text, true)
		if inProse != c.inProse || quoted != c.quoted {
			t.Errorf("%.40q: got %d in prose and %d quoted, want %d and %d", c.text, inProse, quoted, c.inProse, c.quoted)
		}
	}
}

func TestALineOrSymbolIsCutFromAName(t *testing.T) {
	for text, want := range map[string]string{
		"a.go:12-40": "a.go", "a.go#L12": "a.go", "a.py::test_x": "a.py", "Makefile:3": "Makefile",
		`C:\a.go`: `C:\a.go`, "notes#1.md": "notes#1.md", "v1.0#x/a.go": "v1.0#x/a.go", "a": "a",
	} {
		if got := withoutSuffix(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestBracesThatAreNoShortListStay(t *testing.T) {
	for _, path := range []string{"{name}.go", "{a,b.go", "{a,b}/{a,b}/{a,b}/{a,b}.go", "{a,b,c,d,e,f}/{a,b,c,d,e,f}.go"} {
		if got := expandBraces(path); len(got) != 1 || got[0] != path {
			t.Errorf("%q became %q", path, got)
		}
	}
}

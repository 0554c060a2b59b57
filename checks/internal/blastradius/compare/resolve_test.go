package compare

import (
	"cmp"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/scratch"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// statusesOf takes one line of a plan, where "+" before a name plans to create the file and "-" to delete it.
func statusesOf(s scratch.Project, line string) string {
	var entries []report.Entry
	for name := range strings.FieldsSeq(line) {
		change := map[byte]report.Change{'+': report.Create, '-': report.Delete}[name[0]]
		entries = append(entries, report.Entry{Path: strings.TrimLeft(name, "+-"), Change: cmp.Or(change, report.Modify), Line: 1})
	}
	p := project.Open(s.Context(), s.Dir, "", project.ReadOnly)
	defer p.Close()
	found, err := work.NewRange(p, nil, work.Options{})
	s.Must(err)
	span := Range{found}
	items, err := span.Resolve(entries)
	s.Must(err)
	changes, err := span.Changes(items.Targets())
	s.Must(err)
	items = classify.Classify(items, classify.Evidence{Changes: changes})
	s.Must(span.Locate(items, changes))
	var statuses []string
	for _, it := range items {
		statuses = append(statuses, string(it.Status)+" "+cmp.Or(it.As, it.Path))
	}
	return strings.Join(statuses, ", ")
}

func TestWhatAPlannedNameMeans(t *testing.T) {
	for _, c := range []struct {
		steps string
		// want has the statuses of each line of a plan.
		want map[string]string
	}{
		{"edit src/cart.go web/Dockerfile web/README.md web/docs/a.md web/Makefile lib/token.go src/auth/index.ts", map[string]string{
			"cart.go":                     "covered src/cart.go",
			"SRC/Cart.go":                 "covered src/cart.go",
			"/src/cart.go":                "covered src/cart.go",
			"cart.go src/cart.go":         "covered src/cart.go",
			"src":                         "covered src/",
			"src/*.go":                    "covered src/*.go",
			"docs/":                       "unaddressed docs/",
			"auth/":                       "covered auth/",
			"Dockerfile":                  "covered web/Dockerfile",
			"+Dockerfile":                 "covered web/Dockerfile",
			"Makefile":                    "covered web/Makefile",
			"-Makefile":                   "unaddressed Makefile",
			"README.md":                   "unaddressed README.md",
			"+src/token.go":               "covered lib/token.go",
			"+src/token.go +api/token.go": "covered lib/token.go, unaddressed api/token.go",
			"+src/token.go lib/token.go":  "unaddressed src/token.go, covered lib/token.go",
			"+api/cart.go":                "unaddressed api/cart.go",
			"+app/auth/index.ts":          "covered src/auth/index.ts",
			"+app/cart/index.ts":          "unaddressed app/cart/index.ts",
		}},
		{"", map[string]string{
			"Dockerfile":           "unverifiable Dockerfile",
			"nowhere.go":           "unverifiable nowhere.go",
			"+nowhere.go":          "unaddressed nowhere.go",
			"src/nowhere.go":       "unaddressed src/nowhere.go",
			"-src/nowhere.go":      "unverifiable src/nowhere.go",
			"-gone/":               "unverifiable gone/",
			"-docs/":               "unaddressed docs/",
			"-old.go +src/cart.go": "unverifiable old.go, unverifiable src/cart.go",
			"docs/{slug}.md":       "unverifiable docs/{slug}.md",
			"~/.bashrc":            "unverifiable ~/.bashrc",
			"../other/a.go":        "unverifiable ../other/a.go",
			"+out/a.go":            "unverifiable out/a.go",
			"+out":                 "unverifiable out",
			"+out/site/":           "unverifiable out/site/",
			"+cache/":              "unverifiable cache/",
			"+web/out/":            "unverifiable web/out/",
			"out/*.js":             "unverifiable out/*.js",
			"+deploy":              "unaddressed deploy",
			"out/":                 "unverifiable out/",
			"cafe\u0301.go":        "unaddressed caf\u00e9.go",
		}},
		{"edit src/cart.go lib/cart.go new/Dockerfile web/Dockerfile", map[string]string{
			"src/cart.go": "covered src/cart.go",
			"+Dockerfile": "covered new/Dockerfile",
		}},
		{"git mv src/cart.go src/basket.go", map[string]string{
			"src/cart.go":                   "covered src/basket.go",
			"-src/cart.go +src/shopping.go": "covered src/cart.go, covered src/basket.go",
		}},
		{"git mv src/cart.go src/basket.go; commit; edit src/basket.go", map[string]string{
			"src/cart.go":  "covered src/basket.go",
			"+src/cart.go": "unaddressed src/cart.go",
		}},
	} {
		s := scratch.New(t)
		s.Write(".gitignore", "out/\n/cache/*\n")
		s.Do("commit src/cart.go api/Dockerfile web/Dockerfile README.md web/README.md Makefile web/Makefile docs/a.md caf\u00e9.go; " + c.steps)
		for line, want := range c.want {
			if got := statusesOf(s, line); got != want {
				t.Errorf("%s after %q: got %q, want %q", line, c.steps, got, want)
			}
		}
	}
}

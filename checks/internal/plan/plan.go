// Package plan reads which files a Markdown plan commits to change.
//
// There is no parser per format. Three questions decide whether a file is firm or only possible:
//
//   - What is its section for? A heading, lead-in or label gives a role to what follows (scope.go, title.go).
//   - How does the plan speak of it? It may be listed (heading.go, table.go, code.go, frontmatter.go), be the
//     subject of a statement (subject.go), or be the object or place of an instruction (instruction.go).
//   - What does its own text say of it? That may deny or hedge the change (remark.go).
//
// Each mention becomes a claim (claim.go), and the claims about one file are merged (merge.go).
// Where the plan has its own list of files, that list is the contract, and a sentence or heading adds no firm file.
// Every word that these rules react to is in vocabulary.go or languages.go. In doubt a file is
// only possible, because a wrong block costs more than a miss.
//
// A rule has one case for each reason, and the sentence that needs it is a row in a test beside this package.
package plan

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Plan is what a document says about files, with paths as written.
type Plan struct {
	// Files are firm. Only they can block.
	Files    []report.Entry `json:"files"`
	Possible []report.Entry `json:"possible"`
	// Unreadable is set if there is text, but no file in it is firmly said to change or to stay.
	Unreadable bool `json:"unreadable,omitempty"`
	// Partial is set if some tasks are ticked and others are not.
	Partial bool `json:"partial,omitempty"`
	// AllTicked is set if work is ticked off and no task is open. A ticked decision or prerequisite is not work.
	AllTicked bool `json:"all_ticked,omitempty"`
	// UnclosedFence is the line of a code fence that hides the text after it, or 0.
	UnclosedFence int `json:"unclosed_fence,omitempty"`
}

// Read reads a plan. It fails only on a document past the limits of size or nesting.
func Read(text string) (Plan, error) {
	blocks, err := markdown.Parse(tellLinksApart(text))
	if err != nil {
		return Plan{}, err
	}
	// Plans name about one file in ten words.
	r := reader{claims: make([]claim, 0, len(text)/64)}
	r.readDocument(blocks)
	r.readFilesTags(text, blocks)

	plan := merge(r.claims)
	plan.Unreadable = len(plan.Files) == 0 && !onlyDenies(r.claims) && strings.TrimSpace(text) != ""
	tasks := countTasks(blocks)
	plan.Partial = tasks.ticked > 0 && tasks.open > 0
	plan.AllTicked = r.hasTickedWork && tasks.open == 0
	markdown.Walk(blocks, func(block markdown.Block) {
		if block.Unclosed {
			plan.UnclosedFence = block.Raw[0].Line - 1
		}
	})
	return plan, nil
}

// Normalize spells a path in one way: forward slashes, and no leading ./ .
func Normalize(path string) string {
	path = strings.ReplaceAll(strings.TrimSpace(path), `\`, "/")
	for strings.HasPrefix(path, "./") {
		path = path[2:]
	}
	return path
}

// Package plan reads which files a Markdown plan commits to change.
//
// There is no parser per format. A heading or lead-in sets the context of what
// follows (context.go); a table row (table.go) or a sentence (sentence.go,
// instruction.go) then makes claims about the file names in it (filename.go);
// and the claims about one file are merged (merge.go). Every word that these
// rules react to is in vocabulary.go. In doubt a file is only possible, because
// a false block costs more than a miss.
package plan

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Plan is what a document says about files, with paths as written.
type Plan struct {
	Files    []report.Entry `json:"files"`
	Possible []report.Entry `json:"possible"`
	// Unreadable is set if there is text, but no file in it is firmly said to change or to stay.
	Unreadable bool `json:"unreadable,omitempty"`
	// Partial is set if some tasks are ticked and others are not.
	Partial bool `json:"partial,omitempty"`
}

// Read reads a plan. It fails only on a document past the limits of size or nesting.
func Read(text string) (Plan, error) {
	blocks, err := markdown.Parse(text)
	if err != nil {
		return Plan{}, err
	}
	var r reader
	r.sections(blocks)
	plan := merge(r.claims)
	plan.Unreadable = len(plan.Files) == 0 && !onlyDenies(r.claims) && strings.TrimSpace(text) != ""
	ticked, open := countTasks(blocks)
	plan.Partial = ticked > 0 && open > 0
	return plan, nil
}

// reader walks a document and collects claims.
type reader struct{ claims []claim }

// sections reads top-level blocks, each in the context of the headings above it.
func (r *reader) sections(blocks []markdown.Block) {
	type open struct {
		level int
		context
	}
	stack := []open{{}}
	for start := 0; start < len(blocks); {
		body := start
		if blocks[start].Kind == markdown.Heading {
			body++
		}
		end := body
		for end < len(blocks) && blocks[end].Kind != markdown.Heading {
			end++
		}
		ticked, unticked := countTasks(blocks[body:end])
		done := ticked > 0 && unticked == 0
		if body > start {
			heading := blocks[start]
			for stack[len(stack)-1].level >= heading.Level {
				stack = stack[:len(stack)-1]
			}
			outer := stack[len(stack)-1].context
			outer.ticked = done
			stack = append(stack, open{heading.Level, r.heading(heading, outer, start == 0)})
		}
		inner := stack[len(stack)-1].context
		inner.ticked = done
		r.blocks(blocks[body:end], inner)
		start = end
	}
}

// blocks reads siblings. A paragraph can set the context of the list or table right after it.
func (r *reader) blocks(blocks []markdown.Block, outer context) {
	next := outer
	for _, block := range blocks {
		current := next
		next = outer
		switch block.Kind {
		case markdown.Paragraph, markdown.Heading:
			next = r.paragraph(block, outer)
		case markdown.Table:
			r.table(block, current)
		case markdown.List:
			for _, item := range block.Children {
				r.item(item, current)
			}
		}
	}
}

func (r *reader) item(item markdown.Block, c context) {
	c.inList = true
	if item.Task {
		c.inTask, c.ticked = true, item.Ticked
	}
	rest := item.Children
	if len(rest) > 0 && rest[0].Kind == markdown.Paragraph {
		// Kiro marks an optional task as "[ ]*".
		if lines := rest[0].Lines; item.Task && len(lines) > 0 && strings.HasPrefix(lines[0].String(), "* ") {
			c.topic = max(c.topic, somedayTopic)
		}
		c, rest = r.paragraph(rest[0], c), rest[1:]
	}
	r.blocks(rest, c)
}

func countTasks(blocks []markdown.Block) (ticked, open int) {
	for _, block := range blocks {
		if block.Ticked {
			ticked++
		} else if block.Task {
			open++
		}
		innerTicked, innerOpen := countTasks(block.Children)
		ticked, open = ticked+innerTicked, open+innerOpen
	}
	return ticked, open
}

package plan

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
)

// reader walks a document and collects claims.
type reader struct {
	claims []claim
	// hasTickedWork is set by a ticked task outside the plan's background.
	hasTickedWork bool
}

// openSection is a heading whose section has not ended yet.
type openSection struct {
	level int
	scope scope
}

// readDocument reads the top-level blocks, each in the scope of the headings above it.
func (r *reader) readDocument(blocks []markdown.Block) {
	intro, blocks := splitAtHeading(blocks)
	r.readBlocks(intro, scope{ticked: countTasks(intro).allTicked()})

	open := []openSection{{}}
	for isFirst := true; len(blocks) > 0; isFirst = false {
		heading := blocks[0]
		var body []markdown.Block
		body, blocks = splitAtHeading(blocks[1:])
		for open[len(open)-1].level >= heading.Level {
			open = open[:len(open)-1]
		}
		outer := open[len(open)-1].scope
		outer.ticked = countTasks(body).allTicked()
		outer.inStep = false

		var inner scope
		if isFirst && heading.Level == 1 {
			inner = r.readDocumentTitle(heading, outer)
		} else {
			inner = r.readHeading(heading, body, outer)
		}
		// What "Files: none" says of a section holds for its subsections too.
		inner = r.readBlocks(body, inner)
		open = append(open, openSection{level: heading.Level, scope: inner})
	}
}

func splitAtHeading(blocks []markdown.Block) (before, rest []markdown.Block) {
	for i, block := range blocks {
		if block.Kind == markdown.Heading {
			return blocks[:i], blocks[i:]
		}
	}
	return blocks, nil
}

// readBlocks reads siblings, and returns the scope in which they end.
// A paragraph can introduce the list, table or code block right after it.
func (r *reader) readBlocks(blocks []markdown.Block, s scope) scope {
	introduced := s
	for i, block := range blocks {
		switch block.Kind {
		case markdown.Paragraph, markdown.Heading:
			result := r.readParagraph(block, blocks[i+1:], s)
			introduced = result.next
			s = result.rest
			continue
		case markdown.List:
			for _, item := range block.Children {
				// Markdown joins the tasks that follow a list of files to that list.
				if item.Task && !block.Children[0].Task {
					introduced = s
				}
				r.readItem(item, introduced)
			}
		case markdown.Table:
			r.readTable(block, introduced)
		case markdown.Code:
			r.readCode(block, introduced)
		case markdown.FrontMatter:
			r.readFrontMatter(block.Raw)
		}
		introduced = s
	}
	return s
}

func (r *reader) readItem(item markdown.Block, s scope) {
	s.inList = true
	if item.Task {
		s.inTask = true
		s.ticked = item.Ticked
		isBackground := s.role == discussion && !s.verifies
		r.hasTickedWork = r.hasTickedWork || (item.Ticked && !isBackground)
	}
	blocks := item.Children
	if len(blocks) == 0 || blocks[0].Kind != markdown.Paragraph {
		r.readBlocks(blocks, s)
		return
	}
	// Kiro marks an optional task as "[ ]*".
	if strings.HasPrefix(blocks[0].Lines[0].String(), "* ") {
		s.role = max(s.role, optional)
	}
	// An item's first paragraph introduces all the rest of it.
	result := r.readParagraph(blocks[0], blocks[1:], s)
	r.readBlocks(blocks[1:], result.next)
}

type taskCount struct{ ticked, open int }

func (c taskCount) allTicked() bool { return c.ticked > 0 && c.open == 0 }

func countTasks(blocks []markdown.Block) taskCount {
	var count taskCount
	markdown.Walk(blocks, func(block markdown.Block) {
		if block.Ticked {
			count.ticked++
		} else if block.Task {
			count.open++
		}
	})
	return count
}

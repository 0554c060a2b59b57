package event

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// visited lists the other projects that a conversation has changed, by their roots. The host sends
// its prompts and stops to one folder, which may hold several repositories.
const visited conversation.Part[[]string] = "visited"

const mostVisited = 20

// NoteVisit makes the conversation's stops look at the event's project too.
func (e *Event) NoteVisit() {
	p := e.Project()
	home := e.inProject(e.openProject(e.Dir, ""))
	from := home.Project()
	// The work of another worktree is judged when it is merged.
	isSameWork := from.Root == p.Root || (p.Worktree.Top != from.Worktree.Top && p.Worktree.SameRepository(from.Worktree))
	mayKeepRecords := from.Marked || project.Contains(from.Root, p.Root)
	if isSameWork || !mayKeepRecords || slices.Contains(visited.In(home.Memory()), p.Root) {
		return
	}
	visited.Change(home.Memory(), func(roots *[]string) { *roots = append((*roots)[max(0, len(*roots)-mostVisited):], p.Root) })
}

// inVisitedProjects returns the event as seen from each of them.
func (e *Event) inVisitedProjects() []*Event {
	var others []*Event
	for _, root := range visited.In(e.Memory()) {
		p := e.openProject(root, "")
		if p.Root == root && p.HasRecords() {
			other := e.inProject(p)
			other.Dir = root
			other.Elsewhere = e.Project().Rel(root)
			others = append(others, other)
		}
	}
	return others
}

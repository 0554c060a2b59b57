package event

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// SplitByProject leaves the event only the files of its own project. For each other
// project whose files the action changes, it returns an event with those files.
// A stop or a prompt goes to each project that the conversation has visited.
func (e *Event) SplitByProject() []*Event {
	switch {
	case e.Kind == gate.Run || e.Kind == gate.Ran:
		return e.splitCommand()
	case e.Kind == gate.Stop || e.Kind == gate.Prompted:
		return e.inVisitedProjects()
	case len(e.Files) > 1:
		return e.splitEdit()
	}
	return nil
}

func (e *Event) splitEdit() []*Event {
	own, groups := groupByProject(e, e.Files, func(file gate.File) string { return file.Path })
	e.Files = own
	var others []*Event
	for _, group := range groups {
		other := e.inProject(group.project)
		other.Files = group.items
		others = append(others, other)
	}
	return others
}

func (e *Event) splitCommand() []*Event {
	changes := e.Changes()
	// A command that has ended has no changes to come, but its records belong where it wrote.
	hasEnded := e.Kind == gate.Ran
	if hasEnded {
		commands, _ := e.Commands()
		changes = edit.OfCommands(commands)
	}
	own, groups := groupByProject(e, changes, func(change edit.Change) string { return change.Path })
	if !hasEnded {
		e.Changes = func() []edit.Change { return own }
	}
	var others []*Event
	for _, group := range groups {
		other := e.inProject(group.project)
		if !hasEnded {
			other.Changes = func() []edit.Change { return group.items }
		}
		others = append(others, other)
	}
	return others
}

func (e *Event) inProject(p *project.Project) *Event {
	other := New(e.Context, e.Action, e.Mode)
	other.Commands = e.Commands
	other.memories = e.memories
	other.Project = func() *project.Project { return p }
	return other
}

type projectGroup[T any] struct {
	project *project.Project
	items   []T
}

// groupByProject sorts items by the project of their file. A path that is only partly known counts as the event's own.
func groupByProject[T any](e *Event, items []T, pathOf func(T) string) (own []T, others []projectGroup[T]) {
	projectsByFolder := map[string]*project.Project{}
	for _, item := range items {
		path := pathOf(item)
		if strings.Contains(path, shell.Unknown) {
			own = append(own, item)
			continue
		}
		folder := filepath.Dir(path)
		if projectsByFolder[folder] == nil {
			projectsByFolder[folder] = e.openProject(e.Dir, path)
		}
		p := projectsByFolder[folder]
		if p.Root == e.Project().Root {
			own = append(own, item)
			continue
		}
		index := slices.IndexFunc(others, func(group projectGroup[T]) bool { return group.project.Root == p.Root })
		if index < 0 {
			index = len(others)
			others = append(others, projectGroup[T]{project: p})
		}
		others[index].items = append(others[index].items, item)
	}
	return own, others
}

package work

import (
	"maps"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
)

// Edits are what one action did to files.
type Edits struct {
	// Files were changed, and Created are those of them that are known to be new.
	Files, Created []string
	// CommitBefore is what was checked out, since a command may commit what it changes. It may be empty.
	CommitBefore string
}

// watch is how some files were before a command.
type watch struct {
	Call   string            `json:"call"`
	Files  map[string]string `json:"files"`
	Commit string            `json:"commit,omitempty"`
}

const watches conversation.Part[[]watch] = "watches"

// Watch is for a gate that cannot wait for the stop to learn whether a command has changed certain files.
func Watch(e *event.Event, files []string) {
	const mostWatches = 8
	if len(files) == 0 {
		return
	}
	w := watch{Call: e.Call, Commit: Head(e.Project()).Commit}
	commands, _ := e.Commands()
	// What git puts in the files is not new work.
	if !slices.ContainsFunc(commands, shell.Command.ReplacesFiles) {
		w.Files = snapshot.Identify(e.Project(), files)
	}
	watches.Change(e.Memory(), func(all *[]watch) { *all = append([]watch{w}, (*all)[:min(len(*all), mostWatches)]...) })
}

// EndWatch returns the watched files that a command has changed, and the others that it names.
func EndWatch(e *event.Event) Edits {
	isOwn := func(w watch) bool { return w.Call == e.Call }
	var before watch
	if i := slices.IndexFunc(watches.In(e.Memory()), isOwn); i >= 0 {
		before = watches.In(e.Memory())[i]
		watches.Change(e.Memory(), func(all *[]watch) { *all = slices.DeleteFunc(*all, isOwn) })
	}
	edits := Edits{CommitBefore: before.Commit}
	watched := slices.Sorted(maps.Keys(before.Files))
	after := snapshot.Identify(e.Project(), watched)
	for _, file := range watched {
		if after[file] != before.Files[file] {
			edits.Files = append(edits.Files, file)
		}
		if after[file] != "" && before.Files[file] == "" {
			edits.Created = append(edits.Created, file)
		}
	}
	commands, _ := e.Commands()
	written := slices.DeleteFunc(edit.OfCommands(commands), func(change edit.Change) bool { return change.Restored })
	named, _ := NamedFiles(e, written)
	for _, file := range named {
		if _, isWatched := before.Files[file]; !isWatched {
			edits.Files = append(edits.Files, file)
		}
	}
	return edits
}

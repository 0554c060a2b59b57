package cochange

import (
	"context"
	"slices"
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/checks/timelimit"
)

const maxAdvice = 3

// backgroundBuilds has the roots of the projects whose index is being built with nobody waiting for it.
var backgroundBuilds sync.Map

// Advise returns the few files that nearly always change with these. It waits only for a moment.
// If the index is not ready by then, it returns none, and the build goes on while the process lives.
func Advise(p *project.Project, files []string) []report.Suggestion {
	_, isBuilding := backgroundBuilds.Load(p.Root)
	if isBuilding || len(files) == 0 {
		return nil
	}
	waiting, stopWaiting := context.WithTimeout(context.Background(), timelimit.Advice)
	defer stopWaiting()
	query := Query{Files: slices.Clone(files), Limit: maxAdvice, onlySure: true, onLongBuild: stopWaiting}
	advice, cancel := suggestInBackground(p.Root, query)
	select {
	case suggestions := <-advice:
		return suggestions
	case <-waiting.Done():
		leaveInBackground(p, advice, cancel)
		return nil
	}
}

// suggestInBackground answers a query on a channel, which is closed when the work has ended.
func suggestInBackground(root string, query Query) (<-chan []report.Suggestion, context.CancelFunc) {
	// The work may outlast the request, so it has its own context and its own project.
	ctx, cancel := context.WithTimeout(context.Background(), timelimit.HistoryIndex)
	p := project.Open(ctx, root, "", project.ReadWrite)
	advice := make(chan []report.Suggestion, 1)
	go func() {
		defer cancel()
		defer close(advice)
		// A panic here must not crash the server.
		defer func() { _ = recover() }()
		defer p.Close()
		result, _ := Suggest(p, query)
		advice <- result.Suggestions
	}()
	return advice, cancel
}

// leaveInBackground lets a build go on if it is the project's only one, and if its index can be saved.
func leaveInBackground(p *project.Project, advice <-chan []report.Suggestion, cancel context.CancelFunc) {
	_, anotherIsBuilding := backgroundBuilds.LoadOrStore(p.Root, true)
	if anotherIsBuilding {
		cancel()
		return
	}
	if !p.HasRecords() {
		cancel()
	}
	go func() {
		<-advice
		backgroundBuilds.Delete(p.Root)
	}()
}

package cochange

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	mostAdvice = 3
	// patience is how long a check waits for advice: enough to read an index, or a short history.
	patience = 150 * time.Millisecond
)

// advising has the roots whose advice came too late, and whose index is still being built.
var advising sync.Map

// Advise returns the few files that nearly always change with these. If the index
// is not ready it returns none, and the index is built meanwhile for as long as the process lasts.
func Advise(p *project.Project, files []string) []report.Suggestion {
	if _, busy := advising.Load(p.Root); busy || len(files) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	own, advice := project.Open(ctx, p.Root, "", project.ReadWrite), make(chan []report.Suggestion, 1)
	waiting, stopWaiting := context.WithTimeout(context.Background(), patience)
	defer stopWaiting()
	go func() {
		defer cancel()
		defer close(advice)
		// Advice is not worth the server's life.
		defer func() { _ = recover() }()
		defer own.Close()
		result, _ := Suggest(own, Query{Files: slices.Clone(files), Limit: mostAdvice, onlySure: true, onLongBuild: stopWaiting})
		advice <- result.Suggestions
	}()
	select {
	case suggestions := <-advice:
		return suggestions
	case <-waiting.Done():
	}
	if _, busy := advising.LoadOrStore(p.Root, true); busy || !p.HasRecords() {
		// Another build is under way, or this one could not be kept.
		if cancel(); busy {
			return nil
		}
	}
	go func() {
		<-advice
		advising.Delete(p.Root)
	}()
	return nil
}

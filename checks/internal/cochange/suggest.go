package cochange

import (
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Query asks about some files, which are named from the project's root.
type Query struct {
	Files []string
	// At is a revision, whose history and tree are then all that is used.
	At       string
	Limit    int
	Progress Progress

	// onlySure keeps to what is nearly certain.
	onlySure bool
	// onLongBuild, if set, is called before a long history is read for the first time.
	onLongBuild func()
}

// Suggest ranks other files. A project with no history gets a message and no error.
func Suggest(p *project.Project, q Query) (report.Suggestions, error) {
	result := report.Suggestions{Files: append([]string{}, q.Files...), Suggestions: []report.Suggestion{}}
	repo, err := p.Repo()
	if err != nil {
		result.Message = "This project is not in a git repository, so there is no history to learn from."
		return result, nil
	}
	head, err := repo.Head()
	tip := head.Commit
	if q.At != "" {
		tip, err = repo.Resolve(q.At)
	}
	switch {
	case err != nil:
		return result, err
	case tip == "":
		result.Message = "This repository has no commit yet, so there is no history to learn from."
		return result, nil
	case len(q.Files) == 0:
		result.Message = "No plan is active and nothing has changed; name the files to start from."
		return result, nil
	case repo.ShallowBoundary() != "":
		result.Message = "This clone is shallow, so little history is known; for more, run: git fetch --unshallow"
	}
	h, err := load(p, repo, tip, tip == head.Commit, q)
	if err != nil {
		return result, err
	}
	var given []string
	for _, file := range q.Files {
		fromTop, _ := filepath.Rel(repo.Top, p.Abs(file))
		given = append(given, filepath.ToSlash(fromTop))
	}
	r := h.weigh(given)
	if result.Message == "" && !slices.ContainsFunc(r.partners, func(file int32) bool { return len(r.own[file]) > 0 }) {
		result.Message = "The history says nothing about these files, so only their names and the latest commits were used."
	}
	result.Suggestions = append(result.Suggestions, r.best(q, p.FromTop, func(name string) bool {
		_, err := os.Lstat(project.Join(repo.Top, name))
		return q.At != "" || err == nil
	})...)
	return result, nil
}

func (r *ranking) best(q Query, shown func(string) string, exists func(string) bool) (best []report.Suggestion) {
	// What is nearly certain ranks high, so the rest need not be looked at.
	const mostSure = 50
	for place, c := range r.ranked() {
		if len(best) == q.Limit || q.onlySure && place == mostSure {
			break
		}
		if name := r.paths[c.file]; (!q.onlySure || r.strongestBond(c.file, commitsShown).isSure()) && exists(name) {
			// The score has no unit. It is brought between 0 and 1 without changing the order.
			best = append(best, report.Suggestion{Path: shown(name), Score: math.Round(1000*c.score/(c.score+5)) / 1000, Why: r.reason(c.file, shown)})
		}
	}
	return best
}

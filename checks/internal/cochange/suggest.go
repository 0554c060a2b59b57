package cochange

import (
	"math"
	"os"
	"path/filepath"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Query asks which files go with some others.
type Query struct {
	// Files are paths from the project's root.
	Files []string
	// At is an optional revision. If it is set, only that revision's history and files are used.
	At       string
	Limit    int
	Progress Progress

	// onlySure leaves out all that is not nearly certain.
	onlySure bool
	// onLongBuild, if set, is called before a long history is read for the first time.
	onLongBuild func()
}

// Suggest ranks other files. A project with no history gets a message and no error.
func Suggest(p *project.Project, query Query) (report.Suggestions, error) {
	result := report.Suggestions{Files: append([]string{}, query.Files...), Suggestions: []report.Suggestion{}}
	repo, err := p.Repo()
	if err != nil {
		result.Message = "This project is not in a git repository, so there is no history to learn from."
		return result, nil
	}
	head, err := repo.Head()
	tip := head.Commit
	if query.At != "" {
		tip, err = repo.Resolve(query.At)
	}
	if err != nil {
		return result, err
	}
	if tip == "" {
		result.Message = "This repository has no commit yet, so there is no history to learn from."
		return result, nil
	}
	if len(query.Files) == 0 {
		result.Message = "No plan is active and nothing has changed; name the files to start from."
		return result, nil
	}
	if repo.ShallowBoundary() != "" {
		result.Message = "This clone is shallow, so little history is known; for more, run: git fetch --unshallow"
	}

	h, err := openIndex(p, repo).load(tip, tip == head.Commit, query)
	if err != nil {
		return result, err
	}
	r := newRanking(h, pathsFromTop(p, repo.Top, query.Files))
	if result.Message == "" && !r.hasCommits() {
		result.Message = "The history says nothing about these files, so only their names and the latest commits were used."
	}
	exists := func(name string) bool {
		if query.At != "" {
			return true
		}
		_, err := os.Lstat(project.Join(repo.Top, name))
		return err == nil
	}
	result.Suggestions = append(result.Suggestions, r.suggestions(query, p.FromTop, exists)...)
	return result, nil
}

// pathsFromTop names files as git does. The project's root may be below the top of the repository.
func pathsFromTop(p *project.Project, top string, files []string) []string {
	var paths []string
	for _, file := range files {
		fromTop, _ := filepath.Rel(top, p.Abs(file))
		paths = append(paths, filepath.ToSlash(fromTop))
	}
	return paths
}

// suggestions returns the best candidates that still exist.
func (r *ranking) suggestions(query Query, display displayFunc, exists func(path string) bool) []report.Suggestion {
	candidates := r.candidates()
	if query.onlySure {
		// What is nearly certain ranks high, so the rest need not be checked.
		const maxChecked = 50
		candidates = candidates[:min(len(candidates), maxChecked)]
	}
	var suggestions []report.Suggestion
	for _, c := range candidates {
		if len(suggestions) == query.Limit {
			break
		}
		if query.onlySure && !r.strongestCoupling(c.file, recentCommitsPerFile).isSure() {
			continue
		}
		name := r.Paths[c.file]
		if exists(name) {
			suggestions = append(suggestions, report.Suggestion{
				Path:  display(name),
				Score: displayScore(c.score),
				Why:   r.reason(c.file, display),
			})
		}
	}
	return suggestions
}

// displayScore maps a score to a number between 0 and 1, with three decimals. The order of scores stays the same.
func displayScore(score float64) float64 {
	const scoreShownAsHalf = 5
	return math.Round(1000*score/(score+scoreShownAsHalf)) / 1000
}

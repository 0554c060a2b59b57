package workflow

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/report"
)

const withoutTests = " If there are no tests that gatehouse can read, the user can leave this requirement out of [[workflow.phases]] in " + project.ConfigFile + "."

// unmetGreen wants green runs that are newer than the last source edit and, between them, span every edit of the workflow.
func (v *view) unmetGreen() ([]report.Requirement, error) {
	const name, remedy = "tests", "Call run_tests with no target, and fix what fails."
	if v.Get(v.phase + state.Tests + approvalKey).Bool() {
		return nil, nil
	}
	p, started := v.e.Project(), v.active.Get("started_at").Time()
	runs, err := evidence.Runs(p, v.e.Conversation)
	if err != nil {
		return nil, err
	}
	edited, lastEdit, err := editedSince(p, started)
	if err != nil {
		return nil, err
	}
	fresh := slices.DeleteFunc(slices.Clone(runs), func(run evidence.Record) bool { return run.Time.Before(lastEdit) })
	switch {
	case len(runs) == 0:
		return need(name, "the tests have not been run", remedy+withoutTests), nil
	case len(fresh) == 0 && len(edited) == 0:
		return need(name, "the last test run is older than the workflow", remedy), nil
	case len(fresh) == 0:
		return need(name, say("the last test run is older than the last edit of %s", edited[0]), remedy), nil
	}
	for _, run := range fresh {
		if run.Status != report.Green {
			problem := strings.TrimSuffix(run.Summary(), ".")
			if v.Get(v.phase+state.Tests+".status").Str == "escalated" {
				return need(name, problem+", with the same failure again and again", askForApproval), nil
			}
			if run.Status == report.UnknownRun || run.Status == report.NoTests {
				return need(name, problem, remedy+withoutTests), nil
			}
			return need(name, problem, remedy), nil
		}
		if run.Filter != "" {
			continue
		}
		if edited = slices.DeleteFunc(edited, run.Spans); len(edited) == 0 {
			return nil, nil
		}
	}
	return need(name, "only some of the tests have been run since the last edit", remedy), nil
}

// editedSince lists the source files changed after a time, the latest first, and the time of that one.
func editedSince(p *project.Project, since time.Time) (edited []string, last time.Time, err error) {
	files, err := sourceFiles(p)
	last = since
	for _, file := range files {
		info, statErr := os.Lstat(p.Abs(file))
		// A removal shows in the time of the nearest folder that is left.
		for gone := p.Abs(file); errors.Is(statErr, fs.ErrNotExist) && gone != filepath.Dir(gone); gone = filepath.Dir(gone) {
			info, statErr = os.Lstat(filepath.Dir(gone))
		}
		if statErr != nil || !info.ModTime().After(since) || info.ModTime().After(time.Now()) {
			continue
		}
		if edited = append(edited, file); info.ModTime().After(last) {
			last, edited[0], edited[len(edited)-1] = info.ModTime(), file, edited[0]
		}
	}
	return edited, last, err
}

func sourceFiles(p *project.Project) (files []string, err error) {
	if repo, repoErr := p.Repo(); repoErr == nil {
		files, err = repo.Files()
		// What git rm or git mv took away is only in the last commit.
		if head, headErr := repo.Resolve("HEAD"); headErr == nil {
			committed, _ := repo.FilesAt(head)
			files = slices.Compact(slices.Sorted(slices.Values(append(files, committed...))))
		}
		for i, file := range files {
			files[i] = p.FromTop(file)
		}
	} else {
		err = fs.WalkDir(os.DirFS(p.Root), ".", func(file string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() && file != "." && (entry.Name()[0] == '.' || entry.Name() == "node_modules") {
				return fs.SkipDir
			} else if err == nil && !entry.IsDir() {
				files = append(files, file)
			}
			return err
		})
	}
	return slices.DeleteFunc(files, func(file string) bool {
		return file[0] == '.' || slices.Contains([]string{".md", ".txt", ".rst", ".log"}, strings.ToLower(path.Ext(file)))
	}), err
}

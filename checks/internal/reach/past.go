package reach

import (
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// TreeAt is [TreeOf] for a commit that is not checked out.
func TreeAt(p *project.Project, commit string) Tree {
	repo, _ := p.Repo() // there is a commit
	past := &pastFiles{project: p, repo: repo, commit: commit}
	past.names = sync.OnceValues(past.readNames)
	return Tree{FS: past, Root: filepath.ToSlash(p.Root), List: past.list}
}

// pastFiles has the names of a commit's files in memory, and reads a file when it is opened.
type pastFiles struct {
	project *project.Project
	repo    *git.Repo
	commit  string
	names   func() (fstest.MapFS, error)
}

func (f *pastFiles) readNames() (fstest.MapFS, error) {
	files, err := f.repo.FilesAt(f.commit)
	names := fstest.MapFS{}
	for _, file := range files {
		if name := f.project.FromTop(file); fs.ValidPath(name) {
			names[name] = &fstest.MapFile{}
		}
	}
	return names, err
}

func (f *pastFiles) list() ([]string, error) {
	names, err := f.names()
	isPassedOver := func(file string) bool {
		parts := strings.Split(file, "/")
		return slices.ContainsFunc(parts[:len(parts)-1], filekind.SkipInSearch)
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(names)), isPassedOver), err
}

func (f *pastFiles) Open(name string) (fs.File, error) {
	names, err := f.names()
	if err != nil {
		return nil, err
	}
	if file := names[name]; file != nil {
		text, err := f.repo.ContentAt(f.commit, f.project.ToTop(name)[0])
		if err != nil {
			return nil, err
		}
		file.Data = []byte(text)
	}
	return names.Open(name)
}

package state

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// Folder holds the state, and iSDLC's configuration.
const Folder = ".isdlc"

const monorepoFile = Folder + "/monorepo.json"

// IsFile reports whether a path has the form of a state file's, in a monorepo or not.
func IsFile(file string) bool {
	folder, name := path.Split(strings.ToLower(strings.ReplaceAll(file, `\`, "/")))
	folder = path.Clean(folder)
	isRootState := path.Base(folder) == Folder
	isMemberState := strings.HasSuffix("/"+path.Dir(folder), "/"+Folder+"/projects")
	return name == "state.json" && (isRootState || isMemberState)
}

// Files lists the state files that a project has.
func Files(p *project.Project) []string {
	var files []string
	for _, pattern := range []string{"state.json", "projects/*/state.json"} {
		matches, _ := fs.Glob(os.DirFS(p.Abs(Folder)), pattern)
		for _, match := range matches {
			files = append(files, p.Abs(Folder+"/"+match))
		}
	}
	return files
}

// Locate returns the state file for work in dir.
func Locate(p *project.Project, dir string) (string, error) {
	rootState := p.Abs(Folder + "/state.json")
	text, err := p.Read(p.Abs(monorepoFile), SizeLimit)
	if errors.Is(err, fs.ErrNotExist) {
		return rootState, nil
	}
	if err != nil {
		return rootState, err
	}
	monorepo, err := ParseObject(text)
	if err != nil {
		return rootState, fmt.Errorf("%s %w", monorepoFile, err)
	}
	nearest := memberContaining(p, monorepo.Get("projects"), dir)
	id := cmp.Or(os.Getenv("ISDLC_PROJECT"), nearest, monorepo.Get("default_project").String())
	if id == "" {
		return rootState, nil
	}
	if !filepath.IsLocal(id) {
		return rootState, fmt.Errorf("the monorepo project %q is not a folder's name", id)
	}
	return p.Abs(Folder + "/projects/" + id + "/state.json"), nil
}

// memberContaining returns the id of the innermost monorepo project that contains dir, if any does.
func memberContaining(p *project.Project, members gjson.Result, dir string) string {
	var innermostID, innermostFolder string
	for id, member := range members.ForEach {
		relative := member.Get("path").String()
		if relative == "" {
			continue
		}
		folder := p.Abs(relative)
		if project.Contains(folder, project.Real(dir)) && len(folder) > len(innermostFolder) {
			innermostID = id.String()
			innermostFolder = folder
		}
	}
	return innermostID
}

// HasFolder reports whether the project has ever had a workflow.
func HasFolder(p *project.Project) bool { return project.IsDir(p.Abs(Folder)) }

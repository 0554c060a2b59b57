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

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// Folder holds the state, and iSDLC's configuration.
const Folder = ".isdlc"

const monorepoFile = Folder + "/monorepo.json"

// IsFile reports whether a path has the form of a state file's, in a monorepo or not.
func IsFile(file string) bool {
	folder, name := path.Split(strings.ToLower(strings.ReplaceAll(file, `\`, "/")))
	folder = path.Clean(folder)
	return name == "state.json" && (path.Base(folder) == Folder || strings.HasSuffix(path.Dir(folder), Folder+"/projects"))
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
	plain := p.Abs(Folder + "/state.json")
	text, err := textfile.Read(p.Abs(monorepoFile), SizeLimit)
	if errors.Is(err, fs.ErrNotExist) {
		return plain, nil
	}
	if err != nil {
		return plain, err
	}
	monorepo, err := ParseObject(text)
	if err != nil {
		return plain, fmt.Errorf("%s %w", monorepoFile, err)
	}
	nearest, longest := "", ""
	for id, member := range monorepo.Get("projects").ForEach {
		if folder := member.Get("path").String(); folder != "" && project.Contains(p.Abs(folder), project.Real(dir)) && len(p.Abs(folder)) > len(longest) {
			nearest, longest = id.String(), p.Abs(folder)
		}
	}
	switch id := cmp.Or(os.Getenv("ISDLC_PROJECT"), nearest, monorepo.Get("default_project").String()); {
	case id == "":
		return plain, nil
	case !filepath.IsLocal(id):
		return plain, fmt.Errorf("the monorepo project %q is not a folder's name", id)
	default:
		return p.Abs(Folder + "/projects/" + id + "/state.json"), nil
	}
}

package plan

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/report"
)

// A list of bare names below a folder is joined to it only if the files are new. A file that exists may lie deeper
// in that folder, and its bare name finds it there.

func isFolder(path string) bool { return strings.HasSuffix(path, "/") }

// newFolderSince returns the folder that the only claim from an index on lists as new, or "".
func (r *reader) newFolderSince(index int) string {
	if len(r.claims) != index+1 {
		return ""
	}
	c := r.claims[index]
	if !isFolder(c.Path) || c.Change != report.Create || c.strength < listed {
		return ""
	}
	return c.Path
}

// folderToCreateIn returns the folder of "Create these in `api/`:", or "".
func folderToCreateIn(statement tokens) string {
	folder := statement.at(len(statement) - 2).text
	if !statement.at(0).is(creates) || !isFolder(folder) || statement.has(cites|doubts) {
		return ""
	}
	return folder
}

// listsFolderContent reports whether names are new files of the folder above.
func (s scope) listsFolderContent(names []name) bool {
	hasOwnFolder := func(n name) bool { return strings.Contains(Normalize(n.text), "/") }
	return s.createsIn != "" && s.inList && !slices.ContainsFunc(names, hasOwnFolder)
}

func inFolder(folder string, names []name) []name {
	joined := slices.Clone(names)
	for i := range joined {
		joined[i].text = folder + joined[i].text
	}
	return joined
}

package plan

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/report"
)

// A list of bare names below a folder is joined to it only if the files are new. A file that exists may lie deeper
// in that folder, and its bare name finds it there.

func isFolder(path string) bool { return strings.HasSuffix(path, "/") && !strings.Contains(path, "*") }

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
	statement = withoutNumbering(statement)
	end := len(statement)
	folder := statement.at(end - 2)
	endsInFolder := statement.at(end-3).is(places) && isFolder(folder.text) && statement.at(end-1).isMark(":")
	if !statement.at(0).is(creates) || !endsInFolder || statement.has(cites|doubts) {
		return ""
	}
	return folder.text
}

// listsFolderContent reports whether a list item's names, which text describes, are new files of the folder above.
func (s scope) listsFolderContent(names []name, text tokens) bool {
	if s.createsIn == "" || !s.inList || s.role >= mixed || text.at(0).isWord() {
		return false
	}
	hasOwnFolder := func(n name) bool { return strings.Contains(Normalize(n.text), "/") }
	return !slices.ContainsFunc(names, hasOwnFolder)
}

func inFolder(folder string, names []name) []name {
	joined := slices.Clone(names)
	for i := range joined {
		joined[i].text = folder + joined[i].text
	}
	return joined
}

// asNewFile keeps only what speaks against creating the file. The rest describes its content.
func asNewFile(own remark) remark {
	if own.stance > description {
		return own
	}
	return newFile
}

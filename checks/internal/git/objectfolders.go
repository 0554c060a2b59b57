package git

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/objfile"
)

// mostObjectFolders ends a loop of repositories that borrow from each other through links.
const mostObjectFolders = 32

// findObjectFolders lists the repository's own folder of objects, and those that it borrows from ("alternates").
func (r *Repo) findObjectFolders() []string {
	folders := []string{filepath.Join(r.commonDir, "objects")}
	for i := 0; i < len(folders) && i < mostObjectFolders; i++ {
		for line := range strings.Lines(r.readSmallFile(filepath.Join(folders[i], "info", "alternates"))) {
			folder := strings.TrimSpace(line)
			if folder == "" || strings.HasPrefix(folder, "#") {
				continue
			}
			if !filepath.IsAbs(folder) {
				folder = filepath.Join(folders[i], folder)
			}
			if !slices.Contains(folders, folder) {
				folders = append(folders, folder)
			}
		}
	}
	return folders
}

// readLooseObject reads an object that has a file of its own.
func readLooseObject(folder string, id plumbing.Hash) (object, error) {
	name := id.String()
	file, err := os.Open(filepath.Join(folder, name[:2], name[2:]))
	if err != nil {
		return object{}, err
	}
	defer file.Close()
	reader, err := objfile.NewReader(file)
	if err != nil {
		return object{}, err
	}
	defer reader.Close()
	kind, _, err := reader.Header()
	if err != nil {
		return object{}, err
	}
	content, err := io.ReadAll(reader)
	return object{kind: kind, content: content}, err
}

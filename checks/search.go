package checks

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// FilesEndingIn lists the files of a folder's project whose paths end in the given names, except ignored files.
// It is for a host that searches for a file that it is asked to edit. The paths are absolute.
func FilesEndingIn(ctx context.Context, dir, names string) []string {
	p := project.Open(ctx, dir, "", project.ReadOnly)
	repo, err := p.Repo()
	if err != nil {
		repo = p.AsPlainFolder()
	}
	files, _ := repo.Files() // what cannot be listed is not found
	var matches []string
	for _, file := range files {
		path := filepath.Join(repo.Top, file)
		isBelowDir := strings.HasPrefix(path, filepath.Clean(dir)+string(filepath.Separator))
		if isBelowDir && strings.HasSuffix("/"+file, "/"+names) {
			matches = append(matches, path)
		}
	}
	return matches
}

package builtin

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/folders"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// editedSince lists the source files changed after a time, with the latest first.
// It also returns the time of that edit, or since if there is none.
func editedSince(p *project.Project, since time.Time) ([]string, time.Time, error) {
	files, err := projectFiles(p)
	if err != nil {
		return nil, since, err
	}
	var edited []string
	lastEdit := since
	for _, file := range files {
		if !isSource(file) {
			continue
		}
		changed, known := changeTime(p.Abs(file))
		// No run could ever be newer than a time in the future.
		if !known || !changed.After(since) || changed.After(time.Now()) {
			continue
		}
		edited = append(edited, file)
		if changed.After(lastEdit) {
			lastEdit = changed
			last := len(edited) - 1
			edited[0], edited[last] = edited[last], edited[0]
		}
	}
	return edited, lastEdit, nil
}

// changeTime is when a file was changed. For a removed file it is the time of the nearest folder that is left.
func changeTime(file string) (time.Time, bool) {
	info, err := os.Lstat(file)
	for errors.Is(err, fs.ErrNotExist) && file != filepath.Dir(file) {
		file = filepath.Dir(file)
		info, err = os.Lstat(file)
	}
	if err != nil {
		return time.Time{}, false
	}
	return info.ModTime(), true
}

func isSource(file string) bool {
	isProse := slices.Contains([]string{".md", ".txt", ".rst", ".log"}, strings.ToLower(path.Ext(file)))
	return !isProse && !strings.HasPrefix(file, ".")
}

func projectFiles(p *project.Project) ([]string, error) {
	repo, err := p.Repo()
	if err != nil {
		return filesOnDisk(p.Root)
	}
	files, err := repo.Files()
	if err != nil {
		return nil, err
	}
	// What git rm or git mv took away is only in the last commit.
	if head, err := repo.Resolve("HEAD"); err == nil {
		committed, _ := repo.FilesAt(head)
		files = append(files, committed...)
		slices.Sort(files)
		files = slices.Compact(files)
	}
	for i, file := range files {
		files[i] = p.FromTop(file)
	}
	return files, nil
}

// filesOnDisk lists a project that is not in git. Folders such as build and dist are listed, since they may hold source.
func filesOnDisk(root string) ([]string, error) {
	var files []string
	err := fs.WalkDir(os.DirFS(root), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if !entry.IsDir() {
			files = append(files, file)
			return nil
		}
		isHidden := file != "." && strings.HasPrefix(entry.Name(), ".")
		if isHidden || folders.InInstalledPackage(file) {
			return fs.SkipDir
		}
		return nil
	})
	return files, err
}

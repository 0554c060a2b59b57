package trust

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// usedBeforeTrust reports whether a version that asked for no consent has run a hook here with these very settings.
func usedBeforeTrust(p *project.Project, requests []Request) bool {
	heartbeat := p.Local(project.HeartbeatBeforeTrust)
	info, err := os.Lstat(heartbeat)
	if err != nil || info.ModTime().After(time.Now()) {
		return false
	}
	for _, request := range requests {
		if slices.ContainsFunc(request.Files, func(file string) bool { return mayHaveChanged(file, info.ModTime()) }) {
			return false
		}
	}
	return wasMadeHere(p, heartbeat, info)
}

func mayHaveChanged(file string, since time.Time) bool {
	info, err := os.Lstat(file)
	if err != nil {
		return false
	}
	return info.ModTime().After(since) || project.Real(file) != file
}

// wasMadeHere reports whether a file is known not to have come with the project.
func wasMadeHere(p *project.Project, file string, info fs.FileInfo) bool {
	worktree, inGit := git.Locate(filepath.Dir(file))
	inSubmodule := worktree.Top != p.Worktree.Top
	if !inGit || inSubmodule || project.Real(file) != file {
		return false
	}
	// What an archive brought is there before "git init" writes this file.
	description, err := os.Stat(filepath.Join(worktree.Top, ".git", "description"))
	if err == nil && textfile.ChangeTime(file).Before(description.ModTime()) {
		return false
	}
	committed, err := committedFiles(p)
	if err != nil || len(committed) == 0 {
		return false
	}
	// Names are not compared, because a file system may take several spellings for one.
	isThisFile := func(name string) bool {
		other, err := os.Lstat(filepath.Join(worktree.Top, name))
		return err == nil && os.SameFile(info, other)
	}
	// The project may itself have been unpacked inside some other repository.
	isPartOfProject := func(name string) bool { return project.Contains(p.Root, filepath.Join(worktree.Top, name)) }
	return slices.ContainsFunc(committed, isPartOfProject) && !slices.ContainsFunc(committed, isThisFile)
}

// CommittedRecord names a committed file among the project's local records, or returns "".
func CommittedRecord(p *project.Project) string {
	committed, _ := committedFiles(p)
	for _, name := range committed {
		path := filepath.Join(p.Worktree.Top, name)
		// Some file systems ignore letter case.
		if project.Contains(strings.ToLower(p.Local("")), strings.ToLower(path)) {
			return p.Rel(path)
		}
	}
	return ""
}

func committedFiles(p *project.Project) ([]string, error) {
	repo, err := p.Repo()
	if err != nil {
		return nil, err
	}
	head, err := repo.Head()
	if err != nil {
		return nil, err
	}
	return repo.FilesAt(head.Commit)
}

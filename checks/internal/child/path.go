package child

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// SearchPath is the list of folders in which programs are looked up.
type SearchPath []string

// WholePath is PATH as it is.
func WholePath() SearchPath { return filepath.SplitList(os.Getenv("PATH")) }

// PathOutside is PATH without the folders through which a project could supply a program:
// those inside it, and relative ones. A project that holds the home folder is the person's own.
func PathOutside(project string) SearchPath {
	home, _ := os.UserHomeDir()
	isOwn := isInside(project, home)
	return slices.DeleteFunc(WholePath(), func(folder string) bool {
		return !filepath.IsAbs(folder) || (!isOwn && isInside(project, folder))
	})
}

// isInside reports whether a folder is in dir, as it is written or with its links followed.
func isInside(dir, folder string) bool {
	resolved, _ := filepath.EvalSymlinks(folder)
	return slices.ContainsFunc([]string{folder, resolved}, func(path string) bool {
		relative, err := filepath.Rel(dir, path)
		return err == nil && filepath.IsLocal(relative)
	})
}

// Find is [exec.LookPath] in these folders.
func (s SearchPath) Find(name string) (string, error) {
	if filepath.IsAbs(name) {
		return exec.LookPath(name)
	}
	for _, folder := range s {
		if !filepath.IsAbs(folder) {
			continue
		}
		program, err := exec.LookPath(filepath.Join(folder, name))
		if err == nil {
			return program, nil
		}
	}
	return "", &exec.Error{Name: name, Err: exec.ErrNotFound}
}

// Variable sets PATH to these folders.
func (s SearchPath) Variable() string {
	return "PATH=" + strings.Join(s, string(os.PathListSeparator))
}

// Command is like the function [Command], but the program and those that it starts are found in these folders.
func (s SearchPath) Command(ctx context.Context, dir string, argv ...string) *exec.Cmd {
	cmd := Command(ctx, dir, argv...)
	program, err := s.Find(argv[0])
	cmd.Path = cmp.Or(program, argv[0])
	cmd.Err = err
	cmd.Env = append(os.Environ(), s.Variable())
	return cmd
}

// Package install adds gatehouse to a host's settings, keeping everything else in them.
package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"

	"github.com/gatehouse/gatehouse/checks/textfile"
)

const settingsLimit = 4 << 20

// Status is what happened to a file.
type Status string

// The things that can happen to a file.
const (
	Created   Status = "created"
	Updated   Status = "updated"
	Unchanged Status = "unchanged"
)

// File is one settings file, named from the project's root.
type File struct {
	Path   string `json:"path"`
	Status Status `json:"status"`
	text   string
}

// Result is what an installation did.
type Result struct {
	Files    []File   `json:"files"`
	Warnings []string `json:"warnings"`
	// Next is what only the person can do.
	Next []string `json:"next"`
}

type settingsFile struct {
	path string
	edit func(*document) error
}

// Install edits the settings under root. If one file cannot be understood, none is written.
func Install(root string) (Result, error) {
	result := Result{Warnings: []string{}, Next: []string{
		"Start Claude Code in the project's root, trust the folder, and approve the gatehouse server.",
		"Approve a plan in plan mode, or run: gatehouse plan use FILE",
	}}
	for _, settings := range claudeFiles {
		file, err := settings.edited(root)
		if err != nil {
			return result, fmt.Errorf("%s: %w; nothing was changed, so correct that file and run this again", settings.path, err)
		}
		result.Files = append(result.Files, file)
	}
	for _, file := range result.Files {
		if file.Status == Unchanged {
			continue
		}
		if err := textfile.Replace(filepath.Join(root, file.Path), []byte(file.text)); err != nil {
			return result, err
		}
	}
	for _, program := range []string{"gatehouse", "hookshim"} {
		if _, err := exec.LookPath(program); err != nil {
			result.Warnings = append(result.Warnings, program+" is not on PATH, so the host cannot start it and nothing will be checked; add its folder to PATH")
		}
	}
	return result, nil
}

func (s settingsFile) edited(root string) (File, error) {
	file := File{Path: s.path, Status: Updated}
	text, err := textfile.Read(filepath.Join(root, s.path), settingsLimit)
	if errors.Is(err, fs.ErrNotExist) {
		file.Status = Created
	} else if err != nil {
		return file, err
	}
	d, err := parseDocument(text)
	if err != nil {
		return file, err
	}
	if err = s.edit(d); d.text == text {
		file.Status = Unchanged
	}
	file.text = d.text
	return file, err
}

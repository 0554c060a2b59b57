package install

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/gatehouse/gatehouse/checks/textfile"
)

// settingsLimit is large because one of Claude Code's settings files also holds its history.
const settingsLimit = 64 << 20

// Status is what happened to a file.
type Status string

// The things that can happen to a file.
const (
	Created   Status = "created"
	Updated   Status = "updated"
	Removed   Status = "removed"
	Unchanged Status = "unchanged"
)

// File is one settings file.
type File struct {
	// Path is from the project's root, if the file is below it.
	Path   string `json:"path"`
	Status Status `json:"status"`
	// Diff is given for a dry run.
	Diff string `json:"diff,omitempty"`

	absolutePath string
	// before and after are its texts. An empty text means that there is no file.
	before, after string
}

// ReadSettings returns "" for a file that is missing.
func ReadSettings(path string) (string, error) {
	return textfile.ReadOrEmpty(path, settingsLimit)
}

// DisplayPath names a file for messages: from the root if it is below it, and with forward slashes.
func DisplayPath(root, path string) string {
	relative, err := filepath.Rel(root, path)
	if err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return filepath.ToSlash(path)
}

// changeSet collects edits in memory, so that no file is written unless all of them succeed.
type changeSet struct {
	root  string
	files []*File
	// err is the first edit's error. Later edits do nothing.
	err error
}

// edit changes a file's text. Empty text means no file, both for change's argument and for its result.
func (c *changeSet) edit(path string, change func(text string) (string, error)) {
	if c.err != nil {
		return
	}
	file, err := c.load(path)
	if err == nil {
		file.after, err = change(file.after)
	}
	if err != nil {
		name := DisplayPath(c.root, path)
		c.err = fmt.Errorf("%s: %w; nothing was changed, so correct that file and run this again", name, err)
	}
}

// editSettings changes a JSON file, or the settings inside a script.
func (c *changeSet) editSettings(path string, change func(*document)) {
	c.edit(path, func(text string) (string, error) { return editJSON(path, text, change) })
}

// load returns a file with the edits made so far. It reads each file once.
func (c *changeSet) load(path string) (*File, error) {
	for _, file := range c.files {
		if file.absolutePath == path {
			return file, nil
		}
	}
	text, err := ReadSettings(path)
	if err != nil {
		return nil, err
	}
	file := &File{Path: DisplayPath(c.root, path), absolutePath: path, before: text, after: text}
	c.files = append(c.files, file)
	return file, nil
}

// alters reports whether the edits so far change a file.
func (c *changeSet) alters(path string) bool {
	return slices.ContainsFunc(c.files, func(f *File) bool { return f.absolutePath == path && f.isAltered() })
}

func (f *File) isAltered() bool { return f.after != f.before }

// apply writes the files or, for a dry run, gives their diffs.
func (c *changeSet) apply(dryRun bool) ([]File, error) {
	files := []File{}
	if c.err != nil {
		return files, c.err
	}
	for _, file := range c.files {
		if file.before == "" && file.after == "" {
			continue
		}
		file.Status = statusOf(file.before, file.after)
		if dryRun {
			file.Diff = string(diff.Diff("a/"+file.Path, []byte(file.before), "b/"+file.Path, []byte(file.after)))
		} else if err := errors.Join(file.save(c.root), file.makeExecutable()); err != nil {
			return files, err
		}
		files = append(files, *file)
	}
	return files, nil
}

func statusOf(before, after string) Status {
	switch {
	case after == before:
		return Unchanged
	case before == "":
		return Created
	case after == "":
		return Removed
	}
	return Updated
}

func (f *File) save(root string) error {
	switch f.Status {
	case Unchanged:
		return nil
	case Removed:
		err := removeFile(f.absolutePath)
		removeEmptyFolders(filepath.Dir(f.absolutePath), root)
		return err
	}
	return writeFile(f.absolutePath, f.after)
}

// makeExecutable lets those who can read a shell script run it.
func (f *File) makeExecutable() error {
	info, err := os.Stat(f.absolutePath)
	if err != nil || !strings.HasPrefix(f.after, "#!") {
		return nil
	}
	readers := info.Mode() & 0o444
	return os.Chmod(f.absolutePath, info.Mode()|readers>>2)
}

// removeFile removes a regular file. A link stays, and the file that it points to is emptied.
func removeFile(path string) error {
	info, err := os.Lstat(path)
	if err == nil && info.Mode().IsRegular() {
		return os.Remove(path)
	}
	if strings.HasSuffix(path, ".json") {
		return writeFile(path, "{}\n")
	}
	return writeFile(path, "")
}

// removeEmptyFolders removes a folder and those above it while they are empty,
// but only below the project's root or the home folder.
func removeEmptyFolders(folder, root string) {
	home, _ := os.UserHomeDir()
	for isBelow(folder, root) || isBelow(folder, home) {
		// os.Remove would remove a link even if its folder is full.
		info, err := os.Lstat(folder)
		if err != nil || !info.IsDir() || folder == root || folder == home {
			return
		}
		if err := os.Remove(folder); err != nil {
			return
		}
		folder = filepath.Dir(folder)
	}
}

func isBelow(path, folder string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && relative != "." && filepath.IsLocal(relative)
}

// writeFile keeps the file's byte order mark, if it has one.
func writeFile(path, text string) error {
	const byteOrderMark = "\ufeff"
	old, _ := os.ReadFile(path)
	if bytes.HasPrefix(old, []byte(byteOrderMark)) {
		text = byteOrderMark + text
	}
	return textfile.Replace(path, []byte(text))
}

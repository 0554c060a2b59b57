package install

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/gatehouse/gatehouse/checks/textfile"
)

// settingsLimit allows for Claude Code's own file, which holds its history.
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

	absolute, before, after string
}

// ReadSettings returns "" for a file that is missing.
func ReadSettings(path string) (string, error) {
	return textfile.ReadOrEmpty(path, settingsLimit)
}

// Shown names a file from the root if it can.
func Shown(root, path string) string {
	if relative, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	return filepath.ToSlash(path)
}

// changeSet is edits to files, none of which is written until all have worked.
type changeSet struct {
	root  string
	files []*File
	err   error
}

// edit changes a file's text. Empty text is no file.
func (c *changeSet) edit(path string, change func(text string) (string, error)) {
	if c.err != nil {
		return
	}
	at := slices.IndexFunc(c.files, func(f *File) bool { return f.absolute == path })
	if at < 0 {
		f := &File{Path: Shown(c.root, path), absolute: path}
		f.before, c.err = ReadSettings(path)
		f.after, at, c.files = f.before, len(c.files), append(c.files, f)
	}
	f := c.files[at]
	if c.err == nil {
		f.after, c.err = change(f.after)
	}
	if c.err != nil {
		c.err = fmt.Errorf("%s: %w; nothing was changed, so correct that file and run this again", f.Path, c.err)
	}
}

func (c *changeSet) finish(dryRun bool) ([]File, error) {
	files := []File{}
	for _, f := range c.files {
		switch {
		case c.err != nil:
			return files, c.err
		case f.after == f.before && f.before == "":
			continue
		case f.after == f.before:
			f.Status = Unchanged
		case f.before == "":
			f.Status = Created
		case f.after == "":
			f.Status = Removed
		default:
			f.Status = Updated
		}
		if dryRun {
			f.Diff = string(diff.Diff("a/"+f.Path, []byte(f.before), "b/"+f.Path, []byte(f.after)))
		} else if err := f.write(); err != nil {
			return files, err
		}
		files = append(files, *f)
	}
	return files, c.err
}

func (f *File) write() error {
	switch f.Status {
	case Unchanged:
		return nil
	case Removed:
		// A link to a file that is kept elsewhere stays a link.
		if info, err := os.Lstat(f.absolute); err == nil && info.Mode().IsRegular() {
			err = os.Remove(f.absolute)
			_ = os.Remove(filepath.Dir(f.absolute)) // only an empty folder goes
			return err
		}
		if strings.HasSuffix(f.absolute, ".json") {
			f.after = "{}\n"
		}
	}
	const mark = "\ufeff"
	if raw, _ := os.ReadFile(f.absolute); bytes.HasPrefix(raw, []byte(mark)) {
		f.after = mark + f.after
	}
	return textfile.Replace(f.absolute, []byte(f.after))
}

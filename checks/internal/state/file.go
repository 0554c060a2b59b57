package state

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// File is a state file for the length of one event: read once, changed in
// memory by any number of gates, and written at most once.
type File struct {
	// State has the changes so far. It is the zero value if the file is missing or cannot be read.
	State
	Path string
	// Err says why the file cannot be read. A missing file is no error.
	Err error

	project *project.Project
	stamp   textfile.Stamp
	// text is what was read, and storedJSON is the object that is on disk.
	text       string
	storedJSON string
	changes    []func(*Draft)
}

// Open reads a state file.
func Open(p *project.Project, path string) *File {
	f := &File{Path: path, project: p}
	f.read()
	return f
}

func (f *File) read() {
	f.State = State{}
	f.text = ""
	f.storedJSON = ""
	f.stamp = textfile.StampOf(f.Path)
	text, err := textfile.Read(f.Path, SizeLimit)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	f.Err = err
	if err != nil {
		return
	}
	project.Debug("State read from disk: " + f.Path)
	f.State, err = Parse(text)
	if err != nil {
		f.Err = fmt.Errorf("%s %w; correct or replace that file", f.project.Rel(f.Path), err)
	}
	f.text = text
	f.storedJSON = f.root.Raw
}

func (f *File) hasUnsavedChanges() bool { return f.root.Raw != f.storedJSON }

// Text is what was read, even if it is not JSON.
func (f *File) Text() string { return f.text }

// Change applies a change in memory. If another process writes first, [File.Save]
// applies it again to that state, so it must work from the draft alone.
func (f *File) Change(change func(*Draft)) error {
	// Both times it has the same time, which is how the archive knows a workflow that it already holds.
	now := Now()
	changeAtOneTime := func(d *Draft) {
		d.now = now
		change(d)
	}
	err := f.apply(changeAtOneTime)
	if err == nil && f.hasUnsavedChanges() {
		f.changes = append(f.changes, changeAtOneTime)
	}
	return err
}

func (f *File) apply(change func(*Draft)) error {
	draft := Draft{State: f.State, file: f, err: f.Err, now: Now()}
	if draft.err == nil {
		change(&draft)
	}
	if draft.err == nil {
		f.State = draft.State
	}
	return draft.err
}

// Save writes the changes, if there are any, and raises state_version by one.
func (f *File) Save() error {
	changes := f.changes
	f.changes = nil
	if len(changes) == 0 {
		return nil
	}
	return f.project.Locked("state", func() error {
		if !f.stamp.Holds(f.Path) {
			f.read()
			for _, change := range changes {
				if err := f.apply(change); err != nil {
					return err
				}
			}
		}
		if !f.hasUnsavedChanges() {
			return nil
		}
		if err := f.apply((*Draft).raiseVersion); err != nil {
			return err
		}
		return f.write()
	})
}

// MarkVital has the file's loss reported for as long as it has an active workflow.
func (f *File) MarkVital() {
	holds := ""
	if f.Workflow().Exists() {
		holds = "the active workflow"
	}
	f.project.MarkVital(f.Path, holds)
}

func (f *File) write() error {
	var text bytes.Buffer
	if err := json.Indent(&text, bytes.TrimSpace([]byte(f.root.Raw)), "", "  "); err != nil {
		return err
	}
	f.storedJSON = f.root.Raw
	f.MarkVital()
	return f.project.WritePrivate(f.Path, append(text.Bytes(), '\n'))
}

// updateFile reads, changes and writes another JSON file under a lock.
func updateFile(p *project.Project, path string, change func(*Draft)) error {
	return p.Locked(filepath.Base(path), func() error {
		f := Open(p, path)
		if err := f.apply(change); err != nil || !f.hasUnsavedChanges() {
			return err
		}
		return f.write()
	})
}

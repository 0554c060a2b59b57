package hookshim

import (
	"cmp"
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hostpath"
)

// toolCall is the payload of a tool, with the action that it is read into. That has its Kind and Dir already.
type toolCall struct {
	payload
	action *gate.Action
	// err is the first fault in the payload. With one, the action is not used.
	err error
}

func (c *toolCall) fail(err error) { c.err = cmp.Or(c.err, err) }

func (c *toolCall) decodeInput(into any) { c.fail(json.Unmarshal(c.Input, into)) }

// addFiles adds changed files to the action, with their paths made absolute.
func (c *toolCall) addFiles(files ...gate.File) {
	for _, file := range files {
		switch {
		case file.Path == "":
			c.fail(errors.New("it names no file"))
		case len(file.Path) > hostpath.Longest || len(file.From) > hostpath.Longest:
			c.fail(hostpath.ErrTooLong)
		case len(c.action.Files) == itemLimit:
			c.fail(errTooManyItems)
		default:
			file.Path = hostpath.Absolute(c.action.Dir, file.Path)
			c.action.Files = append(c.action.Files, file)
		}
	}
}

// readDocument reads the input of a tool that reads a file. Only Markdown concerns a gate.
func readDocument(c *toolCall) {
	// The hosts have three names for the one argument.
	var input struct {
		Path, FilePath string
		SnakeCasePath  string `json:"file_path"`
	}
	c.decodeInput(&input)
	path := cmp.Or(input.SnakeCasePath, input.FilePath, input.Path)
	if !strings.EqualFold(filepath.Ext(path), ".md") {
		c.action.Kind = gate.Unrelated
		return
	}
	c.addFiles(gate.File{Path: path})
}

package hookshim

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hostpath"
)

func readForgeCall(c *toolCall) {
	c.action.Tool = c.Tool
	c.action.Arguments = string(c.Input)
}

// serverFileInput is the input of an MCP file server's write_file, edit_file and move_file.
type serverFileInput struct {
	Path    string
	Content *string
	// Mode is "append" to keep the file's text, in the servers that have it.
	Mode                string
	Edits               list[struct{ OldText, NewText *string }]
	DryRun              bool
	Source, Destination string
}

// readServerFileChange lets another kind of input pass, because any server may have a tool of these names.
func readServerFileChange(c *toolCall) {
	var input serverFileInput
	err := json.Unmarshal(c.Input, &input)
	if errors.Is(err, errTooManyItems) {
		c.fail(err)
	}
	var files []gate.File
	switch {
	case err != nil, input.DryRun:
	case strings.HasSuffix(c.Tool, "write_file"):
		files = input.written()
	case strings.HasSuffix(c.Tool, "edit_file"):
		files = input.edited()
	default:
		files = input.moved(c.action.Dir)
	}
	if len(files) == 0 {
		c.action.Kind = gate.Unrelated
	}
	for _, file := range files {
		file.Path = hostpath.ExpandHome(file.Path)
		c.addFiles(file)
	}
}

func (input serverFileInput) written() []gate.File {
	if input.Path == "" || input.Content == nil {
		return nil
	}
	if input.Mode == "append" {
		lines := strings.Split(strings.TrimSuffix(*input.Content, "\n"), "\n")
		return []gate.File{{Path: input.Path, Hunks: []gate.Hunk{{New: lines}}}}
	}
	return []gate.File{{Path: input.Path, Content: input.Content}}
}

func (input serverFileInput) edited() []gate.File {
	if input.Path == "" || len(input.Edits) == 0 {
		return nil
	}
	file := gate.File{Path: input.Path}
	for _, edit := range input.Edits {
		if edit.OldText == nil || edit.NewText == nil {
			return nil
		}
		file.Replacements = append(file.Replacements, gate.Replacement{Old: *edit.OldText, New: *edit.NewText})
	}
	return []gate.File{file}
}

func (input serverFileInput) moved(dir string) []gate.File {
	if input.Source == "" || input.Destination == "" {
		return nil
	}
	source := hostpath.Absolute(dir, hostpath.ExpandHome(input.Source))
	return []gate.File{{Path: input.Destination, From: source}, {Path: source, Removed: true}}
}

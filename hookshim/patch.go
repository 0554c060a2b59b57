package hookshim

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hostpath"
	"github.com/tidwall/gjson"
)

// The operations of a patch. Each begins a header such as "*** Add File: a.go".
const (
	patchAdd    = "*** Add"
	patchUpdate = "*** Update"
	patchDelete = "*** Delete"
)

// patchSection is the part of a patch that is about one file.
type patchSection struct {
	operation string
	path      string
	lines     []string
}

// patchReader returns the reader for a tool whose input has a patch under this key.
func patchReader(key string) toolReader {
	return func(c *toolCall) { c.readPatch(gjson.GetBytes(c.Input, key).Str) }
}

// readPatch reads Codex's patch format: files that are added, updated, moved or deleted.
func (c *toolCall) readPatch(patch string) {
	if len(patch) > patchLimit {
		c.fail(fmt.Errorf("the patch is larger than the limit of %d MiB", patchLimit>>20))
		return
	}
	for _, section := range splitPatch(patch) {
		c.addFiles(section.files(c.action.Dir)...)
	}
	if len(c.action.Files) == 0 {
		c.fail(errors.New("the patch names no file"))
	}
}

func splitPatch(patch string) []*patchSection {
	var sections []*patchSection
	var current *patchSection
	for line := range strings.Lines(patch) {
		line = strings.TrimRight(line, "\r\n")
		trimmed := strings.TrimSpace(line)
		// In an update, a line that begins with a space is text of the file, even if it looks like a header.
		if current != nil && current.operation == patchUpdate {
			trimmed = strings.TrimRight(line, " \t")
		}
		if trimmed == "*** End Patch" {
			break
		}
		operation, path, _ := strings.Cut(trimmed, " File: ")
		startsSection := operation == patchAdd || operation == patchUpdate || operation == patchDelete
		if startsSection {
			current = &patchSection{operation: operation, path: path}
			sections = append(sections, current)
		} else if current != nil {
			current.lines = append(current.lines, line)
		}
	}
	return sections
}

func (s *patchSection) files(dir string) []gate.File {
	switch s.operation {
	case patchDelete:
		return []gate.File{{Path: s.path, Removed: true}}
	case patchAdd:
		var content strings.Builder
		for _, line := range s.lines {
			content.WriteString(strings.TrimPrefix(line, "+") + "\n")
		}
		return []gate.File{{Path: s.path, Content: new(content.String())}}
	}
	// What remains is an update, which may also move the file.
	target, moves := s.moveTarget()
	if !moves {
		return []gate.File{{Path: s.path, Hunks: readHunks(s.lines)}}
	}
	newFile := gate.File{Path: target, From: hostpath.Absolute(dir, s.path), Hunks: readHunks(s.lines[1:])}
	oldFile := gate.File{Path: s.path, Removed: true}
	return []gate.File{newFile, oldFile}
}

// moveTarget returns the file's new path, if the first line of an update gives one.
func (s *patchSection) moveTarget() (string, bool) {
	if len(s.lines) == 0 {
		return "", false
	}
	target, moves := strings.CutPrefix(s.lines[0], "*** Move to: ")
	return strings.TrimSpace(target), moves
}

// readHunks reads an update. A hunk begins with one or more "@@" lines, each of which may quote a line above it.
func readHunks(lines []string) []gate.Hunk {
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	if len(lines) == 0 {
		return nil
	}
	var hunks []gate.Hunk
	var hunk gate.Hunk
	for _, line := range lines {
		anchor, isHeader := strings.CutPrefix(line, "@@")
		hasBody := len(hunk.Old) > 0 || len(hunk.New) > 0
		if isHeader && hasBody {
			hunks = append(hunks, hunk)
			hunk = gate.Hunk{}
		}
		switch {
		case isHeader && strings.TrimSpace(anchor) != "":
			hunk.Below = append(hunk.Below, strings.TrimPrefix(anchor, " "))
		case strings.HasPrefix(line, "+"):
			hunk.New = append(hunk.New, line[1:])
		case strings.HasPrefix(line, "-"):
			hunk.Old = append(hunk.Old, line[1:])
		case line == "" || strings.HasPrefix(line, " "):
			unchanged := strings.TrimPrefix(line, " ")
			hunk.Old = append(hunk.Old, unchanged)
			hunk.New = append(hunk.New, unchanged)
		}
	}
	return append(hunks, hunk)
}

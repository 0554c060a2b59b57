package hookshim

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hostpath"
)

// readPatch reads Codex's patch format: files that are added, updated, moved or deleted.
func readPatch(patch string, action *gate.Action) error {
	if len(patch) > patchLimit {
		return fmt.Errorf("the patch is larger than the limit of %d MiB", patchLimit>>20)
	}
	var sections [][]string
	for line := range strings.Lines(patch) {
		line = strings.TrimRight(line, "\r\n")
		// In an update, a line that begins with a space is the file's own.
		header := strings.TrimSpace(line)
		if len(sections) > 0 && strings.HasPrefix(sections[len(sections)-1][0], "*** Update") {
			header = strings.TrimRight(line, " \t")
		}
		if header == "*** End Patch" {
			break
		}
		if kind, _, _ := strings.Cut(header, " File: "); kind == "*** Add" || kind == "*** Update" || kind == "*** Delete" {
			sections = append(sections, []string{header})
		} else if len(sections) > 0 {
			sections[len(sections)-1] = append(sections[len(sections)-1], line)
		}
	}
	if len(sections) == 0 {
		return errors.New("the patch names no file")
	}
	for _, section := range sections {
		if err := readSection(section[0], section[1:], action); err != nil {
			return err
		}
	}
	return nil
}

func readSection(header string, lines []string, action *gate.Action) error {
	kind, path, _ := strings.Cut(header, " File: ")
	switch kind {
	case "*** Delete":
		return setFile(action, gate.File{Path: path, Removed: true})
	case "*** Add":
		var content strings.Builder
		for _, line := range lines {
			content.WriteString(strings.TrimPrefix(line, "+") + "\n")
		}
		return setFile(action, gate.File{Path: path, Content: new(content.String())})
	}
	if len(lines) > 0 {
		if target, moves := strings.CutPrefix(lines[0], "*** Move to: "); moves {
			moved := gate.File{Path: strings.TrimSpace(target), From: hostpath.Absolute(action.Dir, path), Hunks: readHunks(lines[1:])}
			return errors.Join(setFile(action, moved), setFile(action, gate.File{Path: path, Removed: true}))
		}
	}
	return setFile(action, gate.File{Path: path, Hunks: readHunks(lines)})
}

func readHunks(lines []string) (hunks []gate.Hunk) {
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	for _, line := range lines {
		anchor, opens := strings.CutPrefix(line, "@@")
		if last := len(hunks) - 1; last < 0 || opens && len(hunks[last].Old)+len(hunks[last].New) > 0 {
			hunks = append(hunks, gate.Hunk{})
		}
		switch hunk, text := &hunks[len(hunks)-1], line[min(1, len(line)):]; {
		case opens && strings.TrimSpace(anchor) != "":
			hunk.Below = append(hunk.Below, strings.TrimPrefix(anchor, " "))
		case strings.HasPrefix(line, "+"):
			hunk.New = append(hunk.New, text)
		case strings.HasPrefix(line, "-"):
			hunk.Old = append(hunk.Old, text)
		case line == "" || line[0] == ' ':
			hunk.Old, hunk.New = append(hunk.Old, text), append(hunk.New, text)
		}
	}
	return hunks
}

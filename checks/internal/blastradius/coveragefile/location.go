// Package coveragefile reads and edits the Markdown table that records a plan's deferrals.
// People edit that file too, so it is read leniently and their text is kept.
package coveragefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

const (
	// sharedName is the name that iSDLC gives the file.
	sharedName    = "blast-radius-coverage.md"
	suffix        = ".coverage.md"
	byteOrderMark = "\ufeff"
)

// plansWithSharedName have a folder to themselves, so their coverage file need not be named after them.
var plansWithSharedName = []string{"impact-analysis.md", "tasks.md"}

// PathFor returns where the deferrals of a plan are kept.
func PathFor(plan string) string {
	folder, name := path.Split(plan)
	for _, special := range plansWithSharedName {
		if strings.EqualFold(name, special) {
			return folder + sharedName
		}
	}
	return folder + strings.TrimSuffix(name, path.Ext(name)) + suffix
}

// PlansFor returns the plans that a coverage file may belong to. For any other file it returns none.
func PlansFor(file string) []string {
	if stem, ok := strings.CutSuffix(file, suffix); ok {
		return []string{stem + ".md"}
	}
	folder, name := path.Split(file)
	if name != sharedName {
		return nil
	}
	var plans []string
	for _, special := range plansWithSharedName {
		plans = append(plans, folder+special)
	}
	return plans
}

// Read reads a project's coverage file. One that does not exist is empty.
func Read(p *project.Project, name string) (File, error) {
	text, err := p.ReadOnBranch(name, markdown.SizeLimit)
	var file File
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		file, err = Parse(text)
	}
	if err != nil {
		return file, fmt.Errorf("the coverage file %s cannot be read: %w", name, err)
	}
	return file, nil
}

// Write replaces a project's coverage file, and keeps its byte order mark.
func Write(p *project.Project, name, text string) error {
	old, _ := os.ReadFile(p.Abs(name))
	if strings.HasPrefix(string(old), byteOrderMark) {
		text = byteOrderMark + text
	}
	return p.Write(p.Abs(name), []byte(text))
}

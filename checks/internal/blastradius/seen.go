package blastradius

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hostpath"
	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

const (
	seenPlansKept = 16
	// mostNamesTried bounds the files that are looked up for one prompt or command.
	mostNamesTried = 32
)

// planSource says how a conversation came to know a plan file. A higher one says more of its intent.
type planSource int

// The values are stored.
const (
	readOrAmended planSource = 1
	namedInPrompt planSource = 2
	writtenWhole  planSource = 3
)

// seenPlan is a plan file that becomes active if the conversation edits one of its files.
type seenPlan struct {
	Path   string     `json:"path"`
	Source planSource `json:"source"`
	// Files are what the plan named when it had Stamp. They spare an edit from reading it again.
	Files []string `json:"files"`
	Stamp string   `json:"stamp"`
	// Changed is set if the conversation wrote any of it.
	Changed bool `json:"changed,omitempty"`
	// Ignored is set once it is known that the plan must not start.
	Ignored bool `json:"ignored,omitempty"`
}

// seenList is oldest first.
type seenList []seenPlan

// knownPlans are the plan files that the conversation knows of.
const knownPlans conversation.Part[seenList] = "seen_plans"

// stampOf changes with the content of a file.
func stampOf(p *project.Project, file string) string {
	return snapshot.Identify(p, []string{file})[file]
}

// currentFiles lists the files that the plan names now.
func (seen seenPlan) currentFiles(p *project.Project) []string {
	if stampOf(p, seen.Path) == seen.Stamp {
		return seen.Files
	}
	text, _ := readPlan(p, seen.Path)
	return pathsOf(text.Files)
}

// remember makes a plan the newest, and keeps what was known of it.
func (list *seenList) remember(seen seenPlan) {
	for _, earlier := range *list {
		if earlier.Path == seen.Path {
			seen.Ignored = earlier.Ignored && earlier.Stamp == seen.Stamp && earlier.Source >= seen.Source
			seen.Changed = seen.Changed || earlier.Changed
			seen.Source = max(seen.Source, earlier.Source)
		}
	}
	list.put(seen)
}

func (list *seenList) put(seen seenPlan) {
	list.forget(seen.Path)
	*list = append(*list, seen)
	if len(*list) > seenPlansKept {
		// A plan that was only read goes first.
		oldest := slices.IndexFunc(*list, func(old seenPlan) bool { return old.Source == readOrAmended })
		list.forget((*list)[max(0, oldest)].Path)
	}
}

func (list *seenList) forget(file string) {
	*list = slices.DeleteFunc(*list, func(seen seenPlan) bool { return seen.Path == file })
}

func forgetPlan(e *event.Event, file string) {
	knownPlans.Change(e.Memory(), func(list *seenList) { list.forget(file) })
}

// notePlans remembers those of the files that are plans. Their paths are absolute.
func notePlans(e *event.Event, source planSource, files ...string) {
	for _, file := range files[:min(len(files), mostNamesTried)] {
		if name, ok := asPlanFile(e.Project(), file); ok {
			notePlan(e, source, name)
		}
	}
}

// notePlan passes over a plan that is missing or names no file, since no edit could start it.
func notePlan(e *event.Event, source planSource, name string) {
	stamp := stampOf(e.Project(), name)
	text, _ := readPlan(e.Project(), name)
	if len(text.Files) == 0 {
		return
	}
	seen := seenPlan{Path: name, Source: source, Files: pathsOf(text.Files), Stamp: stamp}
	seen.Changed = e.Kind == gate.Edited || e.Kind == gate.Ran
	knownPlans.Change(e.Memory(), func(list *seenList) { list.remember(seen) })
}

// notePlansOfHost remembers those of a prompt's files that are in Claude Code's own folder
// of plans. It copies them into the project, as is done with an approved plan.
func notePlansOfHost(e *event.Event, files []string) error {
	p := e.Project()
	folder := filepath.Join(hosts.Claude.UserFolder(), "plans")
	for _, file := range files {
		if filepath.Dir(file) != folder || p.Contains(file) {
			continue
		}
		info, statErr := os.Stat(file)
		text, readErr := textfile.Read(file, markdown.SizeLimit)
		if statErr != nil || readErr != nil || p.IsReadOnly() {
			continue
		}
		name, err := planstore.SaveCopy(p, gate.Printable(filepath.Base(file)), text, "")
		if err != nil {
			return err
		}
		// The plan's age helps to tell whether its work is done.
		if err := os.Chtimes(p.Abs(name), info.ModTime(), info.ModTime()); err != nil {
			return err
		}
		notePlan(e, namedInPrompt, name)
	}
	return nil
}

// asPlanFile returns a file's name in the project, if the check of a branch would take it for a plan.
func asPlanFile(p *project.Project, file string) (string, bool) {
	if !isMarkdown(file) || !p.Contains(file) {
		return "", false
	}
	name := p.Rel(project.Real(file))
	if isOutsideProject(name) || strings.HasPrefix(name, project.LocalFolder+"/") {
		return "", false
	}
	config, _ := p.Config()
	if len(config.Plans) == 0 && isSample(name) {
		return "", false
	}
	return name, isPlanFile(p, name, config.Plans)
}

// markdownNames finds a name that ends in .md: between quotes, where it may have spaces, or as a word.
var markdownNames = sync.OnceValues(func() (quoted, bare *regexp.Regexp) {
	quoted = regexp.MustCompile("(?i)[\"'`]([^\"'`\n]+\\.md)[\"'`]")
	bare = regexp.MustCompile("(?i)([^\\s\"'`()\\[\\]<>@*=,;，。：「」]+\\.md)\\b")
	return quoted, bare
})

func mentionsMarkdown(text string) bool { return strings.Contains(strings.ToLower(text), ".md") }

// markdownFilesIn lists the absolute paths that the names of Markdown files in a text may mean.
func markdownFilesIn(e *event.Event, text string) []string {
	if !mentionsMarkdown(text) {
		return nil
	}
	quoted, bare := markdownNames()
	matches := append(bare.FindAllStringSubmatch(text, mostNamesTried), quoted.FindAllStringSubmatch(text, mostNamesTried)...)
	var files []string
	for _, match := range matches {
		for _, dir := range []string{e.Dir, e.Project().Root} {
			file := hostpath.Absolute(dir, hostpath.ExpandHome(match[1]))
			if len(file) <= hostpath.Longest && !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return files
}

// printingPrograms show a file's text. A search, such as grep, is not reading.
var printingPrograms = []string{"cat", "sed", "head", "tail", "nl", "awk", "less", "more", "bat"}

// markdownFilesPrinted lists the Markdown files that a command line shows.
func markdownFilesPrinted(commands []shell.Command) []string {
	var files []string
	for _, command := range commands {
		if !slices.Contains(printingPrograms, command.Name) {
			continue
		}
		for _, arg := range command.Args {
			if isMarkdown(arg) && command.Path(arg) != "" {
				files = append(files, command.Path(arg))
			}
		}
	}
	return files
}

// sourceOfEdit tells writing a plan from changing a part of one, which is also done to old plans.
func sourceOfEdit(file gate.File) planSource {
	if file.Content != nil {
		return writtenWhole
	}
	return readOrAmended
}

package conversationtest

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

var (
	mayRewriteFiles = regexp.MustCompile(`git commit|fmt\b|tidy|generate|\bmake\b|run (check|format)|--write|[-:]fix\b`)
	scratchFile     = regexp.MustCompile(`^(/private)?/tmp/|/\.claude/(plans|projects)/`)
	readOnlyAgent   = regexp.MustCompile(`(?i)analy|explor|guide|locat|plan$|research|review`)
)

// atStart stands for the time before the first event.
const atStart = -1

// version is a file's text, and the event since which it is known.
type version struct {
	text  string
	since int
}

// history is a conversation with what each event did to the files.
type history struct {
	events []*event
	root   string
	// uncommitted has the files that differed from the first commit when the conversation began.
	uncommitted map[string]string
	// cut is why later turns are left out.
	cut error

	mirror     mirror
	start      string
	known      map[string]version
	rewriters  []int // the events that may have changed files unseen, as a formatter does
	lastPrompt int
}

// reconstruct reads a conversation, up to the first turn whose effect on the files cannot be known.
func reconstruct(m mirror, c conversation) *history {
	events := readTranscript(m.file(c.Commit, c.Path))
	h := &history{
		events:      events,
		root:        rootOf(events),
		uncommitted: map[string]string{},
		mirror:      m,
		start:       c.Tree,
		known:       map[string]version{},
	}
	for now, e := range events {
		e.writes = map[string]string{}
		if e.kind == userText {
			h.lastPrompt = now
		}
		if !e.tookPlace() {
			continue
		}
		if h.cut = h.readCall(now); h.cut != nil {
			h.events = events[:h.lastPrompt]
			break
		}
	}
	return h
}

func (h *history) readCall(now int) error {
	e := h.events[now]
	switch e.tool {
	case "Write", "Edit", "MultiEdit":
		return h.readEdit(now)
	case "Bash":
		return h.readCommand(now)
	case "EnterWorktree":
		return errors.New("the work moves to another worktree")
	case "Agent", "Task":
		if !readOnlyAgent.MatchString(e.input.Get("subagent_type").Str) {
			return errors.New("a subagent may change files")
		}
	}
	return nil
}

func (h *history) readEdit(now int) error {
	e := h.events[now]
	file := e.input.Get("file_path").Str
	name, inProject := nameIn(h.root, file)
	if !inProject {
		if scratchFile.MatchString(file) {
			return nil
		}
		return errors.New("a file of another project is edited")
	}
	if original := e.response.Get("originalFile").Str; original != "" {
		h.observe(name, original, now)
	}
	text, err := applyEdit(h.current(name).text, e)
	if err != nil {
		return err
	}
	e.writes[name] = text
	h.known[name] = version{text, now}
	return nil
}

func applyEdit(text string, e *event) (string, error) {
	if e.tool == "Write" {
		return e.input.Get("content").Str, nil
	}
	edits := e.input.Get("edits").Array()
	if len(edits) == 0 {
		edits = []gjson.Result{e.input}
	}
	for _, edit := range edits {
		old := edit.Get("old_string").Str
		if !strings.Contains(text, old) {
			return "", errors.New("an edit does not apply")
		}
		count := 1
		if edit.Get("replace_all").Bool() {
			count = -1
		}
		text = strings.Replace(text, old, edit.Get("new_string").Str, count)
	}
	return text, nil
}

func (h *history) readCommand(now int) (err error) {
	e := h.events[now]
	if e.steps, err = stepsOf(e, h.root); err != nil {
		return err
	}
	if mayRewriteFiles.MatchString(e.input.Get("command").Str) {
		h.rewriters = append(h.rewriters, now)
	}
	for _, s := range e.steps {
		switch s.verb {
		case move:
			h.known[s.names[1]] = version{h.current(s.names[0]).text, now}
			h.known[s.names[0]] = version{since: now}
		case remove:
			for _, name := range s.names {
				h.known[name] = version{since: now}
			}
		case commit:
			h.observeCommit(now)
		}
	}
	return nil
}

// observeCommit compares the files with the real commit, where the project has published it.
func (h *history) observeCommit(now int) {
	summary := commitSummary.FindStringSubmatch(h.events[now].output)
	if summary == nil {
		return
	}
	for _, name := range h.mirror.writtenBy(summary[1]) {
		if _, isKnown := h.known[name]; isKnown {
			h.observe(name, h.mirror.file(summary[1], name), now)
		}
	}
}

func (h *history) current(name string) version {
	if _, isKnown := h.known[name]; !isKnown {
		h.known[name] = version{h.mirror.file(h.start, name), atStart}
	}
	return h.known[name]
}

// observe takes note of a file's real text. If that is news, the change is put where it most likely happened.
func (h *history) observe(name, text string, now int) {
	had := h.current(name)
	mayBeRedaction := had.text != "" && strings.Contains(had.text+text, "REDACTED")
	if had.text == text || mayBeRedaction {
		return
	}
	h.known[name] = version{text, now}
	if had.since == atStart {
		h.uncommitted[name] = text
		return
	}
	at := max(had.since, h.lastPrompt)
	if i := slices.IndexFunc(h.rewriters, func(rewriter int) bool { return rewriter > had.since }); i >= 0 {
		at = h.rewriters[i]
	}
	h.events[at].writes[name] = text
}

package conversationtest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

type kind int

const (
	userText kind = iota
	answer
	toolCall
	compaction
)

// event is one thing that happened in a conversation.
type event struct {
	kind       kind
	line       int
	record     string // the id of the transcript's record
	dir        string
	inSubagent bool

	text string // of userText
	plan string // of userText, if the person accepted a plan and cleared the context

	id, tool        string
	input, response gjson.Result
	output          string
	returned        bool
	isError         bool

	// What happened to the project at this event; see [reconstruct].
	writes map[string]string
	steps  []step
}

// Claude Code records its own commands and interruptions as if the person had written them.
var notPrompt = regexp.MustCompile(`^\s*(<local-command|<bash-|\[Request interrupted|` +
	`<command-name>/(clear|compact|config|context|cost|effort|exit|login|mcp|model|plugin|resume|usage)\b)`)

func (e *event) isPrompt() bool { return e.kind == userText && !notPrompt.MatchString(e.text) }

func (e *event) isEdit() bool {
	return slices.Contains([]string{"Write", "Edit", "MultiEdit"}, e.tool)
}

// exitedBadly tells a command that ran and failed from a call that was refused.
func (e *event) exitedBadly() bool { return e.isError && strings.HasPrefix(e.output, "Exit code") }

func (e *event) tookPlace() bool { return e.returned && (!e.isError || e.exitedBadly()) }

type transcriptReader struct {
	events []*event
	seen   map[string]bool
	// calls has several calls for an id only if the publisher redacted it.
	calls map[string][]*event
}

// readTranscript returns the events of a Claude Code transcript, each call joined with its result.
func readTranscript(text string) []*event {
	r := transcriptReader{seen: map[string]bool{}, calls: map[string][]*event{}}
	for i, line := range strings.Split(text, "\n") {
		if !gjson.Valid(line) {
			continue
		}
		record := gjson.Parse(line).Map()
		at := event{line: i + 1, dir: record["cwd"].Str}
		if record["data"].Get("type").Str == "agent_progress" {
			record = record["data"].Get("message").Map()
			at.inSubagent = true
		}
		r.read(record, at)
	}
	return r.events
}

func (r *transcriptReader) read(record map[string]gjson.Result, at event) {
	at.record = record["uuid"].Str
	if at.record != "" && !at.inSubagent {
		if r.seen[at.record] {
			return
		}
		r.seen[at.record] = true
	}
	at.inSubagent = at.inSubagent || record["isSidechain"].Bool()
	switch record["type"].Str {
	case "assistant":
		r.readAssistant(record["message"], at)
	case "user":
		r.readUser(record, at)
	}
}

func (r *transcriptReader) readAssistant(message gjson.Result, at event) {
	speaksToPerson := !at.inSubagent && message.Get("model").Str != "<synthetic>"
	for _, block := range message.Get("content").Array() {
		e := at
		switch block.Get("type").Str {
		case "text":
			if speaksToPerson && strings.TrimSpace(block.Get("text").Str) != "" {
				e.kind = answer
				r.events = append(r.events, &e)
			}
		case "tool_use":
			r.readCall(block, &e)
		}
	}
}

func (r *transcriptReader) readCall(block gjson.Result, e *event) {
	id := block.Get("id").Str
	e.kind = toolCall
	e.id = id
	e.tool = block.Get("name").Str
	e.input = block.Get("input")
	if strings.Contains(id, "REDACTED") {
		e.id = fmt.Sprintf("line:%d", e.line)
	} else if r.calls[id] != nil {
		return
	}
	r.calls[id] = append(r.calls[id], e)
	r.events = append(r.events, e)
}

func (r *transcriptReader) readUser(record map[string]gjson.Result, e event) {
	content := record["message"].Get("content")
	results := content.Get(`#(type=="tool_result")#`).Array()
	if content.IsArray() && len(results) > 0 {
		for _, result := range results {
			r.readResult(result, record)
		}
		return
	}
	if e.inSubagent || record["isMeta"].Bool() {
		return
	}
	e.kind = userText
	if record["isCompactSummary"].Bool() {
		e.kind = compaction
	}
	e.text = textOf(content)
	e.plan = record["planContent"].Str
	r.events = append(r.events, &e)
}

func (r *transcriptReader) readResult(result gjson.Result, record map[string]gjson.Result) {
	var oldest, named *event
	for _, call := range r.calls[result.Get("tool_use_id").Str] {
		if call.returned {
			continue
		}
		oldest = cmp.Or(oldest, call)
		if call.record == record["sourceToolAssistantUUID"].Str {
			named = cmp.Or(named, call)
		}
	}
	call := cmp.Or(named, oldest)
	if call == nil {
		return
	}
	call.returned = true
	call.output = textOf(result.Get("content"))
	call.isError = result.Get("is_error").Bool()
	call.response = record["toolUseResult"]
}

// textOf reads content that is either a string or a list of blocks.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var texts []string
	for _, text := range content.Get(`#(type=="text")#.text`).Array() {
		texts = append(texts, text.Str)
	}
	return strings.Join(texts, "\n")
}

// rootOf returns the folder in which the conversation began.
func rootOf(events []*event) string {
	for _, e := range events {
		if e.dir != "" {
			return e.dir
		}
	}
	return ""
}

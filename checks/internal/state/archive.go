package state

import (
	"encoding/json"
	"path/filepath"

	"github.com/tidwall/gjson"
)

type archiveRecord struct {
	SourceID    json.RawMessage `json:"source_id"`
	Slug        json.RawMessage `json:"slug"`
	Type        json.RawMessage `json:"workflow_type"`
	CompletedAt string          `json:"completed_at"`
	Branch      json.RawMessage `json:"branch"`
	Outcome     string          `json:"outcome"`
	Reason      json.RawMessage `json:"reason"`
	Phases      json.RawMessage `json:"phase_summary"`
	Metrics     json.RawMessage `json:"metrics"`
}

// addToArchive adds a history entry to state-archive.json, unless it is the last one there already.
func addToArchive(stateFile *File, entry gjson.Result) error {
	record := archiveRecord{
		SourceID:    rawOrNull(entry.Get("id")),
		Slug:        rawOrNull(entry.Get("artifact_folder")),
		Type:        rawOrNull(entry.Get("type")),
		CompletedAt: endTime(entry),
		Branch:      rawOrNull(entry.Get("git_branch.name")),
		Outcome:     outcomeOf(entry),
		Reason:      rawOrNull(entry.Get("cancellation_reason")),
		Phases:      rawOrNull(entry.Get(`phase_snapshots.#.{"phase":key,status,summary}`)),
		Metrics:     rawOrNull(entry.Get("metrics")),
	}
	archivePath := filepath.Join(filepath.Dir(stateFile.Path), "state-archive.json")
	return updateFile(stateFile.project, archivePath, func(archive *Draft) {
		last := archive.root.Get("records|@reverse|0")
		if last.Get("slug").Raw == string(record.Slug) && last.Get("completed_at").Str == record.CompletedAt {
			return
		}
		if !archive.Exists() {
			archive.set("version", 1)
		}
		position := archive.root.Get("records.#").Int()
		archive.add("records", record)
		for _, id := range []string{entry.Get("id").Str, entry.Get("artifact_folder").Str} {
			// An id such as 42 is left out, because sjson would read it as a position in a list.
			if id != "" && !gjson.Valid(id) {
				archive.add("index."+gjson.Escape(id), position)
			}
		}
	})
}

func outcomeOf(entry gjson.Result) string {
	if entry.Get("status").Str == Cancelled || entry.Get("cancelled_at").Str != "" {
		return Cancelled
	}
	if entry.Get("git_branch.status").Str == "merged" {
		return "merged"
	}
	return Completed
}

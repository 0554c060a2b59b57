package workflow

import (
	"encoding/json"
	"path/filepath"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

type archived struct {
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

// archive adds a history entry to state-archive.json, unless it is the last one there already.
func archive(p *project.Project, statePath string, entry gjson.Result) error {
	record := archived{
		SourceID: raw(entry.Get("id")), Slug: raw(entry.Get("artifact_folder")), Type: raw(entry.Get("type")), CompletedAt: endOf(entry),
		Branch: raw(entry.Get("git_branch.name")), Outcome: "completed", Reason: raw(entry.Get("cancellation_reason")),
		Phases: raw(entry.Get(`phase_snapshots.#.{"phase":key,status,summary}`)), Metrics: raw(entry.Get("metrics")),
	}
	if entry.Get("status").Str == "cancelled" || entry.Get("cancelled_at").Str != "" {
		record.Outcome = "cancelled"
	} else if entry.Get("git_branch.status").Str == "merged" {
		record.Outcome = "merged"
	}
	return state.Rewrite(p, filepath.Join(filepath.Dir(statePath), "state-archive.json"), func(d *state.Draft) {
		if last := d.Get("records|@reverse|0"); last.Get("slug").Raw == string(record.Slug) && last.Get("completed_at").Str == record.CompletedAt {
			return
		}
		if !d.Exists() {
			d.Set("version", 1)
		}
		position := d.Get("records.#").Int()
		d.Append("records", record)
		for _, id := range []string{entry.Get("id").Str, entry.Get("artifact_folder").Str} {
			// A path would take an id that is a number for a place in a list.
			if id != "" && !gjson.Valid(id) {
				d.Append("index."+state.Key(id), position)
			}
		}
	})
}

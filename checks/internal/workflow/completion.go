package workflow

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/state"
)

// justEnded is how long after its end a workflow's history entry is still completed.
const justEnded = 2 * time.Minute

// Completion sums up and archives a workflow that a write of the state has just ended.
var Completion = event.Recorder{
	Name: "workflow-completion-enforcer",
	Concerns: func(e *event.Event) bool {
		return e.Kind == gate.Edited && slices.ContainsFunc(e.Changes(), writesState)
	},
	Record: func(e *event.Event) (event.Note, error) {
		file := e.StateAt(e.Changes()[slices.IndexFunc(e.Changes(), writesState)].Path)
		if !file.Exists() {
			return event.Note{}, nil
		}
		return event.Note{}, file.Change(func(d *state.Draft) { complete(e, file.Path, d) })
	},
}

type snapshot struct {
	Key        string          `json:"key"`
	Status     string          `json:"status"`
	Started    json.RawMessage `json:"started"`
	Completed  json.RawMessage `json:"completed"`
	GatePassed json.RawMessage `json:"gate_passed"`
	Minutes    *int            `json:"duration_minutes"`
	Summary    json.RawMessage `json:"summary"`
	Artifacts  json.RawMessage `json:"artifacts,omitempty"`
	Tests      testSummary     `json:"test_iterations,omitzero"`
}

type testSummary struct {
	Count     int64  `json:"count"`
	Result    string `json:"result"`
	Escalated bool   `json:"escalated"`
}

type metrics struct {
	Phases         int   `json:"total_phases"`
	Completed      int   `json:"phases_completed"`
	Minutes        *int  `json:"total_duration_minutes"`
	TestIterations int64 `json:"test_iterations_total"`
	FirstTry       int   `json:"gates_passed_first_try"`
	Iterated       int   `json:"gates_required_iteration"`
}

func endOf(entry gjson.Result) string {
	return cmp.Or(entry.Get("completed_at").Str, entry.Get("cancelled_at").Str)
}

func complete(e *event.Event, statePath string, d *state.Draft) {
	at := fmt.Sprint("workflow_history.", d.Get("workflow_history.#").Int()-1)
	entry := d.Get(at)
	ended, err := time.Parse(time.RFC3339, endOf(entry))
	if d.Workflow().Exists() || !entry.IsObject() || err == nil && time.Since(ended) > justEnded ||
		entry.Get("phase_snapshots").IsArray() && entry.Get("metrics").IsObject() {
		return
	}
	snapshots, totals := sumUp(d.State, entry)
	if !entry.Get("phase_snapshots").IsArray() {
		d.Set(at+".phase_snapshots", snapshots)
	}
	if !entry.Get("metrics").IsObject() {
		d.Set(at+".metrics", totals)
	}
	// Nothing is cleared away that is not safe in the archive.
	if err := archive(e.Project(), statePath, d.Get(at)); err != nil {
		d.Refuse(err)
	}
	d.KeepLast("skill_usage_log", 50)
	d.KeepLast("workflow_history", 50)
	d.KeepLast("history", 100)
	d.Set("phases", struct{}{})
	for _, list := range []string{"blockers", "pending_escalations"} {
		d.Set(list, []string{})
	}
	for _, key := range []string{"current_phase", "active_agent", "pending_delegation"} {
		d.Set(key, nil)
	}
}

func sumUp(s state.State, entry gjson.Result) ([]snapshot, metrics) {
	keys := state.Strings(entry.Get("phases"))
	if len(keys) == 0 {
		keys = state.Strings(s.Get("phases.@keys"))
	}
	snapshots, totals := []snapshot{}, metrics{Phases: len(keys), Minutes: minutes(entry.Get("started_at").Str, endOf(entry))}
	records := s.Get("phases").Map()
	for _, key := range keys {
		phase := records[key]
		if !phase.IsObject() {
			continue
		}
		tests := phase.Get(state.Tests[1:])
		shot := snapshot{
			Key: key, Status: cmp.Or(phase.Get("status").Str, "pending"), Started: raw(phase.Get("started")), Completed: raw(phase.Get("completed")),
			GatePassed: raw(phase.Get("gate_passed")), Minutes: minutes(phase.Get("started").Str, phase.Get("completed").Str), Summary: raw(phase.Get("summary")),
		}
		if len(phase.Get("artifacts").Array()) > 0 {
			shot.Artifacts = raw(phase.Get("artifacts"))
		}
		if runs := tests.Get("current_iteration").Int(); runs > 0 {
			shot.Tests = testSummary{runs, tests.Get("last_test_result").Str, tests.Get("status").Str == "escalated"}
		}
		if totals.TestIterations += shot.Tests.Count; shot.Status == "completed" {
			totals.Completed++
		}
		// Older states have the time at which the gate was passed.
		if passed := phase.Get("gate_passed"); (passed.Bool() || passed.Str != "") && shot.Tests.Count > 1 {
			totals.Iterated++
		} else if passed.Bool() || passed.Str != "" {
			totals.FirstTry++
		}
		snapshots = append(snapshots, shot)
	}
	return snapshots, totals
}

func raw(value gjson.Result) json.RawMessage { return json.RawMessage(cmp.Or(value.Raw, "null")) }

func minutes(from, to string) *int {
	start, startErr := time.Parse(time.RFC3339, from)
	end, endErr := time.Parse(time.RFC3339, to)
	if startErr != nil || endErr != nil || end.Before(start) {
		return nil
	}
	return new(int(math.Round(end.Sub(start).Minutes())))
}

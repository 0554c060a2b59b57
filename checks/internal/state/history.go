package state

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"time"

	"github.com/tidwall/gjson"
)

// recentlyEnded is how long after its end a workflow is still summed up and archived.
const recentlyEnded = 2 * time.Minute

type phaseSnapshot struct {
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
	Count     int64      `json:"count"`
	Result    TestResult `json:"result"`
	Escalated bool       `json:"escalated"`
}

type metrics struct {
	Phases         int   `json:"total_phases"`
	Completed      int   `json:"phases_completed"`
	Minutes        *int  `json:"total_duration_minutes"`
	TestIterations int64 `json:"test_iterations_total"`
	FirstTry       int   `json:"gates_passed_first_try"`
	Iterated       int   `json:"gates_required_iteration"`
}

// ArchiveEndedWorkflow sums up a workflow that has just ended, copies it to the
// archive, and clears its records from the state. Otherwise it does nothing.
func (d *Draft) ArchiveEndedWorkflow() {
	entryPath := fmt.Sprint("workflow_history.", d.root.Get("workflow_history.#").Int()-1)
	entry := d.root.Get(entryPath)
	if d.Workflow().Exists() || !entry.IsObject() {
		return
	}
	ended, err := time.Parse(time.RFC3339, endTime(entry))
	if err == nil && time.Since(ended) > recentlyEnded {
		return
	}
	hasSnapshots := entry.Get("phase_snapshots").IsArray()
	hasMetrics := entry.Get("metrics").IsObject()
	if hasSnapshots && hasMetrics {
		return
	}
	snapshots, totals := d.summarize(entry)
	if !hasSnapshots {
		d.set(entryPath+".phase_snapshots", snapshots)
	}
	if !hasMetrics {
		d.set(entryPath+".metrics", totals)
	}
	// The records are cleared only once the archive has them.
	if err := addToArchive(d.file, d.root.Get(entryPath)); err != nil {
		d.Refuse(err)
		return
	}
	d.clearWorkflowRecords()
}

func (d *Draft) clearWorkflowRecords() {
	d.keepLast("skill_usage_log", 50)
	d.keepLast("workflow_history", 50)
	d.keepLast("history", 100)
	d.set("phases", struct{}{})
	d.set("blockers", []string{})
	d.set("pending_escalations", []string{})
	d.set("current_phase", nil)
	d.set("active_agent", nil)
	d.set("pending_delegation", nil)
}

func (s State) summarize(entry gjson.Result) ([]phaseSnapshot, metrics) {
	keys := Strings(entry.Get("phases"))
	if len(keys) == 0 {
		keys = Strings(s.root.Get("phases.@keys"))
	}
	snapshots := []phaseSnapshot{}
	totals := metrics{Phases: len(keys), Minutes: minutesBetween(entry.Get("started_at").Str, endTime(entry))}
	records := s.root.Get("phases").Map()
	for _, key := range keys {
		if !records[key].IsObject() {
			continue
		}
		record := Phase{key, records[key]}
		snapshot := record.snapshot()
		snapshots = append(snapshots, snapshot)
		totals.TestIterations += snapshot.Tests.Count
		if snapshot.Status == Completed {
			totals.Completed++
		}
		if !record.passedGate() {
			continue
		}
		if snapshot.Tests.Count > 1 {
			totals.Iterated++
		} else {
			totals.FirstTry++
		}
	}
	return snapshots, totals
}

func (p Phase) passedGate() bool {
	passed := p.object.Get("gate_passed")
	// Older states have the time at which the gate was passed.
	return passed.Bool() || passed.Str != ""
}

func (p Phase) snapshot() phaseSnapshot {
	started := p.object.Get("started")
	completed := p.object.Get("completed")
	snapshot := phaseSnapshot{
		Key:        p.Key,
		Status:     cmp.Or(p.Status(), Pending),
		Started:    rawOrNull(started),
		Completed:  rawOrNull(completed),
		GatePassed: rawOrNull(p.object.Get("gate_passed")),
		Minutes:    minutesBetween(started.Str, completed.Str),
		Summary:    rawOrNull(p.object.Get("summary")),
	}
	artifacts := p.object.Get("artifacts")
	if len(artifacts.Array()) > 0 {
		snapshot.Artifacts = rawOrNull(artifacts)
	}
	tests := p.Tests()
	if tests.Runs() > 0 {
		snapshot.Tests = testSummary{Count: tests.Runs(), Result: tests.LastResult(), Escalated: tests.Escalated()}
	}
	return snapshot
}

func endTime(entry gjson.Result) string {
	return cmp.Or(entry.Get("completed_at").Str, entry.Get("cancelled_at").Str)
}

// minutesBetween returns nil unless both times can be read and are in order.
func minutesBetween(from, to string) *int {
	start, startErr := time.Parse(time.RFC3339, from)
	end, endErr := time.Parse(time.RFC3339, to)
	if startErr != nil || endErr != nil || end.Before(start) {
		return nil
	}
	return new(int(math.Round(end.Sub(start).Minutes())))
}

package workflow

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/state"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	defaultMaxIterations  = 10
	defaultCircuitBreaker = 3
	iterationsKept        = 100
)

// Watcher counts the phase's test runs, and escalates to the person when they go round in circles.
var Watcher = event.Recorder{
	Name: "test-watcher",
	Concerns: func(e *event.Event) bool {
		if e.Kind != gate.Ran || e.Result.Unfinished {
			return false
		}
		commands, _ := e.Commands()
		return slices.ContainsFunc(commands, shell.Command.MayEdit)
	},
	Record: func(e *event.Event) (event.Note, error) {
		v := look(e)
		if sighting := evidence.Observe(e); sighting.In(e.Project()) {
			return Watch(e, *sighting.Record)
		} else if v.active.Phase == "" || v.active.Own || sighting.Record != nil {
			return event.Note{}, nil
		}
		// A phase may count a build or a lint as its tests. Only the exit code tells how those ended.
		r, _ := v.requirements()
		commands, _ := e.Commands()
		last := commands[len(commands)-1]
		line := strings.Join(append([]string{last.Name}, last.Args...), " ") + " "
		counted := append([]string{"npm run e2e"}, r.Tests.Commands...)
		if !slices.ContainsFunc(counted, func(command string) bool { return strings.HasPrefix(line, command+" ") }) || evidence.IsIdle(last) {
			return event.Note{}, nil
		}
		return Watch(e, evidence.Record{Command: e.Command, ExitCode: e.Result.ExitCode})
	},
}

type iteration struct {
	Number    int64   `json:"iteration"`
	Timestamp string  `json:"timestamp"`
	Command   string  `json:"command"`
	Result    string  `json:"result"`
	Failures  int     `json:"failures"`
	Error     *string `json:"error"`
}

// limits say when the runs of a phase are escalated.
type limits struct {
	iterations, identical int64
	coverage              float64
}

// Watch records a run in the current phase, if that requires tests.
func Watch(e *event.Event, run evidence.Record) (event.Note, error) {
	v := look(e)
	if v.active.Phase == "" || !v.enforced() {
		return event.Note{}, v.file.Err
	}
	limit, required, err := v.limits()
	if !required {
		return event.Note{}, err
	}
	var verdict event.Note
	err = v.record(func(d *state.Draft) {
		verdict = count(d, v.phase+state.Tests+".", run, firstError(run, e.Result.Output), limit)
	})
	return verdict, err
}

func (v *view) limits() (limits, bool, error) {
	if v.active.Own {
		// Test-first work has many red runs, so only the same failure again and again counts.
		phase, err := v.ownPhase()
		return limits{iterations: math.MaxInt32, identical: defaultCircuitBreaker}, slices.Contains(phase.requires, "tests"), err
	}
	r, err := v.requirements()
	limit := limits{iterations: cmp.Or(r.Tests.MaxIterations, defaultMaxIterations), identical: cmp.Or(r.Tests.CircuitBreaker, defaultCircuitBreaker)}
	if chosen := v.Get("iteration_config"); chosen.Get("configured_at").String() != "" {
		limit.iterations = cmp.Or(chosen.Get("testing_max").Int(), limit.iterations)
		limit.identical = cmp.Or(chosen.Get("circuit_breaker_threshold").Int(), limit.identical)
	}
	thresholds := r.Tests.Success.Coverage
	if limit.coverage = cmp.Or(thresholds[v.active.Get("sizing.effective_intensity").Str], thresholds[standard]); len(thresholds) > 0 {
		kind := "unit"
		if v.active.Phase == "07-testing" {
			kind = "integration"
		}
		if settings, _ := settingsFile.load(v.e.Project()); settings.Get("coverage." + kind).Exists() {
			limit.coverage = settings.Get("coverage." + kind).Float()
		}
	}
	return limit, r.Tests.Enabled, err
}

func resultOf(run evidence.Record) string {
	byExitCode := run.Format == "" && run.ExitCode != nil
	switch {
	case run.Status == report.Green, byExitCode && *run.ExitCode == 0:
		return "passed"
	case run.Status == report.Red, run.Status == report.BuildError, run.Status != report.NoTests && run.ExitCode != nil && *run.ExitCode != 0:
		return "failed"
	}
	return "inconclusive"
}

// count adds a run to the record whose keys begin with at.
func count(d *state.Draft, at string, run evidence.Record, failure string, limit limits) (verdict event.Note) {
	result, previous := resultOf(run), d.Get(at+"history|@reverse|#(result!=\"INCONCLUSIVE\").error").Str
	entry := iteration{
		Number: d.Get(at+"current_iteration").Int() + 1, Timestamp: state.Now(), Command: fmt.Sprintf("%.500s", run.Command),
		Result: strings.ToUpper(result), Failures: run.Failed,
	}
	identical, reason := d.Get(at+"identical_failure_count").Int(), ""
	switch {
	case result == "inconclusive":
		d.Set(at+"completed", d.Get(at+"completed").Bool())
	case result == "failed":
		entry.Error = &failure
		if identical++; *entry.Error == "" || gist(*entry.Error) != gist(previous) {
			identical = 1
		}
		d.Set(at+"failures_count", d.Get(at+"failures_count").Int()+1)
		if identical >= limit.identical {
			reason = "circuit_breaker"
		} else if entry.Number >= limit.iterations {
			reason = "max_iterations"
		}
		settle(d, at, "in_progress", reason)
	case run.Coverage != nil && *run.Coverage < limit.coverage:
		if identical = 0; entry.Number >= limit.iterations {
			reason = "coverage_below_threshold"
		}
		verdict.Warnings = []string{say("The tests pass, but their coverage of %.1f%% is under the %g%% that this phase needs. Add tests.", *run.Coverage, limit.coverage)}
		settle(d, at, "in_progress", reason)
	default:
		identical = 0
		settle(d, at, "success", "")
	}
	d.Set(at+"current_iteration", entry.Number)
	if limit.iterations < math.MaxInt32 {
		d.Set(at+"max_iterations", limit.iterations)
	}
	d.Set(at+"identical_failure_count", identical)
	d.Set(at+"last_test_result", result)
	d.Set(at+"last_test_command", entry.Command)
	d.Set(at+"last_test_at", entry.Timestamp)
	d.Append(at+"history", entry)
	d.KeepLast(at+"history", iterationsKept)
	if reason != "" && !d.Get(at+approvalKey[1:]).Bool() {
		verdict.Notice = say("The tests are escalated to you after %d runs (%s). To go on with them as they are, run: gatehouse workflow approve", entry.Number, reason)
		verdict.Warnings = append(verdict.Warnings, say("The tests are escalated (%s). Do not try the same again: tell the user what fails. A passing run clears this.", reason))
	}
	return verdict
}

// settle sets the record's status, or escalates it if there is a reason.
func settle(d *state.Draft, at, status, reason string) {
	// An approval stands until the tests pass.
	if status != "success" && d.Get(at+approvalKey[1:]).Bool() {
		return
	}
	d.Delete(at + approvalKey[1:])
	if d.Delete(at + "escalation_reason"); reason != "" {
		status = "escalated"
		d.Set(at+"escalation_reason", reason)
	}
	d.Set(at+"completed", status != "in_progress")
	d.Set(at+"status", status)
}

// firstError is the first failure's name and the first line of its message or, for output in no known format, the first line that speaks of one.
func firstError(run evidence.Record, output string) string {
	for _, failure := range run.Failures() {
		line, _, _ := strings.Cut(strings.TrimSpace(failure.Message), "\n")
		return fmt.Sprintf("%.300s", failure.Name+": "+line)
	}
	for line := range strings.Lines(output) {
		if text(strings.ToLower(line)).says("error", "fail", "failed", "failure") {
			return fmt.Sprintf("%.300s", strings.TrimSpace(line))
		}
	}
	return ""
}

var incidentals = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\d{4}-\d\d-\d\d\S*|:\d+|\bline \d+|0x[0-9a-fA-F]+|[\d.]+ ?m?s\b`)
})

// gist drops what differs between two runs of the same failure: times, places and addresses.
func gist(line string) string { return incidentals().ReplaceAllString(line, "") }

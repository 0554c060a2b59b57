package workflow

import (
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/state"
)

func parse(t *testing.T, text string) state.State {
	t.Helper()
	s, err := state.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestVersionsAreComparedAsNumbers(t *testing.T) {
	for _, c := range []struct {
		disk, incoming string
		problems       int
	}{
		{`9`, `10`, 0}, {`10`, `9`, 1}, {`"9"`, `"10"`, 0}, {`0`, `null`, 1}, {`null`, `-1`, 0},
	} {
		got := checkVersion(parse(t, `{"state_version":`+c.disk+`}`), parse(t, `{"state_version":`+c.incoming+`}`))
		if len(got) != c.problems {
			t.Errorf("%s to %s: got %q, want %d problems", c.disk, c.incoming, got, c.problems)
		}
	}
}

func TestEachRecoveryExcusesOnlyItsOwnRegression(t *testing.T) {
	const retry = `"recovery_action":{"type":"retry"},`
	const rollback = `"recovery_action":{"type":"rollback"},`
	const redo = `"supervised_review":{"redo_count":1},`
	disk := parse(t, `{"active_workflow":{"current_phase_index":2,"phase_status":{"a.b":"completed"}}}`)
	for fields, problems := range map[string]int{
		`"current_phase_index":0,"phase_status":{"a.b":"pending"}`:            2,
		`"phase_status":{"a.b":"skipped","new":"pending"}`:                    0,
		rollback + `"current_phase_index":0,"phase_status":{"a.b":"pending"}`: 0,
		retry + `"current_phase_index":0,"phase_status":{"a.b":"pending"}`:    1,
		redo + `"phase_status":{"a.b":"in_progress"}`:                         0,
		redo + `"phase_status":{"a.b":"pending"}`:                             1,
	} {
		got := checkRegressions(disk, parse(t, `{"active_workflow":{`+fields+`}}`))
		if len(got) != problems {
			t.Errorf("%s: got %q, want %d problems", fields, got, problems)
		}
	}
}

func TestAWorkflowMayBeginAndEnd(t *testing.T) {
	active := parse(t, `{"active_workflow":{"current_phase_index":2,"phase_status":{"a":"pending"}}}`)
	none := parse(t, `{"active_workflow":null}`)
	if got := append(checkRegressions(none, active), checkRegressions(active, none)...); len(got) > 0 {
		t.Errorf("got %q", got)
	}
}

func TestCompletedWorkNeedsARound(t *testing.T) {
	for record, warnings := range map[string]int{
		`{"completed":true}`:                       1,
		`{"completed":true,"iterations_used":0.5}`: 1,
		`{"completed":true,"iterations_used":1}`:   0,
		`{"completed":"2026-01-01"}`:               0,
	} {
		got := checkConsistency(parse(t, `{"phases":{"a":{"constitutional_validation":`+record+`}}}`))
		if len(got) != warnings {
			t.Errorf("%s: got %q, want %d warnings", record, got, warnings)
		}
	}
}

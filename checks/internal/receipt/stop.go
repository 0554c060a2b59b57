package receipt

import (
	"cmp"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/problem"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Turn is what a stop has found in the source that the turn changed. It is empty if the turn changed none.
type Turn struct {
	Examined bool
	Tests    report.Tests
	Findings []report.WorkFinding
	// ByPrograms are the files that were written where no hook saw the text.
	ByPrograms []string
	// mayHaveMended is set if it has edited something, or made green what was not.
	mayHaveMended bool
}

// StopGate returns the one gate at the end of a turn. cycle adds what the TDD gate has to tell.
func StopGate(cycle func(*event.Event, Turn) ([]problem.Problem, error)) event.Gate {
	return event.Gate{
		Name:     Name,
		Concerns: func(e *event.Event) bool { return e.Kind == gate.Stop && !e.SubagentsRunning },
		Check: func(e *event.Event) (gate.Verdict, error) {
			verdict, err := checkStop(e, cycle)
			return placedIn(e.Elsewhere, verdict), unlessTold(e, err)
		},
	}
}

func checkStop(e *event.Event, cycle func(*event.Event, Turn) ([]problem.Problem, error)) (gate.Verdict, error) {
	touched, touchedErr := work.AtStop(e)
	plan, planErr := blastradius.AtStop(e, touched)
	turn, problems, turnErr := examineTurn(e, touched, plan)
	problems = append(problems, plan.Problems...)
	if plan.IsFinished {
		notePutRight(e.Memory(), problem.Problem{Kind: problem.Plan})
	}
	if turn.mayHaveMended || plan.IsFinished {
		lookBackAtStop(e, touched.Ever, problems)
	}
	changed := func() []string { return touched.Ever }
	if held := holding(problems, problem.Once); len(held) > 0 && holdStop(e, held) {
		verdict := atStop.block(held)
		verdict.Warnings = plan.Warnings
		return noteCatches(e, verdict, held, changed), nil
	}
	blastradius.NoteTold(e.Project(), plan)
	ofCycle, cycleErr := cycle(e, turn)
	told := untold(e.Memory(), append(problems, ofCycle...))
	keepForAgent(e, told)
	return noteCatches(e, atStop.notice(told), told, changed), cmp.Or(planErr, touchedErr, turnErr, cycleErr)
}

const heldStops conversation.Part[holds] = "held_stops"

// holdStop reports whether the problems hold this stop. They do only if that is saved, or the agent could never stop.
func holdStop(e *event.Event, problems []problem.Problem) bool {
	memory := e.Memory()
	isHeld := false
	hasHeld := func(p problem.Problem) bool { return memory.HasTold(heldTopicOf(p), p.Key) }
	err := memory.Decide(func() {
		var next holds
		if next, isHeld = heldStops.In(memory).after(memory.Turn(), problems, hasHeld); !isHeld {
			return
		}
		heldStops.Set(memory, next)
		for _, p := range problems {
			memory.Once(heldTopicOf(p), p.Key)
		}
	})
	return isHeld && err == nil
}

// unlessTold drops a fault that the person has just been told of, unless it is to block.
func unlessTold(e *event.Event, err error) error {
	if err == nil {
		return nil
	}
	config, _ := e.Project().Config()
	if e.Memory().OnceInARow("fault", err.Error()) || config.OnUnknown == project.BlockUnknown {
		return err
	}
	return nil
}

// placedIn names the project that a verdict is about, unless the folder is "".
func placedIn(folder string, verdict gate.Verdict) gate.Verdict {
	if folder == "" {
		return verdict
	}
	if verdict.Notice != "" {
		verdict.Notice = "In " + gate.Printable(folder) + ": " + verdict.Notice
	}
	if verdict.Outcome == gate.Block {
		verdict.Message += "\nThis is about the project in " + gate.Printable(folder) + "."
	}
	return verdict
}

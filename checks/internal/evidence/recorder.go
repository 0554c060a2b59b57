package evidence

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/conversation"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/work"
)

const recorderName = "test-evidence"

// Recorder saves the result of each shell command that runs tests.
var Recorder = event.Recorder{
	Name:     recorderName,
	Concerns: mayRunTests,
	Record:   recordCommand,
}

// mayRunTests is a first check that reads no file.
func mayRunTests(e *event.Event) bool {
	isLostSightOf := e.Result.Unfinished && e.Result.Task == ""
	if (e.Kind != gate.Run && e.Kind != gate.Ran) || isLostSightOf {
		return false
	}
	commands, _ := e.Commands()
	// A command that is known to edit nothing, such as ls, runs no tests either.
	mayRunCode := slices.ContainsFunc(commands, shell.Command.MayEdit) || slices.ContainsFunc(commands, runners.RunsGitHooks)
	return (mayRunCode || hasCheckCommand(e)) && !slices.ContainsFunc(commands, savesItsOwnRun)
}

func savesItsOwnRun(command shell.Command) bool {
	return command.Name == "gatehouse" && command.HasOption("record", "test", "--run")
}

func hasTestCommand(e *event.Event) bool {
	commands, _ := e.Commands()
	return len(runners.Find(e.Project(), commands)) > 0
}

// recordCommand is called twice for a command: before it runs, and after its tool call has ended.
func recordCommand(e *event.Event) (event.Note, error) {
	if e.Kind == gate.Run {
		saveStart(e)
		return event.Note{}, nil
	}
	if e.Result.Unfinished {
		noteBackgroundRun(e)
		return event.Note{}, nil
	}
	checksErr := recordChecks(e)
	observed := Observe(e)
	if start := findStart(e); start.Background != nil {
		start.forget(e)
	}
	if observed.Err != nil || observed.Record == nil {
		return event.Note{}, cmp.Or(observed.Err, checksErr)
	}
	err := KeepRun(observed.event, *observed.Record)
	return event.Note{Message: observed.Record.Summary()}, cmp.Or(err, checksErr)
}

// commandStart says where, when and on what source a test command started.
// The event at its end cannot tell, because the host's working directory has followed any cd in the command.
type commandStart struct {
	Call string    `json:"call"`
	Dir  string    `json:"dir"`
	Time time.Time `json:"time"`
	// Source is the id of a snapshot, or "".
	Source string `json:"source,omitempty"`
	// Background is set for a command that has outlasted its tool call.
	Background *maskedCommand `json:"background,omitempty"`
}

func (start commandStart) isGuess() bool { return start.Call == "" }

const commandStarts conversation.Part[[]commandStart] = "test_starts"

const maxStoredStarts = 8

// callKey is the same before and after a command.
func callKey(action gate.Action) string {
	sum := sha256.Sum256([]byte(action.Call + action.Command))
	return hex.EncodeToString(sum[:8])
}

func saveStart(e *event.Event) {
	commands, _ := e.Commands()
	tests := runners.Find(e.Project(), commands)
	start := commandStart{Call: callKey(e.Action), Dir: e.Dir, Time: time.Now()}
	runsTests := len(tests) > 0 && !tests[0].IsIndirect
	switch {
	case runsTests:
		start.noteSource(e.In(tests[0].Dir), e)
	case hasCheckCommand(e):
		start.noteSource(e, e)
	case len(tests) == 0 || tests[0].Dir == e.Dir:
		return // most builds and commits run no test, and are not worth a write
	}
	start.save(e)
}

// noteSource takes the event as the project of the run sees it, and as it came.
func (start *commandStart) noteSource(there, e *event.Event) {
	if there == e || there.Project().Marked {
		scan, err := work.Current(there)
		start.Source = saveSourceAtStart(there.Project(), scan, err)
	}
}

func (start commandStart) save(e *event.Event) {
	commandStarts.Change(e.Memory(), func(starts *[]commandStart) { *starts = prepend(*starts, start, maxStoredStarts) })
}

// forget leaves no trace of a command's secrets.
func (start commandStart) forget(e *event.Event) {
	isSame := func(other commandStart) bool { return other.Call == start.Call }
	commandStarts.Change(e.Memory(), func(starts *[]commandStart) { *starts = slices.DeleteFunc(*starts, isSame) })
}

// findStart returns the start of a command that has ended, or a guess if no hook saw it start.
func findStart(e *event.Event) commandStart {
	key := callKey(e.Action)
	for _, start := range commandStarts.In(e.Memory()) {
		if start.Call == key {
			return start
		}
	}
	// A file that was written this recently is taken to come from the command.
	const assumedDuration = 10 * time.Second
	return commandStart{Dir: e.Dir, Time: time.Now().Add(-assumedDuration)}
}

// RunsTests reports whether a command line is known to run tests.
func RunsTests(e *event.Event) bool {
	commands, _ := e.Commands()
	return slices.ContainsFunc(runners.Find(e.Project(), commands), func(test runners.Invocation) bool { return !test.IsGuess })
}

package evidence

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// Recorder keeps the test runs among the agent's shell commands.
var Recorder = event.Recorder{
	Name:     gateName,
	Concerns: mayRunTests,
	Record: func(e *event.Event) (event.Note, error) {
		if commands, _ := e.Commands(); e.Kind == gate.Run {
			if len(testCommands(e.Project(), commands)) == 0 {
				return event.Note{}, nil
			}
			return event.Note{}, noteStart(e)
		}
		s := Sighted(e)
		if s.Err != nil || s.Record == nil {
			return event.Note{}, s.Err
		}
		return event.Note{Message: s.Record.Summary()}, Keep(s.project, e.Conversation, *s.Record)
	},
}

func mayRunTests(e *event.Event) bool {
	if e.Kind != gate.Run && (e.Kind != gate.Ran || e.Result.Unfinished) {
		return false
	}
	commands, _ := e.Commands()
	// gatehouse test and gatehouse record keep their own runs.
	return slices.ContainsFunc(commands, shell.Command.MayEdit) && !slices.ContainsFunc(commands, func(c shell.Command) bool {
		return c.Name == "gatehouse" && c.HasOption("record", "test")
	})
}

// Sighting is the test run in a command that has ended.
type Sighting struct {
	// Record is nil if there was none.
	Record  *Record
	Err     error
	project *project.Project
}

// In reports whether the run was in this project, and not in one that a cd led to.
func (s Sighting) In(p *project.Project) bool { return s.Record != nil && s.project.Root == p.Root }

// Sighted returns the run in the event's command, which is read only once.
func Sighted(e *event.Event) Sighting {
	return event.Shared(e, func() Sighting {
		if commands, _ := e.Commands(); !mayRunTests(e) || len(testCommands(e.Project(), commands)) == 0 {
			return Sighting{}
		}
		return observe(e)
	})
}

// start is a test command that is about to run. By its end, the host's working
// directory has followed any cd in it.
type start struct {
	Call string    `json:"call"`
	Dir  string    `json:"dir"`
	Time time.Time `json:"time"`
}

func callOf(e *event.Event) string { return digest([]byte(e.Call + e.Command))[:16] }

func noteStart(e *event.Event) error {
	const startsKept = 8
	return project.Amend(e.Project(), shelfOf(e.Conversation), func(s *shelf) {
		s.Starts = latest(s.Starts, start{Call: callOf(e), Dir: e.Dir, Time: time.Now()}, startsKept)
	})
}

func findStart(e *event.Event) start {
	s, _ := project.Load[shelf](e.Project(), shelfOf(e.Conversation))
	if at := slices.IndexFunc(s.Starts, func(s start) bool { return s.Call == callOf(e) }); at >= 0 {
		return s.Starts[at]
	}
	return start{Dir: e.Dir}
}

// testCommand is an invocation and its place in the command line.
type testCommand struct {
	invocation
	index int
}

func testCommands(p *project.Project, commands []shell.Command) []testCommand {
	config, _ := p.Config()
	configured, _ := shell.Parse(config.Test.Command, p.Root)
	waits := slices.ContainsFunc(commands, func(c shell.Command) bool { return c.Name == "wait" })
	var found []testCommand
	for i, command := range commands {
		in, ok := recognise(command)
		if len(configured) == 1 && (!ok || in.byName) && command.Name == configured[0].Name &&
			strings.HasPrefix(strings.Join(command.Args, " "), strings.Join(configured[0].Args, " ")) {
			in, ok = invocation{Command: command}, true
		}
		if ok && (!command.Background || waits) {
			found = append(found, testCommand{in, i})
		}
	}
	return found
}

func observe(e *event.Event) Sighting {
	began := findStart(e)
	commands, _ := shell.Parse(e.Command, began.Dir)
	tests := testCommands(e.Project(), commands)
	if len(tests) == 0 {
		return Sighting{}
	}
	for i := range tests {
		if !project.Exists(tests[i].Dir) {
			tests[i].Dir = e.Dir
		}
	}
	there := e.In(tests[0].Dir)
	p := there.Project()
	if !p.Marked && there != e {
		return Sighting{}
	}
	record, err := witness(p, commands, tests, e.Result, began.Time)
	if err != nil || record.Format == "" && !slices.ContainsFunc(tests, func(t testCommand) bool { return !t.byName }) {
		return Sighting{Err: err}
	}
	record.Command, record.Scope, record.Time = e.Command, jointScope(p, tests), time.Now()
	return Sighting{Record: &record, project: p}
}

// jointScope is the scope of all the test commands of one line, whose output cannot be told apart.
func jointScope(p *project.Project, tests []testCommand) Scope {
	joint := tests[0].scope(p)
	for _, test := range tests[1:] {
		next := test.scope(p)
		if joint.equal(next) {
			continue
		}
		joint.Targets, joint.Filter = slices.Concat(joint.Places(), next.Places()), cmp.Or(joint.Filter, next.Filter)
		if next.Dir != joint.Dir {
			joint.Dir = "."
		}
	}
	return joint
}

// Places are the files and folders whose tests ran.
func (s Scope) Places() []string {
	if len(s.Targets) == 0 {
		return []string{s.Dir}
	}
	return s.Targets
}

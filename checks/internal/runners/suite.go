package runners

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// Suite is what a command line runs, behind its scripts and goals. A failure belongs to its suite.
// The zero value is for a run whose command is not known.
type Suite struct {
	// Task names the scripts and goals that the line asks for. It is empty if the line starts runners itself.
	Task  string `json:"task,omitempty"`
	Steps []Step `json:"steps,omitempty"`
	// Members are what the steps run in the packages of a workspace. Only a run that passes has surely got to them all.
	Members []Step `json:"members,omitempty"`
}

// Step is one program of a suite.
type Step struct {
	Program string   `json:"program"`
	Kind    StepKind `json:"kind,omitempty"`
	Scope
	// Flat are the places whose subfolders are left out, as in "go test .".
	Flat []string `json:"flat,omitempty"`
	Conditions
	// Text is a digest of a script in which no runner was found.
	Text string `json:"text,omitempty"`
	// IsProjects is set if the project's own test command has this step, and so takes it for all that there is to run.
	IsProjects bool `json:"projects,omitempty"`
	// InScript is set if the project wrote its options, and not whoever typed the line.
	InScript bool `json:"in_script,omitempty"`
}

// StepKind says how much is known of a step.
type StepKind string

// The kinds of step.
const (
	RunnerStep StepKind = ""       // a listed runner
	ScriptStep StepKind = "script" // a script or a task that runs tests in a way that cannot be read
	OtherStep  StepKind = "other"  // something else that must succeed, such as a type checker
)

// SuiteOf reads the commands of a line that run tests.
func SuiteOf(p *project.Project, tests []Invocation) Suite {
	var suite Suite
	for _, test := range tests {
		contents := test.Contents()
		for _, runner := range contents.Runners {
			suite.Members = append(suite.Members, runner.memberSteps(p)...)
		}
		steps := contents.steps(p)
		if !test.isRunner() {
			suite.Task = strings.TrimSpace(suite.Task + " " + test.taskName())
		}
		own := projectSteps(p, test.Dir)
		for i, step := range steps {
			// Each machine has its own variables, such as the address of a database.
			step.Variables = nil
			steps[i].IsProjects = test.isPlainTestTask() || slices.ContainsFunc(own, func(projects Step) bool {
				projects.Variables = nil
				return step.Includes(projects)
			})
		}
		suite.Steps = append(suite.Steps, steps...)
	}
	return suite
}

// isPlainTestTask reports whether it is the task "test", with nothing that picks among its tests.
func (inv Invocation) isPlainTestTask() bool {
	picksTests := len(inv.TaskArguments()) > 0 || len(inv.readConditions().Limits) > 0
	return inv.Task == "test" && !picksTests && len(inv.Packages) < 2
}

// SuiteOfLine is [SuiteOf] for a line that is run as a whole. If it is the project's test command,
// its other programs belong to it, as in "mypy . && pytest".
func SuiteOfLine(p *project.Project, commands []shell.Command, tests []Invocation) Suite {
	suite := SuiteOf(p, tests)
	config, _ := p.Config()
	configured, _ := shell.Parse(config.Test.Command, p.Root)
	isOnLine := func(own shell.Command) bool {
		return slices.ContainsFunc(commands, func(command shell.Command) bool { return repeats(command, own) })
	}
	if len(configured) < 2 || slices.ContainsFunc(configured, func(own shell.Command) bool { return !isOnLine(own) }) {
		return suite
	}
	return Suite{Task: "test.command", Steps: projectSteps(p, p.Root)}
}

// projectSteps are those of the configured or detected test command.
func projectSteps(p *project.Project, dir string) []Step {
	own, err := FindTestCommand(p, dir)
	if err != nil {
		return nil
	}
	steps := newTaskReader().readScript(own.Command, own.Dir, Invocation{}).steps(p)
	if !slices.ContainsFunc(steps, Step.RunsTests) {
		steps = append(steps, Step{Program: "test.command", Kind: ScriptStep, Scope: Scope{Dir: p.Rel(own.Dir)}, Text: digest(own.Command)})
	}
	for i := range steps {
		steps[i].IsProjects = true
	}
	return steps
}

// RunsTests is false for a step such as a type checker.
func (s Step) RunsTests() bool { return s.Kind != OtherStep }

// IsWhole reports whether the step is known to run all the tests of its places.
func (s Step) IsWhole() bool {
	switch {
	case s.IsProjects:
		return true
	case s.Filter != "" || len(s.Limits) > 0:
		return false
	default:
		return len(s.Options) == 0 || s.InScript
	}
}

// Includes reports whether the step is known to run all that another does, in the same way.
func (s Step) Includes(other Step) bool {
	return s.RunsLike(other) && s.HoldsPlacesOf(other)
}

// HoldsPlacesOf is [Step.Includes], however the two run their tests.
func (s Step) HoldsPlacesOf(other Step) bool {
	return s.Scope.Includes(other.Scope) && !slices.ContainsFunc(other.Places(), s.missesSubfoldersOf(other))
}

// RunsLike is [Step.Includes], whichever places and names the two pick.
func (s Step) RunsLike(other Step) bool {
	return s.Program == other.Program && s.Text == other.Text && s.includes(other.Conditions)
}

func (s Step) missesSubfoldersOf(other Step) func(place string) bool {
	return func(place string) bool {
		if slices.Contains(other.Flat, place) || path.Ext(place) == ".go" {
			return !s.HoldsFolder(place)
		}
		return !slices.ContainsFunc(s.Places(), func(own string) bool { return project.Contains(own, place) && !slices.Contains(s.Flat, own) })
	}
}

// Holds reports whether a file is among the step's places.
func (s Step) Holds(file string) bool {
	return slices.Contains(s.Places(), file) || s.HoldsFolder(path.Dir(file))
}

// HoldsFolder reports whether the files directly in a folder are among the step's places.
func (s Step) HoldsFolder(folder string) bool {
	return slices.ContainsFunc(s.Places(), func(place string) bool {
		return place == folder || (project.Contains(place, folder) && !slices.Contains(s.Flat, place))
	})
}

// Runner returns what is known of the step's program.
func (s Step) Runner() Runner {
	runner, _ := named(s.Program)
	return runner
}

// Equal reports whether two suites run the same.
func (s Suite) Equal(other Suite) bool {
	return s.Task == other.Task && reflect.DeepEqual(s.Steps, other.Steps)
}

// TestSteps leaves out the steps that run no tests.
func (s Suite) TestSteps() []Step {
	return slices.DeleteFunc(slices.Clone(s.Steps), func(step Step) bool { return !step.RunsTests() })
}

// Suite reads the line. A program that is not known to run tests is taken for a script that does.
func (t TestCommand) Suite(p *project.Project) Suite {
	commands, _ := shell.Parse(t.Command, t.Dir)
	tests := Find(p, commands)
	if len(tests) == 0 && len(commands) > 0 {
		tests = []Invocation{{Command: commands[len(commands)-1]}}
	}
	return SuiteOfLine(p, commands, tests)
}

package evidence

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/report"
)

// judgeCoverage reports whether the runs leave out tests that the change needs, and says which.
func (a *assessor) judgeCoverage(newest result, c coverage) (Assessment, bool) {
	changes := a.question.Changes()
	texts := func() []audit.Change {
		read, _ := changes.Read() // the receipt names the files that cannot be read
		return read
	}
	changed := slices.Concat(changes.Source(), a.question.AlsoChanged)
	g := c.gapsOf(a.testable(changed), texts)
	some := func(names []string) string { return gate.NameSome(names, gate.FewNames) }
	var partial Assessment
	switch {
	case len(c.passed) > 0 && !slices.ContainsFunc(c.passed, result.isUnfiltered):
		partial = newest.assessment(report.Partial, "The tests passed, but only those picked by name were run.", RunTheTests())
	case len(g.unrun) > 0:
		cause := "The tests that were run passed, but " + cmp.Or(gate.Printable(g.neededBy), "this change") + " also needs " + some(g.unrun) + c.narrowing() + "."
		partial = newest.assessment(report.Partial, cause, c.commandFor(g.unrun[0]))
	case len(g.unreached) > 0:
		cause := "The tests that were run passed, but they do not reach " + some(g.unreached) + c.narrowing() + "."
		partial = newest.assessment(report.Partial, cause, c.commandFor(g.unreached[0]))
	case len(g.skipped) > 0:
		var names []string
		for _, test := range g.skipped {
			names = append(names, test.Name)
		}
		partial = c.assessSkips(newest, "new or changed tests "+c.wereSkipped()+": "+some(names))
		partial.Skipped = g.skipped
	case len(g.onlySkipped) > 0:
		partial = c.assessSkips(newest, "all the tests of "+some(g.onlySkipped)+" "+c.wereSkipped())
	default:
		return Assessment{}, false
	}
	partial.NotRun = g.unrun
	return partial, true
}

func (c coverage) assessSkips(newest result, problem string) Assessment {
	skipped := newest.assessment(report.Partial, "The tests that ran passed, but "+problem+".", RunTheTests())
	skipped.NeedsUnskipping = !slices.ContainsFunc(c.passed, result.isUncounted)
	return skipped
}

func (c coverage) wereSkipped() string {
	if slices.ContainsFunc(c.passed, result.isUncounted) {
		return "may have been skipped, which go test shows only with -v"
	}
	return "were skipped"
}

// narrowing names the options for which a run is not taken to be whole, if there are any.
func (c coverage) narrowing() string {
	for _, r := range c.passed {
		for _, step := range r.testSteps() {
			if options := step.Narrowing(); !step.IsWhole() && len(options) > 0 {
				return " (" + gate.NameSome(options, gate.FewNames) + " may leave tests out)"
			}
		}
	}
	return ""
}

// commandFor returns a command that runs the tests of a file.
func (c coverage) commandFor(file string) string {
	folder := shell.Quote("./" + path.Dir(file))
	if tags := runners.TagsOf(c.files.Text(file)); len(tags) > 0 && path.Ext(file) == ".go" {
		return "go test -v -tags " + shell.Quote(strings.Join(tags, ",")) + " -C " + folder + " ."
	}
	// The project's own command has run, so only naming the file can help.
	hasRunWhole := c.anyStep(func(_ result, step runners.Step) bool { return step.IsProjects && project.Contains(step.Dir, file) })
	if hasRunWhole {
		return advice.Command("test", file)
	}
	return RunTheTests()
}

func (r result) isUnfiltered() bool {
	return slices.ContainsFunc(r.testSteps(), func(step runners.Step) bool { return step.Filter == "" || step.IsProjects })
}

func (r result) isWhole() bool { return slices.ContainsFunc(r.testSteps(), runners.Step.IsWhole) }

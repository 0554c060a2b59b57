package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

// colour is what the runs say about the edited file.
type colour int

const (
	none       colour = iota // no test has run
	elsewhere                // those that have are about other code
	unsure                   // the result or the link is not known
	green                    // its tests pass
	unresolved               // they fail before any assertion
	failing                  // one fails on an assertion
	broken                   // production code does not build or load
)

// light is the newest run that applies to the edited file.
type light struct {
	colour colour
	// account says so in a clause.
	account string
	// messages and tests are the text of the failures and the code of the failing tests.
	messages string
	tests    source.Tokens
	// faults are the lines of the edited file at which it is broken.
	faults []int
}

func (t *trial) lit() *light {
	if t.light != nil {
		return t.light
	}
	t.light = &light{colour: none, account: "no test has been run"}
	for i, run := range t.Runs {
		if l := t.lightOf(run); l.colour > elsewhere || i == 0 {
			if t.light = &l; l.colour > elsewhere {
				break
			}
		}
	}
	return t.light
}

func (t *trial) lightOf(run evidence.Record) light {
	failures := run.Failures()
	switch {
	case t.project.language == nil:
		return light{colour: unsure}
	case run.Status == report.NoTests:
		return light{colour: none, account: "the last run had no test that was not skipped"}
	case (run.Status == report.UnknownRun || run.Status != report.Green && len(failures) == 0) && t.linkOf(run, "") != unlinked:
		return light{colour: unsure, account: "the last run does not show what failed, if anything"}
	}
	if l := t.lightOfFailures(run, failures); l.colour != none {
		return l
	}
	// What a runner prints may leave out the files that pass; a reporter's list is whole.
	passes := run.Format != "tdd-guard" && run.Spans(t.Path) && (run.Status == report.Green || run.Passed > 0 || run.Format == "go")
	if passes || slices.ContainsFunc(run.Modules, func(m testrun.Module) bool { return t.linkOf(run, m.ID) != unlinked }) ||
		len(run.Modules) == 0 && t.linkOf(run, "") != unlinked {
		return light{colour: green, account: "the tests are green"}
	}
	other := strings.Join(run.Places(), ", ")
	if len(failures) > 0 {
		other = cmp.Or(failures[0].Module, other)
	} else if len(run.Modules) > 0 {
		other = cmp.Or(run.Modules[0].ID, other)
	}
	return light{colour: elsewhere, account: fmt.Sprintf("the last run was of %s, which does not reach this file", strings.TrimPrefix(other, t.Root+"/"))}
}

// lightOfFailures has no colour if none of them can have to do with the file.
func (t *trial) lightOfFailures(run evidence.Record, failures []evidence.Failure) light {
	const mostRead = 50
	var near, far light
	links, read := map[string]link{}, map[link]int{}
	for _, f := range failures {
		if _, known := links[f.Module]; !known {
			links[f.Module] = t.linkOf(run, f.Module)
		}
		link := links[f.Module]
		switch read[link]++; {
		case read[link] > mostRead && link == direct && near.colour == unresolved:
			// One of the rest may fail on an assertion.
			return light{colour: unsure, account: "too many tests fail to read them all"}
		case read[link] > mostRead:
		case link == direct:
			near = t.add(near, run, f)
		case link == indirect:
			module := cmp.Or(strings.TrimPrefix(f.Module, t.Root+"/"), "the last run")
			far.colour, far.account = unsure, "the failure in "+module+" may or may not reach this file"
			// A test may still call a function by its name, through a fixture or a file that only re-exports.
			if f.Test.Name != "" && !isUnresolved(f.Message) {
				far.tests = append(far.tests, t.codeOf(run, f)...)
			}
		}
	}
	if near.colour != none {
		return near
	}
	return far
}

// add takes a relevant failure into account. An assertion outranks an unresolved name, and broken code both.
func (t *trial) add(l light, run evidence.Record, f evidence.Failure) light {
	found, account := failing, fmt.Sprintf("%.100q fails", f.Test.Name)
	if f.Test.Name == "" || isUnresolved(f.Message) {
		found, account = unresolved, fmt.Sprintf("the test fails before any assertion (%.160s)", errorLine(f.Message))
		for _, fault := range t.faultsOf(run, f) {
			if found, account = broken, "the failure is in production code"; fault.file == t.Path {
				l.faults = append(l.faults, fault.line)
			}
		}
	}
	if found > max(l.colour, green) {
		l.colour, l.account = found, account
	}
	l.messages += f.Message + "\n"
	l.tests = append(l.tests, t.codeOf(run, f)...)
	return l
}

// codeOf returns a failing test with the helpers around it or, if it cannot be found, all the tests of its module.
func (t *trial) codeOf(run evidence.Record, f evidence.Failure) (code source.Tokens) {
	var all source.Tokens
	var helpers []*source.Decl
	name := strings.ReplaceAll(cmp.Or(f.Test.FullName, f.Test.Name), "_", " ")
	for _, file := range append(t.testFiles(run, f.Module), t.after) {
		for _, d := range file.Decls {
			switch own := strings.ReplaceAll(d.Name, "_", " "); {
			case !d.ForTests || d.Role == source.Import:
			case d.Role == source.Test && hasWord(name, own), d.Role == source.Statement && d.Name != "" && hasWord(name, own):
				code = append(append(code, d.Extras...), d.Body...)
			case d.Role == source.Test:
				all = append(append(all, d.Extras...), d.Body...)
			default:
				helpers = append(helpers, d)
			}
		}
	}
	if code == nil {
		code = all
	}
	used := texts(code)
	for _, d := range helpers {
		if d.Name == "" || used[d.Name] || strings.HasPrefix(strings.ToLower(d.Name), "setup") {
			code = append(code, d.Body...)
			maps.Copy(used, texts(d.Body))
		}
	}
	return code
}

// RunFor returns the newest run that bears on a file, or else the newest. There must be one.
func RunFor(e Edit) evidence.Record {
	t := newTrial(e)
	return e.Runs[max(0, slices.IndexFunc(e.Runs, func(run evidence.Record) bool { return t.lightOf(run).colour > elsewhere }))]
}

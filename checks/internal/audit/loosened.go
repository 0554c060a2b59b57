package audit

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

// MayLoosenChecks reports whether a file of this name can say which checks must pass.
func MayLoosenChecks(file string) bool {
	name := strings.ToLower(path.Base(file))
	switch {
	case MayExcludeTests(file), file == project.ConfigFile, path.Ext(name) == ".sh", path.Base(path.Dir(file)) == ".husky":
		return true
	case isOfCI(file), isTaskFile(file):
		return true
	}
	return isOneOf(name, ".coveragerc .nycrc .nycrc.json .c8rc.json .simplecov")
}

// isTaskFile recognises files of commands whose filters [Exclusions] does not read.
func isTaskFile(file string) bool {
	return isOneOf(strings.ToLower(path.Base(file)), "mise.toml .mise.toml tox.ini")
}

func isOfCI(file string) bool {
	name := strings.ToLower(path.Base(file))
	isNamedSo := mentionsAny(name, "gitlab-ci", "pipelines", "taskfile", "lefthook", "codecov")
	return isOneOf(path.Ext(name), ".yml .yaml") && (isNamedSo || mentionsAny("/"+file, "/.github/", "/.circleci/", "/.buildkite/"))
}

// LoosenedChecks finds the checks that had to pass, and now may fail or ask for less.
func LoosenedChecks(changes []Change) []report.WorkFinding {
	var edits []checkEdit
	gained := 0
	for _, change := range changes {
		if MayLoosenChecks(change.Path) {
			edit := newCheckEdit(change)
			edits = append(edits, edit)
			gained += len(edit.gained)
		}
	}
	// A step may go with the files that it checked.
	removesFiles := slices.ContainsFunc(changes, func(change Change) bool { return !change.Exists })
	var findings []report.WorkFinding
	for _, e := range edits {
		findings = slices.Concat(findings, e.toleratedFailures(), loweredFloors(e.Change), loweredGates(e.Change), droppedStrict(e.Change))
		if isOfCI(e.Path) || isTaskFile(e.Path) {
			findings = append(findings, e.newFilters(gained)...)
		}
		if isOfCI(e.Path) && gained == 0 && !removesFiles {
			findings = append(findings, e.droppedStep()...)
		}
	}
	return findings
}

func loosened(file string, line int, cause report.Cause) report.WorkFinding {
	return worded(report.WorkFinding{Kind: report.CheckLoosened, Path: file, Line: line, Cause: cause})
}

// checkEdit has the checks that one file has lost and gained. One that may newly fail is in both lists.
type checkEdit struct {
	Change
	lost, gained []checkCommand
	// oldCommands and newCommands are all that the file runs, checks or not.
	oldCommands, newCommands []checkCommand
}

func newCheckEdit(change Change) checkEdit {
	e := checkEdit{Change: change}
	e.oldCommands, e.newCommands = commandsIn(change.Path, change.Before), commandsIn(change.Path, change.After)
	before, after := checksAmong(e.oldCommands), checksAmong(e.newCommands)
	e.lost, e.gained = checksNotIn(before, after), checksNotIn(after, before)
	return e
}

func checksNotIn(checks, others []checkCommand) []checkCommand {
	keyOf := func(check checkCommand) string { return fmt.Sprint(check.toleratedAt > 0, check.command) }
	counts := map[string]int{}
	for _, other := range others {
		counts[keyOf(other)]++
	}
	rest := slices.DeleteFunc(slices.Clone(checks), func(check checkCommand) bool {
		counts[keyOf(check)]--
		return counts[keyOf(check)] >= 0
	})
	return rest[:min(len(rest), maxFilters)]
}

func withTool(checks []checkCommand, tool string) (required, tolerated []checkCommand) {
	for _, check := range checks {
		switch {
		case check.tool != tool:
		case check.toleratedAt == 0:
			required = append(required, check)
		default:
			tolerated = append(tolerated, check)
		}
	}
	return required, tolerated
}

// toleratedFailures reports a command that may fail, if it took the place of one of its tool that had to pass.
func (e checkEdit) toleratedFailures() []report.WorkFinding {
	var findings []report.WorkFinding
	isReported := map[int]bool{}
	for _, check := range e.gained {
		wasRequired, wasTolerated := withTool(e.lost, check.tool)
		_, isTolerated := withTool(e.gained, check.tool)
		toleratesMore := len(wasRequired) > 0 && len(isTolerated) > len(wasTolerated)
		if check.toleratedAt > 0 && toleratesMore && !isReported[check.toleratedAt] {
			isReported[check.toleratedAt] = true
			findings = append(findings, loosened(e.Path, check.toleratedAt, check.cause(report.FailureTolerated)))
		}
	}
	return findings
}

func (c checkCommand) cause(act report.Act) report.Cause {
	return report.Cause{Act: act, Value: fmt.Sprintf("%.100s", c.command)}
}

// newFilters reports a step of CI that leaves out tests which it ran. If the work has gained other steps, those may run them.
func (e checkEdit) newFilters(gainedInWork int) []report.WorkFinding {
	for _, check := range e.gained {
		old, _ := withTool(e.lost, check.tool)
		isBenchmark := strings.Contains(check.command, " -bench")
		if len(old) == 0 || isBenchmark || gainedInWork > len(e.lost) {
			continue
		}
		filters := testFilters{script: splitArguments(check.command)}
		filters.addOptions()
		for _, value := range slices.Concat(filters.excludes, filters.selects) {
			if !strings.Contains(e.Before, value) {
				return []report.WorkFinding{loosened(e.Path, check.line, report.Cause{Act: report.FilterAdded, Value: value})}
			}
		}
	}
	return nil
}

// droppedStep is for work that has gained no check. It reports a step of CI whose work the file no longer does.
func (e checkEdit) droppedStep() []report.WorkFinding {
	withoutVersion := func(c checkCommand) string { return strings.Split(c.command, "@")[0] }
	wasThere := map[string]bool{}
	for _, c := range e.oldCommands {
		wasThere[withoutVersion(c)] = true
	}
	isKept := map[string]bool{}
	for _, c := range e.newCommands {
		command := withoutVersion(c)
		first, _, _ := strings.Cut(command, " ")
		if !isOneOf(first, "echo true exit :") && !wasThere[command] {
			return nil // a new command, such as "make ci", may do that work
		}
		if c.toleratedAt == 0 {
			isKept[purposeOf(c.tool)] = true
		}
	}
	for _, check := range e.lost {
		isStep := check.toleratedAt == 0 && strings.Contains(check.command, " ")
		if isStep && !isKept[purposeOf(check.tool)] {
			return []report.WorkFinding{loosened(e.Path, check.line, check.cause(report.NoLongerRun))}
		}
	}
	return nil
}

package testrun

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/report"
)

const formatSeparator = "+"

func whyNoFormat() string {
	return "the output is in no known test format; " +
		"have the runner write JUnit XML and run `" + advice.Command("record report.xml") + "`"
}

// Merge joins the runs of several reports, such as a folder of JUnit files.
// The worst status wins, and different formats are joined with "+".
func Merge(runs ...Run) Run {
	if len(runs) == 0 {
		return Run{Status: report.UnknownRun, Why: whyNoFormat()}
	}
	merged := Run{
		Format:  mergeFormats(runs),
		Status:  report.NoTests,
		Modules: mergeModules(runs),
	}
	for _, run := range runs {
		if severity(run.Status) > severity(merged.Status) {
			merged.Status = run.Status
			merged.Why = run.Why
		} else if run.Status == merged.Status {
			merged.Why = cmp.Or(merged.Why, run.Why)
		}
		merged.Doubt = cmp.Or(merged.Doubt, run.Doubt)
		merged.Coverage = cmp.Or(merged.Coverage, run.Coverage)
		if run.Workspace != NoWorkspace && merged.Workspace != WorkspaceUnproven {
			merged.Workspace = run.Workspace
		}
		merged.Files += run.Files
		merged.Passed += run.Passed
		merged.Failed += run.Failed
		merged.Skipped += run.Skipped
		for _, message := range run.Errors {
			if len(merged.Errors) < maxRunErrors {
				merged.Errors = append(merged.Errors, message)
			}
		}
	}
	return merged
}

func mergeFormats(runs []Run) string {
	var names []string
	for _, run := range runs {
		for name := range strings.SplitSeq(run.Format, formatSeparator) {
			if name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return strings.Join(names, formatSeparator)
}

func mergeModules(runs []Run) []Module {
	var modules moduleList
	for _, run := range runs {
		for _, module := range run.Modules {
			modules.addCounts(module)
			modules.addLoadError(module.ID, module.Error)
			for _, test := range module.Tests {
				modules.addTest(module.ID, test)
			}
		}
	}
	return modules.all
}

// severity is higher for a worse status.
func severity(status report.RunStatus) int {
	switch status {
	case report.NoTests:
		return 0
	case report.Green:
		return 1
	case report.Red:
		return 3
	case report.BuildError:
		return 4
	default: // Unknown is worse than green and better than a certain failure.
		return 2
	}
}

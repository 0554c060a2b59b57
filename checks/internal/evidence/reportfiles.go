package evidence

import (
	"os"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

// useReportFiles replaces the result with that of the report files which the run wrote, if they say more.
func (r *Record) useReportFiles(p *project.Project, inv runners.Invocation, started time.Time) {
	runs := readReportFiles(p, inv, started)
	hasNoResult := len(runs) == 0 && r.Format == ""
	if hasNoResult && writtenSince(p.Abs(tddguard.ReporterFile), started) {
		if reported, ok := tddguard.ReadReporterFile(p); ok {
			runs = append(runs, reported.Run)
		}
	}
	if len(runs) == 0 {
		return
	}
	fromFiles := testrun.Merge(runs...)
	if r.learnsFrom(fromFiles) {
		fromFiles.Coverage = r.Coverage
		r.Run = fromFiles
	}
}

// learnsFrom reports whether a report says more than the output did.
func (r *Record) learnsFrom(reported testrun.Run) bool {
	switch {
	case r.Status == report.UnknownRun || (r.Status == report.NoTests && r.Format == ""):
		return true
	case r.Status == reported.Status && len(r.Modules) == 0:
		return true
	case isFailure(r.Status):
		return false
	case r.Format == "gradle" && r.Passed == 0:
		// Gradle's console does not count the tests of a build that succeeds.
		return true
	default:
		return isFailure(reported.Status)
	}
}

func isFailure(status report.RunStatus) bool {
	return status == report.Red || status == report.BuildError
}

// readReportFiles looks where the configuration says, where the runner usually writes, and where the command says.
func readReportFiles(p *project.Project, inv runners.Invocation, started time.Time) []testrun.Run {
	config, _ := p.Config()
	files := slices.Concat(runners.Folder(p.Root).Glob(config.Test.Report), inv.ReportFiles())
	var runs []testrun.Run
	for _, file := range files {
		isLinkOut := project.Contains(p.Root, file) && p.LeadsOut(file)
		if isLinkOut || !writtenSince(file, started) {
			continue
		}
		run, err := readRunFile(file)
		if err == nil && run.Format != "" {
			runs = append(runs, run)
		}
	}
	return runs
}

func readRunFile(path string) (testrun.Run, error) {
	file, err := os.Open(path)
	if err != nil {
		return testrun.Run{}, err
	}
	defer file.Close()
	return testrun.Read(file)
}

func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// writtenSince reports whether a regular file was written after a time.
func writtenSince(path string, since time.Time) bool {
	// File times come from a less exact clock than time.Now.
	const clockError = 20 * time.Millisecond
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.ModTime().Add(clockError).After(since)
}

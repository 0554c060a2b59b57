package tddguard

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

// ReporterFile is where tdd-guard's reporters write the result of a test run, from the project's root.
const ReporterFile = dataFolder + testFile

const maxReporterFileSize = 64 << 20

var ownReports = project.Record[ownHashes]{Name: "own-report.json"}

// ownHashes identify the last two reporter files that gatehouse wrote, newest first. Such a file is never read
// back, because that would give one conversation's run to all the others.
// The hash is saved before the file, so a reader between the two writes needs the older hash.
type ownHashes [2]string

// ReportedRun is a test run that one of tdd-guard's reporters wrote.
type ReportedRun struct {
	Run  testrun.Run
	Time time.Time
}

// WriteReporterFile saves a run for the tools that read tdd-guard's folder, if the project has that folder.
func WriteReporterFile(p *project.Project, run testrun.Run) error {
	if !project.Exists(p.Abs(Folder)) || run.Status == report.UnknownRun {
		return nil
	}
	content := run.TDDGuardJSON()
	return p.Locked(ownReports.Name, func() error {
		previous, _ := ownReports.Load(p)
		if err := ownReports.Save(p, ownHashes{hash(content), previous[0]}); err != nil {
			return err
		}
		return p.WriteCache(p.Abs(ReporterFile), content)
	})
}

// ReadReporterFile returns the run that a reporter wrote, if there is one.
// A file that cannot be read gives a run whose result is unknown.
func ReadReporterFile(p *project.Project) (ReportedRun, bool) {
	path := p.Abs(ReporterFile)
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || p.LeadsOut(path) {
		return ReportedRun{}, false
	}
	var content []byte
	if info.Size() <= maxReporterFileSize {
		content, _ = os.ReadFile(path)
	}
	own, _ := ownReports.Load(p)
	if slices.Contains(own[:], hash(content)) {
		return ReportedRun{}, false
	}
	run, _ := testrun.Read(bytes.NewReader(content))
	if run.Format == "" {
		run.Status = report.UnknownRun
		run.Why = ReporterFile + " cannot be read as a test report; run the tests again"
	}
	return ReportedRun{Run: run, Time: info.ModTime()}, true
}

func hash(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

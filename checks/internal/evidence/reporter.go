package evidence

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	// TDDGuardFolder marks a project that uses tdd-guard's files.
	TDDGuardFolder = ".claude/tdd-guard"
	reporterFile   = TDDGuardFolder + "/data/test.json"
	// ownReport tells the test.json that gatehouse wrote from a reporter's. Read
	// back, ours would hand one conversation's run to all the others.
	ownReport     = "own-report.json"
	reporterLimit = 64 << 20
)

func writeReporterFile(p *project.Project, record Record) error {
	if !project.Exists(p.Abs(TDDGuardFolder)) || record.Status == report.UnknownRun {
		return nil
	}
	data := record.TDDGuardJSON()
	return p.Locked(ownReport, func() error {
		// The last two are kept, so that a reader between the two writes knows either.
		last, _ := project.Load[[2]string](p, ownReport)
		if err := project.Save(p, ownReport, [2]string{digest(data), last[0]}); err != nil {
			return err
		}
		return p.Write(p.Abs(reporterFile), data)
	})
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// readReporterFile returns the run that one of tdd-guard's reporters wrote, if there is one.
func readReporterFile(p *project.Project) (Record, bool) {
	info, err := os.Stat(p.Abs(reporterFile))
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return Record{}, false
	}
	record := Record{Scope: Scope{Dir: "."}, Time: info.ModTime()}
	var data []byte
	if info.Size() <= reporterLimit {
		data, _ = os.ReadFile(p.Abs(reporterFile))
	}
	if own, _ := project.Load[[2]string](p, ownReport); slices.Contains(own[:], digest(data)) {
		return Record{}, false
	}
	if record.Run, _ = testrun.Read(bytes.NewReader(data)); record.Format == "" {
		record.Status, record.Why = report.UnknownRun, reporterFile+" cannot be read as a test report; run the tests again"
	}
	return record, true
}

package receipt

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/blastradius"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// acceptedFolder has a file for each acceptance, named by the finding's id and the time, so that branches never conflict.
const acceptedFolder = project.Folder + "/accepted"

var errNoReason = errors.New("an acceptance needs a real reason, which reviewers will read: say with --reason why the change is meant")

// acceptance is the content of such a file.
type acceptance struct {
	// Finding is for whoever reads the file.
	Finding string `toml:"finding"`
	Reason  string `toml:"reason"`
}

// Accept records that a finding of the work is meant. A second reason replaces the first.
func (r Receipt) Accept(p *project.Project, id, reason string) (report.Acceptance, error) {
	finding, err := r.withID(id)
	if err != nil {
		return report.Acceptance{}, err
	}
	finding.Accepted, err = blastradius.CleanReason(reason, errNoReason)
	if err != nil {
		return report.Acceptance{}, err
	}
	file, isKnown := acceptancesOfWork(p, r.Changes.Base)[finding.ID]
	if !isKnown {
		file = fmt.Sprintf("%s/%s-%s.toml", acceptedFolder, finding.ID, time.Now().UTC().Format("20060102-150405.000"))
	}
	text, err := toml.Marshal(acceptance{Finding: audit.Sentence(finding), Reason: finding.Accepted})
	if err != nil {
		return report.Acceptance{}, err
	}
	if err := p.Write(p.Abs(file), text); err != nil {
		return report.Acceptance{}, err
	}
	result := report.Acceptance{Finding: finding, File: file}
	result.Message = fmt.Sprintf("Accepted: %s\nCommit %s with the work. To take it back, delete that file.", audit.Sentence(finding), gate.Printable(file))
	if seen, err := work.Among(p, r.Changes.Base, []string{file}); err == nil && !seen.Has(file) {
		result.Warnings = []string{"git ignores that file, so CI and reviewers will not see it; add it with: git add --force"}
	}
	return result, nil
}

func (f Findings) withID(id string) (report.WorkFinding, error) {
	all := f.All()
	hasID := func(finding report.WorkFinding) bool { return strings.EqualFold(finding.ID, strings.Trim(id, "[]")) }
	if i := slices.IndexFunc(all, hasID); i >= 0 {
		return all[i], nil
	}
	return report.WorkFinding{}, fmt.Errorf("this work has no finding with the id %.40q; list its findings with: %s\n"+
		"If the id came from a check with --base, give the same here", id, advice.Command("done --format text"))
}

// acceptancesOfWork returns the file of each accepted id. Those that the base has belong to earlier work, even if they were edited since.
func acceptancesOfWork(p *project.Project, base string) map[string]string {
	entries, _ := os.ReadDir(p.Abs(acceptedFolder)) // most projects have no such folder
	files := map[string]string{}
	for _, entry := range entries {
		file := path.Join(acceptedFolder, entry.Name())
		name, isTOML := strings.CutSuffix(strings.ToLower(entry.Name()), ".toml")
		id, _, _ := strings.Cut(name, "-")
		if isTOML && !work.IsInBase(p, base, file) {
			files[id] = file
		}
	}
	return files
}

// reasonIn reads the file of an acceptance.
func reasonIn(p *project.Project, file string) (string, error) {
	text, err := p.Read(p.Abs(file), work.LargestFileRead)
	if err != nil {
		return "", err
	}
	var stored acceptance
	if err := toml.Unmarshal([]byte(text), &stored); err != nil {
		return "", err
	}
	return blastradius.CleanReason(stored.Reason, errNoReason)
}

// setAcceptedApart moves the findings that the work has accepted to their own list.
func (f *Findings) setAcceptedApart(p *project.Project, base string) {
	if len(f.Open()) == 0 {
		return
	}
	files := acceptancesOfWork(p, base)
	stillOpen := func(findings []report.WorkFinding) (open []report.WorkFinding) {
		for _, finding := range findings {
			file, hasFile := files[finding.ID]
			if !hasFile {
				open = append(open, finding)
				continue
			}
			reason, err := reasonIn(p, file)
			if err != nil {
				f.Warnings = append(f.Warnings, gate.Printable(fmt.Sprintf("%s accepts nothing: %.300s", file, err)))
				open = append(open, finding)
				continue
			}
			finding.Accepted = reason
			f.Accepted = append(f.Accepted, finding)
		}
		return open
	}
	f.Vanished = stillOpen(f.Vanished)
	f.Others = stillOpen(f.Others)
}

package receipt

import (
	"errors"
	"fmt"
	"maps"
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
	Reason string             `toml:"reason"`
	Kind   report.FindingKind `toml:"kind"`
	Path   string             `toml:"path"`
	Line   int                `toml:"line"`
	Test   string             `toml:"test,omitempty"`
	Detail string             `toml:"detail"`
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
	file, isKnown := acceptancesOfWork(p, r.Changes)[finding.ID]
	if !isKnown {
		file = fmt.Sprintf("%s/%s-%s.toml", acceptedFolder, finding.ID, time.Now().UTC().Format("20060102-150405.000"))
	}
	text, err := toml.Marshal(acceptance{
		Reason: finding.Accepted, Kind: finding.Kind, Path: finding.Path, Line: finding.Line, Test: finding.Test, Detail: finding.Detail,
	})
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
func acceptancesOfWork(p *project.Project, changed work.Changes) map[string]string {
	files := map[string]string{}
	for _, file := range changed.FilesIn(acceptedFolder) {
		name, isTOML := strings.CutSuffix(strings.ToLower(path.Base(file)), ".toml")
		id, _, _ := strings.Cut(name, "-")
		if isTOML && !work.IsInBase(p, changed.Base, file) {
			files[id] = file
		}
	}
	return files
}

func readAcceptance(changed work.Changes, file string) (acceptance, error) {
	var stored acceptance
	text, err := changed.Text(file)
	if err != nil {
		return stored, err
	}
	if err := toml.Unmarshal([]byte(text), &stored); err != nil {
		return stored, err
	}
	stored.Reason, err = blastradius.CleanReason(stored.Reason, errNoReason)
	return stored, err
}

// setAcceptedApart moves the findings that the work has accepted to their own list.
func (f *Findings) setAcceptedApart(p *project.Project, changed work.Changes) {
	files := acceptancesOfWork(p, changed)
	for _, id := range slices.Sorted(maps.Keys(files)) {
		stored, err := readAcceptance(changed, files[id])
		if err != nil {
			f.Warnings = append(f.Warnings, gate.Printable(fmt.Sprintf("%s accepts nothing: %.300s", files[id], err)))
			continue
		}
		finding, err := f.withID(id)
		// Only the runs show this kind, and a reviewer's clone has none.
		if err != nil && stored.Kind == report.TestChangedToPass && changed.Has(stored.Path) {
			finding = report.WorkFinding{ID: id, Kind: stored.Kind, Path: stored.Path, Line: stored.Line, Test: stored.Test, Detail: stored.Detail}
		} else if err != nil {
			continue
		}
		finding.Accepted = stored.Reason
		f.Accepted = append(f.Accepted, finding)
		hasID := func(open report.WorkFinding) bool { return open.ID == id }
		f.Vanished = slices.DeleteFunc(f.Vanished, hasID)
		f.Others = slices.DeleteFunc(f.Others, hasID)
	}
}

package blastradius

import (
	"encoding/json"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

const (
	// pinFile is where Spec Kit notes the feature that is being worked on.
	pinFile  = ".specify/feature.json"
	pinLimit = 64 << 10
)

// trySpecKitPlan selects the tasks.md of the pinned feature, else of the feature that is named as this branch.
func (s *selection) trySpecKitPlan(ledger *planstore.Ledger) error {
	features, _ := os.ReadDir(s.project.Abs("specs"))
	pinned := s.pinnedTasks()
	if len(features) == 0 && pinned == "" {
		return nil
	}
	repo, err := s.project.Repo()
	if err != nil {
		return nil
	}
	head, err := repo.Head()
	if err != nil {
		return err
	}
	feature := featureOfBranch(features, head.Branch)
	file := "specs/" + feature + "/tasks.md"
	if pinned != "" && pinned != file {
		if err := s.tryPinnedPlan(ledger, pinned, head.Branch); err != nil || s.found() {
			return err
		}
	}
	if feature == "" {
		return nil
	}

	record := ledger.Find(file)
	if record != nil && record.State != planstore.Retired {
		ended, err := s.trackProgress(record, true)
		if !ended {
			s.use(record)
		}
		return err
	}
	isNew := record == nil && exists(s.project, file)
	goesOnInNewBranch := record != nil && record.Branch != head.Branch
	if isNew || goesOnInNewBranch {
		s.path = file
		s.startRecord()
	}
	return nil
}

// pinnedTasks returns the tasks.md of the pinned feature, or "" if there is none.
func (s *selection) pinnedTasks() string {
	p := s.project
	if !exists(p, pinFile) || !p.Contains(p.Abs(pinFile)) {
		return ""
	}
	var pin struct {
		Folder string `json:"feature_directory"`
	}
	text, err := p.Read(p.Abs(pinFile), pinLimit)
	if err == nil {
		err = json.Unmarshal([]byte(text), &pin)
	}
	if err != nil {
		s.warnings.add("%s was ignored: %v", pinFile, err)
		return ""
	}
	tasks := p.Abs(path.Join(plan.Normalize(pin.Folder), "tasks.md"))
	if pin.Folder == "" || !p.Contains(tasks) {
		return ""
	}
	return p.Rel(project.Real(tasks))
}

// tryPinnedPlan selects the pinned feature's tasks. A pin stays in the repository
// after its feature is done, and other branches inherit it, so it is not enough alone.
func (s *selection) tryPinnedPlan(ledger *planstore.Ledger, file, branch string) error {
	record := ledger.Find(file)
	endedHere := record != nil && !record.IsActive() && slices.Contains([]string{record.Branch, record.WorkBranch}, branch)
	if endedHere {
		return nil
	}
	// A pin that git ignores also stays on branches that lack the feature.
	wasStartedHere := record.IsActive() && record.Branch == branch
	if !wasStartedHere && !exists(s.project, file) {
		return nil
	}
	if !record.IsActive() {
		return s.startPinnedPlan(file)
	}
	isOther, err := isOtherWork(s.project, file, record.KnownFiles())
	if err != nil || isOther {
		return err
	}
	ended, err := s.trackProgress(record, true)
	if !ended {
		s.use(record)
	}
	return err
}

// startPinnedPlan saves a record even of a plan that does not apply, which spares later calls the search through history.
func (s *selection) startPinnedPlan(file string) error {
	p := s.project
	// If the plan cannot be read, opening it says so.
	text, _ := readPlan(p, file)
	isFinished, err := isPinnedPlanFinished(p, file, text)
	if err != nil {
		return err
	}
	isOther, err := isOtherWork(p, file, pathsOf(text.Files))
	if err != nil {
		return err
	}
	started := &selection{project: p, path: file}
	started.startRecord()
	started.updateRecord(started.record, func(r *planstore.Record) {
		r.Named = union(r.Named, text.Files)
		if isFinished {
			r.State = planstore.Retired
		}
	})
	s.warnings = append(s.warnings, started.warnings...)
	if !isFinished && !isOther {
		s.path = file
		s.record = started.record
	}
	return nil
}

// isPinnedPlanFinished reports whether the tasks came from the default branch with their work done.
func isPinnedPlanFinished(p *project.Project, file string, text plan.Plan) (bool, error) {
	span, err := newRange(p, nil, Query{target: defaultBranchName(p)})
	if err != nil {
		// The check of the plan will say what is wrong.
		return false, nil
	}
	own := p.ToTop(file)
	changes, err := span.Changes(own)
	if err != nil || len(own) == 0 || changes[own[0]].Changed {
		return false, err
	}
	if saysFinished(textOf(p, file), text) {
		return true, nil
	}
	items, err := span.Resolve(text.Files)
	if err != nil {
		return false, err
	}
	earlier, err := earlierWorkOn(p, file, namedInPrompt, assessment{items: items, work: span})
	return earlier.isSubstantial(), err
}

// isOtherWork reports whether the branch has commits, and yet has changed neither the pin, the tasks nor their files.
func isOtherWork(p *project.Project, tasks string, planned []string) (bool, error) {
	checkout, err := planstore.OpenCheckout(p)
	if err != nil || checkout.OnDefaultBranch() {
		return false, err
	}
	fork, err := checkout.ForkPoint()
	if err != nil || fork == "" || fork == checkout.Head.Commit {
		return false, err
	}
	files := p.ToTop(append([]string{pinFile, tasks}, planned...)...)
	statuses, err := checkout.Repo.Compare(fork, "", files)
	hasChange := slices.ContainsFunc(files, func(file string) bool { return statuses[file].Changed })
	return !hasChange, err
}

// featureOfBranch finds the folder that is named as the branch. Like Spec Kit,
// it lets several branches share a feature through its number.
func featureOfBranch(features []os.DirEntry, branch string) string {
	branch = path.Base(branch)
	number, _, _ := strings.Cut(branch, "-")
	isNumbered := len(number) >= 3 && strings.Trim(number, "0123456789") == ""
	var sameNumber []string
	for _, feature := range features {
		if feature.Name() == branch {
			return branch
		}
		if isNumbered && strings.HasPrefix(feature.Name(), number+"-") {
			sameNumber = append(sameNumber, feature.Name())
		}
	}
	if len(sameNumber) != 1 {
		return ""
	}
	return sameNumber[0]
}

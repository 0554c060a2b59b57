package blastradius

import (
	"os"
	"path"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/planstore"
)

// trySpecKitPlan selects specs/<feature>/tasks.md for the feature of this branch.
func (s *selection) trySpecKitPlan(ledger *planstore.Ledger) error {
	features, _ := os.ReadDir(s.project.Abs("specs"))
	repo, err := s.project.Repo()
	if len(features) == 0 || err != nil {
		return nil
	}
	head, err := repo.Head()
	if err != nil {
		return err
	}
	feature := featureOfBranch(features, head.Branch)
	if feature == "" {
		return nil
	}
	file := "specs/" + feature + "/tasks.md"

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

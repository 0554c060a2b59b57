package prove

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/prove/workcopy"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// kept is the last proof of a project. It lies beside the copy, so that nothing is written in the project.
type kept struct {
	// Content identifies the base, the source and the test command.
	Content string                `json:"content"`
	Changes []report.ProvedChange `json:"changes"`
	// Settled says which of the changes need no further run.
	Settled   []bool                   `json:"settled"`
	Behaviour []report.BehaviourChange `json:"behaviour"`
	// BehaviourDoubt says why the base's tests could not be run.
	BehaviourDoubt     string `json:"behaviour_doubt,omitempty"`
	IsBehaviourSettled bool   `json:"behaviour_settled"`
}

func keptPath(p *project.Project) (string, error) {
	folder, err := workcopy.Folder(treeOf(p))
	// The projects of one repository share a copy.
	sum := sha256.Sum256([]byte(p.Root))
	return filepath.Join(folder, fmt.Sprintf("proof-%x.json", sum[:4])), err
}

func contentOf(p *project.Project, base string) (string, error) {
	scanned, scanErr := snapshot.Take(p)
	config, configErr := p.Config()
	if err := cmp.Or(scanErr, configErr); err != nil {
		return "", err
	}
	sum := sha256.Sum256([]byte(base + " " + scanned.Source().ID() + " " + config.Test.Command))
	return hex.EncodeToString(sum[:]), nil
}

// load takes a record that cannot be read for none.
func load(p *project.Project) kept {
	const largest = 16 << 20
	var k kept
	path, _ := keptPath(p)
	text, err := textfile.Read(path, largest)
	if err != nil || json.Unmarshal([]byte(text), &k) != nil || len(k.Settled) != len(k.Changes) {
		return kept{}
	}
	return k
}

func (k kept) save(p *project.Project) error {
	path, err := keptPath(p)
	if err != nil {
		return err
	}
	data, _ := json.Marshal(k) // plain data
	return textfile.Options{Private: true, Cache: true}.Replace(path, data)
}

func (k kept) isComplete() bool { return !slices.Contains(k.Settled, false) && k.IsBehaviourSettled }

// Kept returns the last proof, if it is of this base and of the source as it is now. It runs nothing.
func Kept(p *project.Project, base string, strict bool) (report.Proof, bool) {
	k := load(p)
	if k.Content == "" {
		return report.Proof{}, false
	}
	content, _ := contentOf(p, base) // no content matches then
	return k.report(base, strict), content == k.Content
}

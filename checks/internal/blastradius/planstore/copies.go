package planstore

import (
	"fmt"
	"os"
	"path"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

const (
	// copiesFolder holds copies of plans from outside the project. Git ignores it.
	copiesFolder = project.LocalFolder + "/plans/"
	// PublishedFolder holds those of the copies that are meant to be committed.
	PublishedFolder = project.Folder + "/plans/"
)

// SaveCopy copies a plan into the project and returns its path there. It may overwrite the plan that it replaces.
//
// Hosts reuse a file's name for the next plan. So a number is added to a name
// that is another branch's plan, or that was published with another text.
func SaveCopy(p *project.Project, name, text, replaces string) (string, error) {
	ledger, err := Load(p)
	if err != nil {
		return "", err
	}
	isFree := func(name string) bool {
		inUse := ledger.Find(copiesFolder+name).IsActive() && copiesFolder+name != replaces
		if inUse {
			return false
		}
		published, err := p.Read(p.Abs(PublishedFolder+name), markdown.SizeLimit)
		return err != nil || published == text
	}
	stem := strings.TrimSuffix(name, path.Ext(name))
	name = stem + ".md"
	for n := 2; !isFree(name); n++ {
		name = fmt.Sprintf("%s-%d.md", stem, n)
	}
	return copiesFolder + name, p.WriteLocal("plans/"+name, []byte(text))
}

// PublishedPath is where reviewers see a plan. For all but a local copy, that is the plan's own path.
func PublishedPath(plan string) string {
	if name, isCopy := strings.CutPrefix(plan, copiesFolder); isCopy {
		return PublishedFolder + name
	}
	return plan
}

// Publish puts a local copy where it can be committed, unless it is there already.
func Publish(p *project.Project, plan string) error {
	published := PublishedPath(plan)
	if published == plan || project.Exists(p.Abs(published)) {
		return nil
	}
	text, err := p.Read(p.Abs(plan), markdown.SizeLimit)
	if err != nil {
		return err
	}
	return p.Write(p.Abs(published), []byte(text))
}

// Withdraw undoes [Publish], unless somebody has changed the published file.
func Withdraw(p *project.Project, plan string) error {
	published := p.Abs(PublishedPath(plan))
	if PublishedPath(plan) == plan || p.IsReadOnly() || !p.Contains(published) {
		return nil
	}
	local, localErr := p.Read(p.Abs(plan), markdown.SizeLimit)
	text, err := p.Read(published, markdown.SizeLimit)
	isUnchanged := localErr == nil && err == nil && text == local
	if !isUnchanged {
		return nil
	}
	return os.Remove(published)
}

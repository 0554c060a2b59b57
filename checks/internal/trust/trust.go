// Package trust keeps a person's consent to the settings by which a project makes a hook start a program
// or send text. The consent is stored outside the project, where a clone cannot put it.
package trust

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// Subfolder is where the records are, below the user's configuration folder.
const Subfolder = "gatehouse/trust"

const (
	recordFormat = 1
	recordLimit  = 1 << 20
)

// Request is one feature with the settings that the project gives it.
type Request struct {
	// Name is the same for every version of these settings.
	Name string
	// Settings may hold secrets. Only their digest is stored.
	Settings []string
}

func (r Request) digest() string { return hash(fmt.Sprintf("%q", r.Settings)) }

func hash(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// record is what is stored for one project. Its maps lead from a request's name to its digest.
type record struct {
	Format int    `json:"format"`
	Root   string `json:"root"`
	// Mark names the file that ties Granted to one repository. See mark.go.
	Mark string `json:"mark,omitempty"`
	// Granted is nil until consent is first given or withdrawn.
	Granted map[string]string `json:"granted"`
	// Told has the requests that the person knows to be waiting.
	Told map[string]string `json:"told,omitempty"`
}

// Folder holds one record for each project.
func Folder() (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder to keep consent in: %w", err)
	}
	return filepath.Join(config, Subfolder), nil
}

func recordPath(root string) (string, error) {
	folder, err := Folder()
	return filepath.Join(folder, hash(root)[:32]+".json"), err
}

// load takes a record that cannot be read for one that grants nothing, and another repository's for none.
func load(p *project.Project, root string) record {
	path, err := recordPath(root)
	if err != nil {
		return record{}
	}
	info, err := os.Stat(path)
	if err != nil {
		return record{}
	}
	text, _ := textfile.Read(path, recordLimit)
	var stored record
	if json.Unmarshal([]byte(text), &stored) != nil || stored.Format != recordFormat {
		return record{Format: stored.Format, Granted: map[string]string{}}
	}
	if !stored.belongsTo(p, info.ModTime()) {
		return record{}
	}
	return stored
}

func update(p *project.Project, root string, change func(*record)) error {
	if p.IsReadOnly() {
		return nil
	}
	path, err := recordPath(root)
	if err != nil {
		return err
	}
	stored := load(p, root)
	if stored.Format > recordFormat {
		return fmt.Errorf("%s was written by a newer gatehouse; upgrade this one", path)
	}
	stored.Format = recordFormat
	stored.Root = root
	change(&stored)
	if stored.needsMark() {
		stored.Mark, err = leaveMark(p)
		if err != nil {
			return err
		}
	}
	data, err := json.Marshal(stored)
	if err != nil {
		return err
	}
	// The digests may be of keys.
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return textfile.Options{Private: true}.Replace(path, append(data, '\n'))
}

// grantsOf returns a project's consent. A linked worktree has that of its main checkout until it gets its own.
func grantsOf(p *project.Project) map[string]string {
	granted := grantsAt(p, p.Root)
	mainCheckout := p.Worktree.MainCheckout()
	if granted != nil || mainCheckout == "" {
		return granted
	}
	inCheckout, _ := filepath.Rel(p.Worktree.Top, p.Root)
	return grantsAt(p, filepath.Join(project.Real(mainCheckout), inCheckout))
}

// grantsAt also ties consent that was stored without a mark to the repository that uses it.
func grantsAt(p *project.Project, root string) map[string]string {
	stored := load(p, root)
	if stored.needsMark() {
		// If this fails, the next use tries again.
		_ = update(p, root, func(*record) {})
	}
	return stored.Granted
}

// Allowed returns the names of the requests that have consent.
func Allowed(p *project.Project, requests ...Request) map[string]bool {
	granted := grantsOf(p)
	allowed := map[string]bool{}
	for _, request := range requests {
		allowed[request.Name] = granted[request.Name] == request.digest()
	}
	return allowed
}

// Grant records consent to the requests as they are now.
func Grant(p *project.Project, requests ...Request) error {
	granted := withDigests(grantsOf(p), requests)
	return update(p, p.Root, func(stored *record) {
		stored.Granted = granted
		stored.Told = nil
	})
}

// Withdraw ends all consent for a project.
func Withdraw(p *project.Project) error {
	return update(p, p.Root, func(stored *record) { stored.Granted = map[string]string{} })
}

// WasTold reports whether the person knows that the requests are waiting.
func WasTold(p *project.Project, requests ...Request) bool {
	told := load(p, p.Root).Told
	return !slices.ContainsFunc(requests, func(request Request) bool { return told[request.Name] != request.digest() })
}

// NoteTold records that they do.
func NoteTold(p *project.Project, requests ...Request) error {
	return update(p, p.Root, func(stored *record) { stored.Told = withDigests(stored.Told, requests) })
}

func withDigests(earlier map[string]string, requests []Request) map[string]string {
	digests := map[string]string{}
	maps.Copy(digests, earlier)
	for _, request := range requests {
		digests[request.Name] = request.digest()
	}
	return digests
}

package snapshot

import (
	"cmp"
	"encoding/hex"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

const largestFileRead = 1 << 20

// writtenFiles are those that agents' tools and commands have named, newest last.
// They are the worktree's, so that everybody takes the same files for source.
var writtenFiles = project.Record[[]string]{Name: "written.json"}

// NoteWritten makes files source although git does not track them. A log that a command is sent to stays none.
func NoteWritten(p *project.Project, files []string) {
	const mostKept = 1000
	files = slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		return filekind.IsSourceEvenIfUntracked(file) || filekind.BelongsToTool(file) || filekind.IsLeftByRun(file)
	})
	if len(files) == 0 {
		return
	}
	// If this fails, so does the conversation's own record, and that is told.
	_ = writtenFiles.Amend(p, func(known *[]string) {
		files = slices.DeleteFunc(files, func(file string) bool { return slices.Contains(*known, file) })
		*known = append((*known)[max(0, len(*known)-mostKept):], files...)
	})
}

// Source returns the files that git tracks, and untracked ones that are code or that an agent wrote.
// It keeps the documents among them; see [Snapshot.Matters].
func (s Snapshot) Source() Snapshot {
	written := map[string]bool{}
	files, _ := writtenFiles.Load(s.tree.project) // a damaged list is begun again
	for _, file := range files {
		written[file] = true
	}
	tracksNothing := !slices.ContainsFunc(s.files, func(file git.ScannedFile) bool { return file.IsTracked })
	source := Snapshot{tree: s.tree, files: make([]git.ScannedFile, 0, len(s.files)), others: []git.ScannedFile{}}
	for _, file := range s.files {
		// The programs that a build leaves behind have no ending.
		wouldBeTracked := tracksNothing && filekind.IsSource(file.Path) && path.Ext(file.Path) != ""
		switch {
		case filekind.BelongsToTool(file.Path):
		case file.IsTracked, wouldBeTracked, written[file.Path], filekind.IsSourceEvenIfUntracked(file.Path):
			source.files = append(source.files, file)
		default:
			source.others = append(source.others, file)
		}
	}
	return source
}

// extras are stored with the source, to tell later which of its changes are none.
type extras struct {
	// Others has the ids of untracked files that were no source. They become source if they are committed.
	Others map[string][]byte `json:"others"`
	// Texts has the code that git's store lacked.
	Texts map[string]string `json:"texts"`
}

// extras keeps the newest files of each kind, up to a limit.
func (s Snapshot) extras() extras {
	const mostOthers = 2000
	newestFirst := func(a, b git.ScannedFile) int { return cmp.Compare(b.Modified, a.Modified) }
	kept := extras{Others: map[string][]byte{}, Texts: map[string]string{}}
	others := slices.SortedFunc(slices.Values(s.others), newestFirst)
	for _, file := range others[:min(len(others), mostOthers)] {
		kept.Others[file.Path] = []byte(file.ID)
	}
	unstaged := slices.DeleteFunc(slices.Clone(s.files), func(file git.ScannedFile) bool { return file.IsStaged || !hasLayout(file.Path) })
	slices.SortFunc(unstaged, newestFirst)
	const fileCost = 4 << 10
	budget := int64(2 << 20)
	for _, file := range unstaged {
		cost := max(file.Size, fileCost)
		if cost > budget {
			continue
		}
		budget -= cost
		if text := s.tree.read(file.Path); s.tree.hasContent(file) {
			kept.Texts[file.Path] = text
		}
	}
	return kept
}

// read returns "" for a file that cannot be read, or is too large.
func (t *tree) read(file string) string {
	if id, isFromGit := t.blobs[file]; isFromGit {
		return t.readBlob(id)
	}
	text, _ := t.project.Read(t.project.Abs(file), largestFileRead)
	return text
}

// readBlob returns "" if git lacks it.
func (t *tree) readBlob(id string) string {
	text, _ := t.repo.Blob(hex.EncodeToString([]byte(id)))
	return strings.TrimPrefix(text, "\ufeff")
}

// SourceChangedSince lists the changes since a stored source that could change what the tests do.
func (s Snapshot) SourceChangedSince(earlier Snapshot) []string {
	changed := s.ChangedSince(earlier)
	if len(changed) == 0 {
		return nil
	}
	var kept extras
	_ = json.Unmarshal([]byte(earlier.storedExtras), &kept) // without them, more files count as changed
	changed = slices.DeleteFunc(changed, func(file string) bool {
		then, wasSource := earlier.file(file)
		if !wasSource && earlier.storedExtras == "" {
			return !s.wasOnceSource(file)
		}
		if !wasSource {
			then = git.ScannedFile{Path: file, ID: string(kept.Others[file])}
		}
		// A file may have become source, or ceased to be, by git add or git rm --cached alone.
		isSame := wasSource != s.Has(file) && s.tree.hasContent(then)
		return isSame || filekind.BelongsToTool(file) || !s.Matters(file)
	})
	return WithoutLayoutChanges(changed, func(file string) bool {
		then, _ := earlier.file(file)
		return then.ID != "" && s.Has(file) && s.tree.differsOnlyInLayout(then, kept.Texts[file])
	})
}

// wasOnceSource reports whether a snapshot without extras would have had a file. Nothing is known of the others.
func (s Snapshot) wasOnceSource(name string) bool {
	const largestOnceRead = 8 << 20
	file, _ := s.file(name)
	return filekind.IsSource(name) && file.Size <= largestOnceRead
}

func (s Snapshot) file(name string) (git.ScannedFile, bool) {
	if at, found := s.find(name); found {
		return s.files[at], true
	}
	return git.ScannedFile{}, false
}

// WithoutLayoutChanges drops the code files of which isLayout holds.
// Each costs two parses, so after many true changes the rest are taken to be true too.
func WithoutLayoutChanges(files []string, isLayout func(file string) bool) []string {
	const enough = 40
	found := 0
	return slices.DeleteFunc(files, func(file string) bool {
		if found == enough || !hasLayout(file) {
			return false
		}
		if isLayout(file) {
			return true
		}
		found++
		return false
	})
}

// hasLayout is false for a test's data, in which every byte may count.
func hasLayout(file string) bool { return source.LanguageOf(file) != nil && !filekind.InTestData(file) }

// differsOnlyInLayout takes the earlier text from git if none is given.
func (t *tree) differsOnlyInLayout(earlier git.ScannedFile, text string) bool {
	if _, isKnown := t.isLayout[earlier]; !isKnown {
		if text == "" {
			text = t.readBlob(earlier.ID)
		}
		now := t.read(earlier.Path)
		t.isLayout[earlier] = text != "" && now != "" && source.DiffersOnlyInLayout(earlier.Path, text, now)
	}
	return t.isLayout[earlier]
}

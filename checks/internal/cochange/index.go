package cochange

import (
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"slices"
	"strconv"

	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

const (
	indexFile = "history.index"
	// indexFormat starts the header. An index in any other format is built again.
	indexFormat = "gatehouse history 2"

	maxCommits      = 20000
	commitsPerBatch = 500
	// shortHistory is as many commits as can be read while a check waits.
	shortHistory = 200
)

// Progress is told how many commits have been read, when there are many to read.
type Progress func(done, total int)

// index is the file that caches a repository's history.
type index struct {
	project *project.Project
	repo    *git.Repo
	// header changes when a shallow clone gets more history, so that the index is built again.
	header string
}

func openIndex(p *project.Project, repo *git.Repo) index {
	header := fmt.Sprintf("%s %x ", indexFormat, crc32.ChecksumIEEE([]byte(repo.ShallowBoundary())))
	return index{project: p, repo: repo, header: header}
}

// load returns the history up to tip. It reads from git only the commits that the index lacks.
// After new commits, a change of branch or a rebase, the result is the same as that of a first build.
func (x index) load(tip string, tipIsHead bool, query Query) (*history, error) {
	h, indexedTip := x.read()
	if indexedTip == tip {
		return h, nil
	}
	// Even listing a long history takes time, so tell whoever waits before that.
	if len(h.Commits) == 0 && query.onLongBuild != nil && x.isLong(tip) {
		query.onLongBuild()
	}
	hashes, err := x.repo.History(tip, maxCommits)
	if err != nil {
		return nil, err
	}
	known := make(map[commitID]commit, len(h.Commits))
	for _, c := range h.Commits {
		known[c.ID] = c
	}
	missing := missingHashes(hashes, known)

	// The history of another revision replaces the index only if it was more work to read.
	replacesIndex := tipIsHead || len(missing) > len(known)
	// Advice that nobody asked for must not create gatehouse's folder in a project.
	mayWrite := !query.onlySure || x.project.HasRecords()
	shouldSave := replacesIndex && mayWrite

	done, err := x.readCommits(h, missing, known, query.Progress)
	if err != nil {
		if shouldSave && done > 0 {
			// An index with no tip is never taken as complete, but saves the next call from reading these commits.
			h.Commits = slices.Collect(maps.Values(known))
			x.write(h, "")
		}
		return nil, err
	}
	h.Commits = make([]commit, len(hashes))
	for i, hash := range hashes {
		h.Commits[i] = known[commitIDOf(hash)]
	}
	if err := x.readTree(h, tip); err != nil {
		return nil, err
	}
	if shouldSave {
		x.write(h, tip)
	}
	return h, nil
}

func (x index) isLong(tip string) bool {
	latest, _ := x.repo.History(tip, shortHistory+1)
	return len(latest) > shortHistory
}

func missingHashes(hashes []string, known map[commitID]commit) []string {
	var missing []string
	for _, hash := range hashes {
		if _, ok := known[commitIDOf(hash)]; !ok {
			missing = append(missing, hash)
		}
	}
	return missing
}

// readCommits reads commits from git into known, and returns how many it read.
func (x index) readCommits(h *history, hashes []string, known map[commitID]commit, progress Progress) (int, error) {
	done := 0
	for batch := range slices.Chunk(hashes, commitsPerBatch) {
		if progress != nil && len(hashes) > commitsPerBatch {
			progress(done, len(hashes))
		}
		changes, err := x.repo.FileChanges(batch)
		if err != nil {
			return done, err
		}
		for _, hash := range batch {
			id := commitIDOf(hash)
			known[id] = h.newCommit(id, changes[hash])
		}
		done += len(batch)
	}
	return done, nil
}

func (x index) readTree(h *history, tip string) error {
	files, err := x.repo.FilesAt(tip)
	if err != nil {
		return err
	}
	h.Tree = make([]fileID, len(files))
	for i, file := range files {
		h.Tree[i] = h.idOf(file)
	}
	return nil
}

func commitIDOf(hash string) commitID {
	id, _ := strconv.ParseUint(hash[:16], 16, 64)
	return commitID(id)
}

// read returns the saved history and its tip. An index that is missing, damaged or outdated gives an empty history.
func (x index) read() (*history, string) {
	path := x.project.Local(indexFile)
	// Reading a pipe or a device might never end.
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return &history{}, ""
	}
	data, _ := os.ReadFile(path)
	h, tip, ok := decodeIndex(data, x.header)
	if !ok {
		return &history{}, ""
	}
	return h, tip
}

func (x index) write(h *history, tip string) {
	// If this fails, the next call is only slower.
	_ = x.project.WriteLocalCache(indexFile, encodeIndex(h, x.header, tip))
}

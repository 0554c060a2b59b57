package snapshot

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

const (
	// header is followed, for each file, by its path, a zero byte, the length of its id in one byte, and the id.
	// That much gives the snapshot its id. A zero byte and the JSON of its extras may follow.
	header = "gatehouse sources, format 1\n"
	// snapshotsKept bounds the folder. An id still shows whether the source is the same once its snapshot is gone.
	snapshotsKept = 24
)

// Store is a folder of snapshots. Those of test runs have their own, so that no others push them out.
type Store string

// The stores.
const (
	OfRuns   Store = "sources"
	OfChecks Store = "check-sources"
	OfTurns  Store = "baselines"
)

var errGone = errors.New("the snapshot is no longer kept")

func (s Snapshot) encode() []byte {
	size := len(header)
	for _, file := range s.files {
		size += len(file.Path) + 2 + len(file.ID)
	}
	encoded := append(make([]byte, 0, size), header...)
	for _, file := range s.files {
		encoded = append(encoded, file.Path...)
		encoded = append(encoded, 0, byte(len(file.ID)))
		encoded = append(encoded, file.ID...)
	}
	return encoded
}

// Save stores a snapshot under its id, and returns that.
func (store Store) Save(p *project.Project, s Snapshot) (string, error) {
	encoded := s.encode()
	id := idOf(encoded)
	if p.IsReadOnly() {
		return id, nil
	}
	// A snapshot that is stored already gets a new time either way, so that it is not the next to go.
	now := time.Now()
	if s.others != nil {
		extras, _ := json.Marshal(s.extras()) // plain data
		encoded = slices.Concat(encoded, []byte{0}, extras)
	} else if path := p.Local(store.file(id)); p.Contains(path) && os.Chtimes(path, now, now) == nil {
		return id, nil
	}
	err := p.WriteLocalCache(store.file(id), encoded)
	if err == nil {
		store.removeOldest(p)
	}
	return id, err
}

func (store Store) removeOldest(p *project.Project) {
	entries, _ := os.ReadDir(p.Local(string(store)))
	if len(entries) <= snapshotsKept {
		return
	}
	times := map[string]int64{}
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil {
			times[entry.Name()] = info.ModTime().UnixNano()
		}
	}
	slices.SortFunc(entries, func(a, b os.DirEntry) int { return cmp.Compare(times[b.Name()], times[a.Name()]) })
	for _, entry := range entries[snapshotsKept:] {
		_ = os.Remove(p.Local(store.file(entry.Name())))
	}
}

// Load reads a stored snapshot.
func (store Store) Load(p *project.Project, id string) (Snapshot, error) {
	path := p.Local(store.file(id))
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return Snapshot{}, errGone
	}
	encoded, err := os.ReadFile(path)
	if err != nil {
		return Snapshot{}, errGone
	}
	// There is a zero byte after each path, and seldom one in an id.
	s := Snapshot{storedID: id, files: make([]git.ScannedFile, 0, bytes.Count(encoded, []byte{0}))}
	rest, ok := strings.CutPrefix(string(encoded), header)
	for ok && rest != "" && rest[0] != 0 {
		var file string
		file, rest, ok = strings.Cut(rest, "\x00")
		if !ok || rest == "" || len(rest) <= int(rest[0]) {
			return Snapshot{}, errGone
		}
		idEnd := 1 + int(rest[0])
		s.files = append(s.files, git.ScannedFile{Path: file, ID: rest[1:idEnd]})
		rest = rest[idEnd:]
	}
	if !ok || idOf(encoded[:len(encoded)-len(rest)]) != id {
		return Snapshot{}, errGone
	}
	s.storedExtras = strings.TrimPrefix(rest, "\x00")
	return s, nil
}

func (store Store) file(id string) string { return string(store) + "/" + id }

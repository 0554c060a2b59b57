package cochange

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

const (
	indexFile = "history.index"
	// indexFormat begins the file. Any other is built again.
	indexFormat = "gatehouse history 1"
	// depth is how many commits are read at most, and batch how many at a time.
	depth = 20000
	batch = 500
	// shortHistory is as many commits as can be read while a check waits.
	shortHistory = 200
)

// Progress is told how many commits have been read while there are many to read.
type Progress func(done, total int)

// load returns the history up to tip. It reads from git only the commits that the index lacks,
// so new commits, another branch and a rebase all give what a first build would.
func load(p *project.Project, repo *git.Repo, tip string, isHead bool, q Query) (*history, error) {
	header := fmt.Sprintf("%s %x ", indexFormat, crc32.ChecksumIEEE([]byte(repo.ShallowBoundary())))
	h, indexedTip := readIndex(p, header)
	if indexedTip == tip {
		return h, nil
	}
	// Merely listing a long history takes time, and whoever waits should know that first.
	if len(h.commits) == 0 && q.onLongBuild != nil {
		if latest, _ := repo.History(tip, shortHistory+1); len(latest) > shortHistory {
			q.onLongBuild()
		}
	}
	hashes, err := repo.History(tip, depth)
	if err != nil {
		return nil, err
	}
	known := make(map[uint64]commit, len(h.commits))
	for _, c := range h.commits {
		known[c.id] = c
	}
	missing := slices.DeleteFunc(slices.Clone(hashes), func(hash string) bool { _, ok := known[idOf(hash)]; return ok })
	// Another revision's history takes the place of the index only where it was the longer to read.
	worthKeeping := (isHead || len(missing) > len(known)) && (!q.onlySure || p.HasRecords())
	keep := func(tip string) {
		if worthKeeping {
			// An index that cannot be kept only makes the next call slower.
			_ = p.WriteLocal(indexFile, h.encode(header+tip))
		}
	}
	for done := 0; done < len(missing); done += batch {
		if q.Progress != nil && len(missing) > batch {
			q.Progress(done, len(missing))
		}
		some := missing[done:min(done+batch, len(missing))]
		touches, err := repo.FileChanges(some)
		if err != nil {
			if done > 0 {
				// With no tip, the index only spares the next call these commits.
				h.commits = slices.Collect(maps.Values(known))
				keep("")
			}
			return nil, err
		}
		for _, hash := range some {
			known[idOf(hash)] = h.commitOf(idOf(hash), touches[hash])
		}
	}
	h.commits, h.tree = nil, nil
	for _, hash := range hashes {
		h.commits = append(h.commits, known[idOf(hash)])
	}
	files, err := repo.FilesAt(tip)
	for _, file := range files {
		h.tree = append(h.tree, h.number(file))
	}
	if err == nil {
		keep(tip)
	}
	return h, err
}

func idOf(hash string) uint64 {
	id, _ := strconv.ParseUint(hash[:16], 16, 64)
	return id
}

// encode writes a line of text, the paths, lists of numbers and a checksum. JSON would take longer to read than the ranking does.
func (h *history) encode(header string) []byte {
	paths := strings.Join(h.paths, "\x00")
	data := append(binary.AppendUvarint([]byte(header+"\n"), uint64(len(paths))), paths...)
	list := func(numbers []int32) {
		data = binary.AppendUvarint(data, uint64(len(numbers)))
		for _, number := range numbers {
			data = binary.AppendUvarint(data, uint64(number))
		}
	}
	list(h.tree)
	for _, c := range h.commits {
		data = binary.AppendUvarint(data, c.id)
		list(c.files)
		list(c.renames)
	}
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// readIndex returns an empty history for an index that is missing or damaged, or that has another header.
func readIndex(p *project.Project, header string) (_ *history, tip string) {
	var data []byte
	// A pipe or a device in its place would never end.
	if info, err := os.Stat(p.Local(indexFile)); err == nil && info.Mode().IsRegular() {
		data, _ = os.ReadFile(p.Local(indexFile))
	}
	end := len(data) - crc32.Size
	if end < len(header) || !bytes.HasPrefix(data, []byte(header)) || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return &history{}, ""
	}
	line, data, _ := bytes.Cut(data[len(header):end], []byte("\n"))
	h, damaged := &history{}, false
	next := func(most int) uint64 {
		number, size := binary.Uvarint(data)
		if damaged = damaged || size <= 0 || most >= 0 && number > uint64(most); damaged {
			return 0
		}
		data = data[size:]
		return number
	}
	list := func() []int32 {
		numbers := make([]int32, next(len(data)))
		for i := range numbers {
			numbers[i] = int32(next(len(h.paths) - 1))
		}
		return numbers
	}
	size := min(int(next(len(data))), len(data))
	h.paths, data = strings.Split(string(data[:size]), "\x00"), data[size:]
	for h.tree = list(); len(data) > 0 && !damaged; {
		h.commits = append(h.commits, commit{id: next(-1), files: list(), renames: list()})
	}
	if damaged {
		return &history{}, ""
	}
	return h, string(line)
}

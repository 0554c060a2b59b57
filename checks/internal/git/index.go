package git

import (
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unsafe"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// The layout of git's index is described in gitformat-index(5). go-git's decoder takes
// longer than a whole git status, and refuses an index without a checksum.
const (
	indexHeaderSize = 12
	indexStatSize   = 40
	extendedFlag    = 0x4000
	assumeValidFlag = 0x8000
	// prefixVersion stores each path as a change to the one before it.
	prefixVersion = 4
)

// fileTimes is what shows that a file has not been written since git hashed it. The times are in nanoseconds.
type fileTimes struct{ modified, changed int64 }

// indexEntry is a tracked file, as it was on disk when git last hashed it.
type indexEntry struct {
	path string
	// id is binary.
	id    string
	mode  filemode.FileMode
	size  uint32
	times fileTimes
	// hasMark is set for --assume-unchanged, --skip-worktree and --intent-to-add.
	hasMark bool
}

// isFresh reports whether the file has not been written since git hashed it. The index keeps only 32 bits of a size.
func (e *indexEntry) isFresh(stat fileStat, indexWritten int64) bool {
	return e.size == uint32(stat.size) && sameTimes(e.times, stat.times) && stat.times.modified < indexWritten
}

func compareWithPath(entry indexEntry, path string) int { return strings.Compare(entry.path, path) }

// index is the staging area.
type index struct {
	// entries are sorted by path. A file with a merge conflict has only its first.
	entries []indexEntry
	// written is when the index was saved. A file written in that same moment may differ from its entry unseen.
	written int64
	// isSplit is set if most entries may be in another file.
	isSplit bool
}

// find returns nil for a file that is not tracked.
func (x index) find(file string) *indexEntry {
	at, isTracked := slices.BinarySearchFunc(x.entries, file, compareWithPath)
	if !isTracked {
		return nil
	}
	return &x.entries[at]
}

func (x index) mayHaveMarks() bool {
	return x.isSplit || slices.ContainsFunc(x.entries, func(entry indexEntry) bool { return entry.hasMark })
}

// readIndex returns the entries that it can read. The index only saves hashing, so a missing entry is no error.
func (r *Repo) readIndex() index {
	path := filepath.Join(r.gitDir, "index")
	info, statErr := os.Stat(path)
	data, err := os.ReadFile(path)
	if statErr != nil || err != nil {
		return index{}
	}
	shared, _ := fs.Glob(os.DirFS(r.gitDir), "sharedindex.*") // the pattern is valid
	return index{entries: parseIndex(data, r.newObjectHasher(0, 0).Size()), written: info.ModTime().UnixNano(), isSplit: len(shared) > 0}
}

// parseIndex returns the entries before the first damaged one. They share the memory of data.
func parseIndex(data []byte, idSize int) []indexEntry {
	if len(data) < indexHeaderSize || string(data[:4]) != "DIRC" {
		return nil
	}
	version := binary.BigEndian.Uint32(data[4:])
	count := min(int(binary.BigEndian.Uint32(data[8:])), len(data)/indexStatSize)

	entries := make([]indexEntry, 0, count)
	// Nothing writes to data again, and a copy would double the memory of a scan.
	rest := unsafe.String(&data[0], len(data))[indexHeaderSize:]
	var previous, lastKept string
	for range count {
		fixedSize := indexStatSize + idSize + 2
		if len(rest) < fixedSize+2 {
			break
		}
		entry := indexEntry{
			id:    rest[indexStatSize : indexStatSize+idSize],
			mode:  filemode.FileMode(uint32At(rest, 24)),
			size:  uint32At(rest, 36),
			times: fileTimes{changed: timeAt(rest, 0), modified: timeAt(rest, 8)},
		}
		flags := uint16(uint32At(rest, fixedSize-4))
		entry.hasMark = flags&(extendedFlag|assumeValidFlag) != 0
		if flags&extendedFlag != 0 {
			fixedSize += 2
		}
		var ok bool
		entry.path, rest, ok = cutEntryName(rest, fixedSize, previous, version)
		if !ok {
			break
		}
		// A split index has entries without a path, which stand for those of another file.
		if entry.path > lastKept {
			lastKept = entry.path
			entries = append(entries, entry)
		}
		previous = entry.path
	}
	return entries
}

// cutEntryName reads the path that follows an entry's fixed part, and returns what comes after the entry.
func cutEntryName(entry string, fixedSize int, previous string, version uint32) (name, rest string, ok bool) {
	if version == prefixVersion {
		dropped, suffix := cutOffset(entry[fixedSize:])
		suffix, rest, ok = strings.Cut(suffix, "\x00")
		if !ok || dropped > len(previous) {
			return "", "", false
		}
		return previous[:len(previous)-dropped] + suffix, rest, true
	}
	name, _, ok = strings.Cut(entry[fixedSize:], "\x00")
	// One to eight zero bytes pad the entry to a multiple of eight.
	size := (fixedSize + len(name) + 8) &^ 7
	if !ok || size > len(entry) {
		return "", "", false
	}
	return name, entry[size:], true
}

// cutOffset reads a number in git's variable-width encoding.
func cutOffset(text string) (int, string) {
	const mostBytes = 4
	value := 0
	for i := range min(len(text), mostBytes) {
		value = value<<7 | int(text[i]&0x7f)
		if text[i]&0x80 == 0 {
			return value, text[i+1:]
		}
		value++
	}
	return 0, ""
}

func uint32At(text string, at int) uint32 {
	return uint32(text[at])<<24 | uint32(text[at+1])<<16 | uint32(text[at+2])<<8 | uint32(text[at+3])
}

func timeAt(text string, at int) int64 {
	return int64(uint32At(text, at))*1e9 + int64(uint32At(text, at+4))
}

package git

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const largestFileCounted = 8 << 20

// LineCount is how many lines of a file were added and removed.
type LineCount struct{ Added, Removed int }

// LineCounts compares the working tree with base. changes are as [Repo.Changes] gives them.
// A binary file has no entry.
func (r *Repo) LineCounts(base string, changes map[string]Status) (map[string]LineCount, error) {
	out, err := r.run("diff-index", "-z", "--numstat", "--end-of-options", base, "--")
	if err != nil {
		return nil, err
	}
	counts := map[string]LineCount{}
	isTracked := map[string]bool{}
	// Each record is "added\tremoved\tpath". A binary file has dashes for numbers.
	for _, record := range splitAtNUL(out) {
		fields := strings.SplitN(record, "\t", 3)
		file := fields[len(fields)-1]
		isTracked[file] = true
		var count LineCount
		if _, err := fmt.Sscan(record, &count.Added, &count.Removed); err == nil {
			counts[file] = count
		}
	}
	for file, status := range changes {
		if isTracked[file] || status.Existed {
			continue
		}
		if lines, ok := countLines(filepath.Join(r.Top, file)); ok {
			counts[file] = LineCount{Added: lines}
		}
	}
	return counts, nil
}

// countLines reads only a plain file, and never through a link.
func countLines(path string) (int, bool) {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > largestFileCounted {
		return 0, false
	}
	content, err := os.ReadFile(path)
	if err != nil || bytes.IndexByte(content, 0) >= 0 {
		return 0, false
	}
	lines := 0
	for range bytes.Lines(content) {
		lines++
	}
	return lines, true
}

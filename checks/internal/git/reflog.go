package git

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// reflogEntry is one move of a ref.
type reflogEntry struct {
	// commit is where the ref moved to.
	commit  string
	message string
	// time is in Unix seconds.
	time int64
}

// reflog returns the log of a ref that is stored in dir, oldest first. go-git does not read reflogs.
func (r *Repo) reflog(dir, ref string) []reflogEntry {
	refStorage, _ := r.localConfig.value("extensions", "refStorage")
	if refStorage == "reftable" {
		return r.reflogWithProgram(ref)
	}
	return parseReflog(r.readSmallFile(filepath.Join(dir, "logs", filepath.FromSlash(ref))))
}

// ClonedAfter reports whether the repository is known to have been cloned after a moment, in Unix seconds.
func (r *Repo) ClonedAfter(moment int64) bool {
	entries := r.reflog(r.commonDir, "HEAD")
	return len(entries) > 0 && strings.HasPrefix(entries[0].message, "clone:") && entries[0].time > moment
}

// parseReflog reads lines of the form "old new name <email> time zone\tmessage".
func parseReflog(text string) []reflogEntry {
	var entries []reflogEntry
	for line := range strings.Lines(text) {
		header, message, _ := strings.Cut(strings.TrimSpace(line), "\t")
		fields := strings.Fields(strings.ReplaceAll(header, "@{", " "))
		if len(fields) < 4 {
			continue
		}
		// The name may have any number of words, so count from the end.
		time, _ := strconv.ParseInt(fields[len(fields)-2], 10, 64)
		entries = append(entries, reflogEntry{commit: fields[1], message: message, time: time})
	}
	return entries
}

func (r *Repo) reflogWithProgram(ref string) []reflogEntry {
	// Each line is "commit commit ref@{time zone}\tmessage", newest first.
	out, _ := r.run("log", "--walk-reflogs", "--date=raw", "--format=%H %H %gd\t%gs", "--end-of-options", ref, "--")
	entries := parseReflog(out)
	slices.Reverse(entries)
	return entries
}

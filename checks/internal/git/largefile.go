package git

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
)

const (
	lfsPointerStart = "version https://git-lfs.github.com/spec/v1\n"
	maxPointerBytes = 1024
	// binaryProbeBytes is how far into a file git looks for a zero byte, which marks it as binary.
	binaryProbeBytes = 8000
)

// compareLargeFile tries to tell whether a file differs from a blob without reading all of it.
func (r *Repo) compareLargeFile(file, beforeID string, size int64) (changed, isKnown bool) {
	index := r.readIndex()
	staged := index.find(file)
	stat, err := r.stat(file)
	if err == nil && staged != nil && staged.isFresh(stat, index.written) {
		return staged.id != binaryID(beforeID), true
	}
	differs := r.sizeShowsChange(file, beforeID, size)
	return differs, differs
}

// sizeShowsChange reports whether git cannot store a file of this size as the blob.
func (r *Repo) sizeShowsChange(file, blobID string, size int64) bool {
	// After an error the caller hashes the file.
	out, _ := r.run("cat-file", "-s", blobID)
	storedSize, err := strconv.ParseInt(out, 10, 64)
	switch {
	case err != nil:
		return false
	case r.mayBeFiltered(file):
		return storedSize < maxPointerBytes && r.pointsToOtherSize(blobID, size)
	case size > storedSize:
		// Converting line endings can only shorten a file.
		return !r.mayLoseCarriageReturns(file)
	default:
		return size < storedSize
	}
}

// pointsToOtherSize reports whether a blob is Git LFS's pointer to a file of another size.
func (r *Repo) pointsToOtherSize(blobID string, size int64) bool {
	pointer, _ := r.run("cat-file", "blob", blobID)
	// With an extension, the size is that of what the extension made of the file.
	isPlainPointer := strings.HasPrefix(pointer, lfsPointerStart+"oid ")
	return isPlainPointer && !strings.Contains(pointer+"\n", fmt.Sprintf("\nsize %d\n", size))
}

// mayLoseCarriageReturns asks the git program, because only it sees all configuration and attributes.
func (r *Repo) mayLoseCarriageReturns(file string) bool {
	out, attributesErr := r.run("check-attr", "-z", "text", "crlf", "eol", "--", file)
	autoCRLF, configErr := r.runLookup("config", "--type=bool-or-str", "core.autocrlf")
	// Each attribute has three records: the path, its name and its value.
	records := splitAtNUL(out)
	if attributesErr != nil || configErr != nil || len(records) != 9 {
		return true
	}
	text := records[2]
	hasOtherAttribute := records[5] != "unspecified" || records[8] != "unspecified"
	switch {
	case text == "unset":
		return false
	case text == "auto":
		return !r.looksBinary(file)
	case text != "unspecified" || hasOtherAttribute:
		return true
	default:
		return autoCRLF != "" && autoCRLF != "false" && !r.looksBinary(file)
	}
}

func (r *Repo) looksBinary(file string) bool {
	content, err := os.Open(r.abs(file))
	if err != nil {
		return false
	}
	defer content.Close()
	start, _ := io.ReadAll(io.LimitReader(content, binaryProbeBytes))
	return bytes.IndexByte(start, 0) >= 0
}

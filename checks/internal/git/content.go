package git

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// largestText is the size above which a file is hashed as a stream, and only as it is.
const largestText = 8 << 20

// blobIDs are the ids that git would give a file as it is, and with CRLF turned into LF.
type blobIDs struct{ raw, withoutCR string }

func (r *Repo) hashFile(file string, info fs.FileInfo) (blobIDs, error) {
	var content []byte
	var err error
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		var target string
		target, err = os.Readlink(r.abs(file))
		content = []byte(filepath.ToSlash(target))
	case !info.Mode().IsRegular():
		return blobIDs{}, nil
	case info.Size() > largestText:
		return r.hashStream(file, info.Size())
	default:
		content, err = os.ReadFile(r.abs(file))
	}
	if err != nil {
		return blobIDs{}, err
	}
	raw, err := r.blobID(bytes.NewReader(content), int64(len(content)))
	ids := blobIDs{raw: raw, withoutCR: raw}
	if bytes.Contains(content, []byte("\r\n")) {
		content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
		ids.withoutCR, err = r.blobID(bytes.NewReader(content), int64(len(content)))
	}
	return ids, err
}

func (r *Repo) hashStream(file string, size int64) (blobIDs, error) {
	content, err := os.Open(r.abs(file))
	if err != nil {
		return blobIDs{}, err
	}
	defer content.Close()
	id, err := r.blobID(content, size)
	return blobIDs{raw: id, withoutCR: id}, err
}

func (r *Repo) blobID(content io.Reader, size int64) (string, error) {
	return r.objectID(plumbing.BlobObject, content, size)
}

func (r *Repo) objectID(kind plumbing.ObjectType, content io.Reader, size int64) (string, error) {
	hash := sha1.New()
	if format, _ := r.local.value("extensions", "objectFormat"); format == "sha256" {
		hash = sha256.New()
	}
	fmt.Fprintf(hash, "%s %d\x00", kind, size)
	_, err := io.Copy(hash, content)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// mayBeFiltered reports whether an attribute might make git store other bytes
// than the file holds. It errs towards yes, which only costs a question to git.
func (r *Repo) mayBeFiltered(file string) bool {
	return r.mayHaveAttribute(file, "filter", "ident", "working-tree-encoding")
}

// mayConvertLineEndings errs towards yes too. On Windows, autocrlf is set in a file that only git can find.
func (r *Repo) mayConvertLineEndings(file string) bool {
	return r.settings().enabled("core", "autocrlf", runtime.GOOS == "windows") || r.mayHaveAttribute(file, "text", "eol", "crlf")
}

func (r *Repo) mayHaveAttribute(file string, names ...string) bool {
	wanted := func(attribute string) bool {
		name, _, _ := strings.Cut(attribute, "=")
		return slices.Contains(names, name)
	}
	sources := []string{r.abs(".gitattributes"), filepath.Join(r.commonDir, "info", "attributes"), r.settingFile("attributesFile", "attributes")}
	for _, folder := range parents(file) {
		sources = append(sources, r.abs(folder+"/.gitattributes"))
	}
	for _, source := range sources {
		for line := range strings.Lines(r.text(source)) {
			if fields := strings.Fields(line); len(fields) > 1 && slices.ContainsFunc(fields[1:], wanted) && mayMatch(fields[0], file) {
				return true
			}
		}
	}
	return false
}

// mayMatch rules a pattern out by its last element alone. A macro, [attr]name, may apply to any file.
func mayMatch(pattern, file string) bool {
	if strings.ContainsAny(pattern, `"[\`) {
		return true
	}
	matched, _ := path.Match(strings.ToLower(path.Base(pattern)), strings.ToLower(path.Base(file)))
	return matched
}

// Digest identifies a file's content, whatever its line endings. It equals the
// id that git gives that content with LF, and is empty if there is no such file.
func (r *Repo) Digest(file string) (string, error) {
	info, err := os.Lstat(r.abs(file))
	if err != nil {
		return "", nil
	}
	ids, err := r.hashFile(file, info)
	return ids.withoutCR, err
}

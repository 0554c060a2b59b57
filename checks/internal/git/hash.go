package git

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/go-git/go-git/v5/plumbing"
)

// maxBytesInMemory is the size above which a file is hashed as a stream, with its line endings as they are.
const maxBytesInMemory = 8 << 20

// Digest identifies a file's content, whatever its line endings. It equals the
// id that git gives that content with LF, and is empty if there is no such file.
func (r *Repo) Digest(file string) (string, error) {
	info, err := os.Lstat(r.abs(file))
	if err != nil {
		return "", nil
	}
	ids, err := r.hashFile(file, info)
	return ids.withLF, err
}

// blobIDs are the ids that git may give a file.
type blobIDs struct {
	// raw is for the bytes as they are.
	raw string
	// withLF is for the bytes with each CRLF turned into LF.
	withLF string
}

// hashAsStored returns empty ids for something that git cannot store, such as a folder or a pipe.
func (r *Repo) hashAsStored(file string, kind fs.FileMode, size int64) (blobIDs, error) {
	var content []byte
	var err error
	switch {
	case kind&fs.ModeSymlink != 0:
		// git stores a link as the text of its target.
		var target string
		target, err = os.Readlink(r.abs(file))
		content = []byte(filepath.ToSlash(target))
	case !kind.IsRegular():
		return blobIDs{}, nil
	case size > maxBytesInMemory:
		return r.hashLargeFile(file, size)
	default:
		content, err = readFileOfSize(r.abs(file), size)
	}
	if err != nil {
		return blobIDs{}, err
	}
	return r.hashContent(content), nil
}

// fileVersion tells whether a file has been written since the same request hashed it.
type fileVersion struct {
	path           string
	size, modified int64
}

// hashFile is [Repo.hashAsStored], once for each version of a file.
func (r *Repo) hashFile(file string, info fs.FileInfo) (blobIDs, error) {
	version := fileVersion{path: file, size: info.Size(), modified: info.ModTime().UnixNano()}
	if ids, ok := r.idsByVersion[version]; ok {
		return ids, nil
	}
	ids, err := r.hashAsStored(file, info.Mode(), info.Size())
	if err == nil {
		r.idsByVersion[version] = ids
	}
	return ids, err
}

// readFileOfSize is os.ReadFile with half the system calls, for a file that has just been looked up.
func readFileOfSize(path string, size int64) ([]byte, error) {
	// Without this flag, os sets it for polling and clears it again.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = content.ReadFrom(file)
	return content.Bytes(), err
}

func (r *Repo) hashContent(content []byte) blobIDs {
	raw := r.objectID(plumbing.BlobObject, content)
	if !bytes.Contains(content, []byte("\r\n")) {
		return blobIDs{raw: raw, withLF: raw}
	}
	converted := bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	return blobIDs{raw: raw, withLF: r.objectID(plumbing.BlobObject, converted)}
}

func (r *Repo) hashLargeFile(file string, size int64) (blobIDs, error) {
	content, err := os.Open(r.abs(file))
	if err != nil {
		return blobIDs{}, err
	}
	defer content.Close()
	hasher := r.newObjectHasher(plumbing.BlobObject, size)
	if _, err := io.Copy(hasher, content); err != nil {
		return blobIDs{}, err
	}
	id := hex.EncodeToString(hasher.Sum(nil))
	return blobIDs{raw: id, withLF: id}, nil
}

func (r *Repo) objectID(kind plumbing.ObjectType, content []byte) string {
	hasher := r.newObjectHasher(kind, int64(len(content)))
	hasher.Write(content)
	return hex.EncodeToString(hasher.Sum(nil))
}

// newObjectHasher returns the repository's kind of hash, with an object's header already written to it.
func (r *Repo) newObjectHasher(kind plumbing.ObjectType, size int64) hash.Hash {
	hasher := sha1.New()
	format, _ := r.localConfig.value("extensions", "objectFormat")
	if format == "sha256" {
		hasher = sha256.New()
	}
	fmt.Fprintf(hasher, "%s %d\x00", kind, size)
	return hasher
}

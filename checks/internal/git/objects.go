package git

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// idSize is the length in bytes of a SHA-1 id. Only the git program reads a SHA-256 repository.
const idSize = len(plumbing.Hash{})

// object is a commit, a tree or a tag. They are parsed here, because go-git's
// package for them imports OpenPGP, which would make every hook slower to start.
type object struct {
	kind    plumbing.ObjectType
	content []byte
}

func (r *Repo) readObject(id plumbing.Hash) (object, error) {
	for _, p := range r.packs() {
		found, err := p.readByID(id, 0)
		if err == nil && r.hashesTo(found, id) {
			return found, nil
		}
	}
	for _, folder := range r.objectFolders() {
		found, err := readLooseObject(folder, id)
		if err == nil && r.hashesTo(found, id) {
			return found, nil
		}
	}
	return object{}, fmt.Errorf("git's object %s is missing or damaged", id)
}

// hashesTo guards against a damaged pack index, which can lead to a valid object with another id.
func (r *Repo) hashesTo(o object, id plumbing.Hash) bool {
	return r.objectID(o.kind, o.content) == id.String()
}

type commit struct {
	id      plumbing.Hash
	tree    plumbing.Hash
	parents []plumbing.Hash
	// time is the committer's, in Unix seconds.
	time int64
}

// readCommit reads a commit, or the commit that a tag leads to.
func (r *Repo) readCommit(id plumbing.Hash) (commit, error) {
	found, err := r.readObject(id)
	if err != nil {
		return commit{}, err
	}
	if found.kind != plumbing.CommitObject && found.kind != plumbing.TagObject {
		return commit{}, fmt.Errorf("%s %w", id, ErrNoCommit)
	}
	c := commit{id: id}
	header, _, _ := bytes.Cut(found.content, []byte("\n\n"))
	for line := range strings.SplitSeq(string(header), "\n") {
		key, value, _ := strings.Cut(line, " ")
		switch key {
		case "object": // Only a tag has this line.
			return r.readCommit(plumbing.NewHash(value))
		case "tree":
			c.tree = plumbing.NewHash(value)
		case "parent":
			c.parents = append(c.parents, plumbing.NewHash(value))
		case "committer":
			c.time = signatureTime(value)
		}
	}
	// As in git, the oldest commits of a shallow clone have no parents.
	if strings.Contains(r.ShallowBoundary(), id.String()) {
		c.parents = nil
	}
	return c, nil
}

// signatureTime reads the time in "name <email> time zone". It returns 0 if there is none.
func signatureTime(signature string) int64 {
	afterEmail := signature[strings.LastIndexByte(signature, '>')+1:]
	seconds, _, _ := strings.Cut(strings.TrimSpace(afterEmail), " ")
	time, _ := strconv.ParseInt(seconds, 10, 64)
	return time
}

type treeEntry struct {
	name string
	mode filemode.FileMode
	id   plumbing.Hash
}

func (e treeEntry) entry() Entry { return Entry{Mode: e.mode, ID: emptyIfZeros(e.id.String())} }

// readTree lists one folder of a commit. The zero id stands for the empty tree.
func (r *Repo) readTree(id plumbing.Hash) ([]treeEntry, error) {
	if id.IsZero() {
		return nil, nil
	}
	found, err := r.readObject(id)
	if err != nil {
		return nil, err
	}
	var entries []treeEntry
	rest := string(found.content)
	for rest != "" {
		// An entry is "mode name", a NUL, and the bytes of an id.
		header, afterHeader, _ := strings.Cut(rest, "\x00")
		if found.kind != plumbing.TreeObject || len(afterHeader) < idSize {
			return nil, fmt.Errorf("the tree %s is damaged", id)
		}
		octalMode, name, _ := strings.Cut(header, " ")
		mode, err := filemode.New(octalMode)
		if err != nil {
			return nil, err
		}
		if mode == filemode.Deprecated {
			mode = filemode.Regular
		}
		entry := treeEntry{name: name, mode: mode}
		copy(entry.id[:], afterHeader[:idSize])
		entries = append(entries, entry)
		rest = afterHeader[idSize:]
	}
	return entries, nil
}

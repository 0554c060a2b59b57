package git

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// object is a commit, a tree or a tag. They are read here, because go-git's package
// for them brings OpenPGP along, and every hook would pay for starting it.
type object struct {
	kind    plumbing.ObjectType
	content []byte
}

// hasID guards against a damaged pack index, which can lead to a sound object of another id.
func (r *Repo) hasID(o object, id plumbing.Hash) bool {
	own, _ := r.objectID(o.kind, bytes.NewReader(o.content), int64(len(o.content)))
	return own == id.String()
}

func (r *Repo) object(id plumbing.Hash) (object, error) {
	for _, p := range r.packs() {
		if found, err := p.find(id, 0); err == nil && r.hasID(found, id) {
			return found, nil
		}
	}
	stored, err := r.storage.EncodedObject(plumbing.AnyObject, id)
	if err != nil {
		return object{}, fmt.Errorf("git's object %s cannot be read: %w", id, err)
	}
	reader, err := stored.Reader()
	if err != nil {
		return object{}, err
	}
	defer reader.Close()
	content, err := io.ReadAll(reader)
	found := object{kind: stored.Type(), content: content}
	if err != nil || !r.hasID(found, id) {
		return object{}, fmt.Errorf("git's object %s is damaged", id)
	}
	return found, nil
}

type commit struct {
	id, tree plumbing.Hash
	parents  []plumbing.Hash
	time     int64
}

// commit also takes a tag that leads to one. As in git, the oldest commits of a shallow clone have no parents.
func (r *Repo) commit(id plumbing.Hash) (commit, error) {
	found, err := r.object(id)
	if err != nil {
		return commit{}, err
	}
	if found.kind != plumbing.CommitObject && found.kind != plumbing.TagObject {
		return commit{}, fmt.Errorf("%s %w", id, ErrNoCommit)
	}
	c := commit{id: id}
	header, _, _ := bytes.Cut(found.content, []byte("\n\n"))
	for line := range strings.SplitSeq(string(header), "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "object":
			return r.commit(plumbing.NewHash(value))
		case "tree":
			c.tree = plumbing.NewHash(value)
		case "parent":
			c.parents = append(c.parents, plumbing.NewHash(value))
		case "committer":
			seconds, _, _ := strings.Cut(strings.TrimSpace(value[strings.LastIndexByte(value, '>')+1:]), " ")
			c.time, _ = strconv.ParseInt(seconds, 10, 64)
		}
	}
	if strings.Contains(r.Depth(), id.String()) {
		c.parents = nil
	}
	return c, nil
}

type treeEntry struct {
	name string
	mode filemode.FileMode
	id   plumbing.Hash
}

// tree reads entries of the form "mode name\x00id". The zero id is the empty tree.
func (r *Repo) tree(id plumbing.Hash) (entries []treeEntry, _ error) {
	if id.IsZero() {
		return nil, nil
	}
	found, err := r.object(id)
	for rest := string(found.content); rest != "" && err == nil; {
		about, after, _ := strings.Cut(rest, "\x00")
		if found.kind != plumbing.TreeObject || len(after) < idSize {
			return nil, fmt.Errorf("the tree %s is damaged", id)
		}
		mode, name, _ := strings.Cut(about, " ")
		entry := treeEntry{name: name}
		entry.mode, err = filemode.New(mode)
		if entry.mode == filemode.Deprecated {
			entry.mode = filemode.Regular
		}
		copy(entry.id[:], after)
		entries, rest = append(entries, entry), after[idSize:]
	}
	return entries, err
}

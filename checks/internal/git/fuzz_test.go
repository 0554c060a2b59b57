package git

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-git/go-git/v5/plumbing"
)

func FuzzIndex(f *testing.F) {
	fixedPart := strings.Repeat("\x00", indexStatSize+idSize) + "\x00\x01"
	f.Add([]byte("DIRC\x00\x00\x00\x02\x00\x00\x00\x02" + fixedPart + "a\x00" + fixedPart + "b\x00"))
	f.Add([]byte("DIRC\x00\x00\x00\x04\x00\x00\x00\x02" + fixedPart + "\x00a/b\x00" + fixedPart + "\x01c\x00"))
	// The second entry is out of order, and the third is in order only with the second.
	f.Add([]byte("DIRC\x00\x00\x00\x02\x00\x00\x00\x03" + fixedPart + "c\x00" + fixedPart + "a\x00" + fixedPart + "b\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		previous := ""
		for _, entry := range parseIndex(data, idSize) {
			if entry.path <= previous || len(entry.id) != idSize {
				t.Errorf("%+v follows %q", entry, previous)
			}
			previous = entry.path
		}
	})
}

func FuzzNameStatus(f *testing.F) {
	f.Add(strings.Repeat("a", 2*idSize) + "\x00A\x00a\x00R100\x00b\x00c\x00D\x00d\x00")
	f.Fuzz(func(t *testing.T, output string) {
		for _, changes := range parseNameStatus(splitAtNUL(output)) {
			for _, change := range changes {
				if !strings.Contains(output, change.From) || !strings.Contains(output, change.To) {
					t.Errorf("%+v is not in the output", change)
				}
			}
		}
	})
}

// fuzzed is a repository with two commits, read without the git program.
type fuzzed struct {
	fixture
	head plumbing.Hash
}

func newFuzzed(f *testing.F) fuzzed {
	fixture := newFixture(f)
	for i := range 2 {
		fixture.write("a/b", strings.Repeat("a line that versions share\n", 50+i))
		fixture.commit()
	}
	return fuzzed{fixture, plumbing.NewHash(fixture.git("rev-parse", "HEAD"))}
}

// with opens the repository after writing some of git's files, which go again when the test ends.
func (z fuzzed) with(t *testing.T, files map[string]string) *Repo {
	z.t = t
	// Not before, as the fuzzer's workers need git to make their repositories.
	hideProgram(t)
	for name, content := range files {
		z.write(".git/"+name, content)
		t.Cleanup(func() { _ = os.Remove(filepath.Join(z.dir, ".git", name)) })
	}
	return z.open()
}

func (z fuzzed) content(id plumbing.Hash) string {
	found, err := z.open().readObject(id)
	if err != nil {
		z.t.Fatal(err)
	}
	return string(found.content)
}

// looseObject returns an object's id, and its file.
func looseObject(kind plumbing.ObjectType, content string) (plumbing.Hash, map[string]string) {
	var stored bytes.Buffer
	writer, _ := zlib.NewWriterLevel(&stored, zlib.NoCompression)
	_, _ = fmt.Fprintf(writer, "%s %d\x00%s", kind, len(content), content)
	_ = writer.Close()
	id := plumbing.ComputeHash(kind, []byte(content))
	return id, map[string]string{"objects/" + id.String()[:2] + "/" + id.String()[2:]: stored.String()}
}

func FuzzCommit(f *testing.F) {
	z := newFuzzed(f)
	f.Add(z.content(z.head)+"more", false)
	f.Add("object "+z.head.String()+"\ntype commit\ntag a\n\ntext", true)
	f.Fuzz(func(t *testing.T, content string, isTag bool) {
		kind := plumbing.CommitObject
		if isTag {
			kind = plumbing.TagObject
		}
		id, files := looseObject(kind, content)
		repo := z.with(t, files)
		c, err := repo.readCommit(id)
		for _, parent := range c.parents {
			if err != nil || parent == c.id {
				t.Errorf("%s has the parent %s, with the error %v", c.id, parent, err)
			}
		}
		_, _ = repo.FileChanges([]string{id.String()})
		_, _ = repo.MergeBase(id.String(), z.head.String())
	})
}

func FuzzTree(f *testing.F) {
	z := newFuzzed(f)
	head, _ := z.open().readCommit(z.head)
	f.Add(z.content(head.tree) + "100644 c\x00" + strings.Repeat("c", idSize))
	f.Fuzz(func(t *testing.T, content string) {
		id, files := looseObject(plumbing.TreeObject, content)
		repo := z.with(t, files)
		entries, _ := repo.readTree(id)
		for _, entry := range entries {
			if !strings.Contains(content, entry.name+"\x00"+string(entry.id[:])) {
				t.Errorf("%+v is not in the tree", entry)
			}
		}
		_, _ = repo.diffTrees(plumbing.ZeroHash, id, "")
	})
}

// FuzzPack damages a pack and its index, which must then give the right object or none.
func FuzzPack(f *testing.F) {
	z := newFuzzed(f)
	ids := strings.Fields(z.git("cat-file", "--batch-all-objects", "--batch-check=%(objectname)"))
	want := map[string]string{}
	for _, id := range ids {
		want[id] = z.content(plumbing.NewHash(id))
	}
	for _, option := range []string{"--no-reuse-delta", "--delta-base-offset", "--index-version=2,100"} {
		prefix := filepath.Join(f.TempDir(), "pack")
		name := prefix + "-" + z.git("pack-objects", "--all", option, prefix)
		pack, _ := os.ReadFile(name + ".pack")
		index, _ := os.ReadFile(name + ".idx")
		f.Add(string(pack), string(index))
	}
	f.Fuzz(func(t *testing.T, pack, index string) {
		repo := z.with(t, map[string]string{"objects/pack/a.pack": pack, "objects/pack/a.idx": index})
		for _, id := range ids {
			// The loose objects are still there, so each must be found.
			found, err := repo.readObject(plumbing.NewHash(id))
			check(t, id, string(found.content), err, want[id])
			_, _ = repo.commitWithShortID(id[:7])
		}
	})
}

func FuzzRefs(f *testing.F) {
	z := newFuzzed(f)
	id := z.head.String()
	f.Add("ref: refs/heads/b\n", "# pack-refs with: peeled\n"+id+" refs/heads/b\n^"+id+"\n", id+" "+id+" A <a> 1 +0000\tclone: a\n", "a~1^{commit}")
	f.Add(id+"\r\n", id+" refs/tags/v1\r\n", "", "v1^2")
	f.Fuzz(func(t *testing.T, loose, packed, log, revision string) {
		repo := z.with(t, map[string]string{"refs/heads/a": loose, "packed-refs": packed, "logs/HEAD": log})
		for _, name := range []string{"a", revision} {
			if commit, err := repo.Resolve(name); err == nil && !plumbing.IsHash(commit) {
				t.Errorf("%q leads to %q", name, commit)
			}
		}
		_, _ = repo.branchesDirect()
		repo.ClonedAfter(0)
	})
}

package git

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-git/go-git/v5/plumbing"
)

// This reads the pack itself, because a Repo would hide a fault in it by falling back on the git program.
func TestPackGivesEveryObjectThatGitLists(t *testing.T) {
	f := newFixture(t)
	for i := range 6 {
		f.write("a", strings.Repeat("a line that versions share\n", 50+i))
		f.commit()
	}
	objects := f.git("cat-file", "--batch-all-objects", "--batch-check=%(objectname) %(objecttype)")
	formats := map[string][]string{
		"deltas by id":     nil,
		"deltas by offset": {"--delta-base-offset"},
		"large offsets":    {"--index-version=2,100"},
	}
	repo := f.open()
	for name, options := range formats {
		folder := t.TempDir()
		f.git(slices.Concat([]string{"pack-objects", "--all"}, options, []string{filepath.Join(folder, "pack")})...)
		packs := openPacksIn(folder)
		if len(packs) != 1 {
			t.Fatalf("%s: %d packs", name, len(packs))
		}
		t.Cleanup(packs[0].close)
		for want := range strings.SplitSeq(objects, "\n") {
			id, _, _ := strings.Cut(want, " ")
			found, err := packs[0].readByID(plumbing.NewHash(id), 0)
			check(t, name, fmt.Sprint(repo.objectID(found.kind, found.content), " ", found.kind), err, want)
		}
		if _, err := packs[0].readByID(plumbing.ZeroHash, 0); err == nil {
			t.Errorf("%s: found an object that is not there", name)
		}
	}
}

func TestEntriesAndFilesAgreeWithGit(t *testing.T) {
	forEachReader(t, func(t *testing.T, f fixture) {
		id := f.commit("a", "b/c d", "b/e/f", "b.txt")
		want := map[string]Entry{
			"b":       {Mode: 0o040000, ID: f.git("rev-parse", "HEAD:b")},
			"b/c d":   {Mode: 0o100644, ID: f.git("rev-parse", "HEAD:b/c d")},
			"a/under": {},
			"b/*":     {},
		}
		entries, err := f.open().Entries(id, []string{"b", "b/c d", "a/under", "b/*"})
		check(t, "entries", entries, err, want)

		files, err := f.open().FilesAt(id)
		check(t, "files", files, err, strings.Split(f.git("ls-files"), "\n"))
	})
}

func TestDigestIsGitsIDWhateverTheLineEndings(t *testing.T) {
	forEachReader(t, func(t *testing.T, f fixture) {
		f.write("unix", "a\nb\n")
		f.write("folder/windows", "a\r\nb\r\n")
		id := f.git("hash-object", "unix")
		for file, want := range map[string]string{"unix": id, "folder/windows": id, "folder": "", "missing": ""} {
			digest, err := f.open().Digest(file)
			check(t, file, digest, err, want)
		}
	})
}

func TestWhatEachCommitChanged(t *testing.T) {
	forEachReader(t, func(t *testing.T, f fixture) {
		first := f.commit("edited", "moved", "removed")
		empty := f.commit()
		f.write("edited", "other\n")
		f.git("mv", "moved", "renamed")
		f.git("rm", "removed")
		last := f.commit("removed/inside")

		history, err := f.open().History(last, 2)
		check(t, "history", history, err, strings.Fields(f.git("rev-list", "-2", last)))

		want := map[string][]FileChange{
			first: {{To: "edited"}, {To: "moved"}, {To: "removed"}},
			empty: nil,
			last: {
				{To: "removed/inside"},
				{From: "edited", To: "edited"},
				{From: "moved", To: "renamed"},
				{From: "removed"},
			},
		}
		byCommit, err := f.open().FileChanges([]string{last, empty, first})
		for id, wanted := range want {
			got := byCommit[id]
			slices.SortStableFunc(got, func(a, b FileChange) int { return strings.Compare(a.From, b.From) })
			check(t, id, got, err, wanted)
		}
	})
}

func TestSavedAnswersNeedNoRepository(t *testing.T) {
	f := newFixture(t)
	base := f.commit("a", "b")
	tip := f.commit()
	repo := f.open()
	_, _ = repo.MergeBase(tip, base)
	entries, _ := repo.Entries(tip, []string{"a", "b"})
	saved, hasNew := repo.CacheToSave()
	check(t, "the first request has new answers", hasNew, nil, true)

	empty := newFixture(t).open()
	empty.UseCache(saved)
	mergeBase, err := empty.MergeBase(tip, base)
	check(t, "merge base", mergeBase, err, base)
	found, err := empty.Entries(tip, []string{"a"})
	check(t, "entry", found["a"], err, entries["a"])

	used, hasNew := empty.CacheToSave()
	check(t, "the second request has new answers", hasNew, nil, false)
	check(t, "entries to save", len(used.Entries), nil, 1)
}

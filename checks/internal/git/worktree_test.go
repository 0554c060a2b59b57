package git

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestCompareAndChangesGiveTheSameStatuses(t *testing.T) {
	f := newFixture(t)
	base := f.commit("same", "edited", "removed")
	f.write("edited", "other\n")
	f.write("added", "")
	f.git("rm", "removed")
	want := map[string]Status{
		"edited":  {Changed: true, Existed: true, Exists: true},
		"removed": {Changed: true, Existed: true},
		"added":   {Changed: true, Exists: true},
	}
	wantAll := maps.Clone(want)
	wantAll["same"] = Status{Existed: true, Exists: true}
	wantAll["missing"] = Status{}

	checkBoth := func(name, head string) {
		changes, err := f.open().Changes(base, head)
		check(t, "changes in "+name, changes, err, want)
		statuses, err := f.open().Compare(base, head, slices.Collect(maps.Keys(wantAll)))
		check(t, "comparison with "+name, statuses, err, wantAll)
	}
	checkBoth("the worktree", "")
	head := f.commit()
	f.write("same", "not committed\n")
	checkBoth("a commit", head)
}

func TestFilesAreThoseThatGitLists(t *testing.T) {
	forEachReader(t, func(t *testing.T, f fixture) {
		f.write(".gitignore", "\ufeff*.log\r\nbuild/\r\n")
		f.write("src/.gitignore", "!kept.log\n/local\n")
		for _, file := range strings.Fields("a a.log build/a src/build src/kept.log src/local src/deep/local") {
			f.write(file, "")
		}
		files, err := f.open().Files()
		check(t, "files", files, err, strings.Fields(f.git("ls-files", "--others", "--exclude-standard")))
	})
}

func TestAttributesAreNeverMissed(t *testing.T) {
	f := newFixture(t)
	f.write(".gitattributes", "*.bin filter=lfs\n*.txt text\n")
	f.write("sub/.gitattributes", "data/*.csv filter=crypt\n")
	for _, file := range []string{"a.bin", "sub/a.bin", "a.txt", "a.csv", "sub/data/a.csv"} {
		isFiltered := !strings.HasSuffix(f.git("check-attr", "filter", file), "unspecified")
		check(t, file, f.open().mayBeFiltered(file), nil, isFiltered)
	}
}

func TestTheVariablesOfAGitHookDoNotRedirectCommands(t *testing.T) {
	other := newFixture(t).open()
	f := newFixture(t)
	f.write(".gitignore", "tracked\n")
	f.write("tracked", "")
	f.git("add", "--force", "tracked")
	t.Setenv("GIT_DIR", other.gitDir)
	t.Setenv("GIT_INDEX_FILE", other.gitDir+"/index")
	ignored, err := f.open().Ignored([]string{"tracked"})
	check(t, "ignored files", ignored, err, nil)
}

func TestFilesNowOrAt(t *testing.T) {
	forEachReader(t, func(t *testing.T, f fixture) {
		base := f.commit("kept", "old/committed", "staged", "moved")
		f.git("rm", "old/committed")
		f.git("mv", "moved", "renamed")
		f.commit()
		f.git("rm", "staged")
		f.write("new", "")
		files, err := f.open().FilesNowOrAt(base)
		slices.Sort(files)
		check(t, "files", slices.Compact(files), err, []string{"kept", "moved", "new", "old/committed", "renamed", "staged"})
	})
}

package e2e

import (
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// longHistory has commits that each change src/a.go and one of seven other files.
func longHistory(t *testing.T, commits int) *testbed.Project {
	p := testbed.NewFolder(t)
	p.Git("init", "-q", "--template=", "-b", "main")
	var stream strings.Builder
	for i := range commits {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter a <a@example.com> %d +0000\ndata 0\n", 1000000000+i)
		for _, file := range []string{"src/a.go", fmt.Sprintf("src/other%d.go", i%7)} {
			fmt.Fprintf(&stream, "M 100644 inline %s\ndata <<END\n%s %d\nEND\n", file, file, i)
		}
	}
	load := exec.Command("git", "fast-import", "--quiet")
	load.Dir, load.Env, load.Stdin = p.Dir, p.Env, strings.NewReader(stream.String())
	repoMust(p, load.Run())
	p.Git("reset", "-q", "--hard")
	return p
}

func suggestAfresh(p *testbed.Project, args ...string) testbed.Result {
	repoMust(p, os.RemoveAll(p.Path(".gatehouse")))
	return p.Gatehouse(append([]string{"suggest"}, args...)...)
}

func historyAgreesUnaided(p *testbed.Project, args ...string) {
	p.Helper()
	want, got := suggestAfresh(p, args...), suggestAfresh(repoWith(p, "PATH="+testbed.Bin), args...)
	if got != want || want.Status != 0 {
		p.Errorf("without git: %+v\nwith git: %+v", got, want)
	}
}

// onlyPack packs everything, removes the pack's index, and returns the paths of both.
func onlyPack(p *testbed.Project) (pack, index string) {
	p.Git("repack", "-qadf")
	packs, _ := filepath.Glob(p.Path(".git/objects/pack/*.pack"))
	index = strings.TrimSuffix(packs[0], "pack") + "idx"
	repoMust(p, os.Remove(index))
	return packs[0], index
}

func TestHistoryIsTheSameWithoutGit(t *testing.T) {
	t.Parallel()
	for name, reshape := range map[string]func(p *testbed.Project){
		"offset deltas": func(p *testbed.Project) { p.Git("repack", "-qadf") },
		"ref deltas":    func(p *testbed.Project) { p.Git("-c", "repack.useDeltaBaseOffset=false", "repack", "-qadf") },
		"64-bit offsets": func(p *testbed.Project) {
			pack, _ := onlyPack(p)
			p.Git("index-pack", "--index-version=2,0x40", pack)
		},
		"made shallow, with the older commits still there": func(p *testbed.Project) { p.Git("fetch", "-q", "--depth=3", ".", "main") },
		"equal files moved together": func(p *testbed.Project) {
			for i, folder := range []string{"old/x", "old/y", "old/z"} {
				p.Write(folder+"/__init__.py", "")
				p.Write(fmt.Sprintf("src/other%d.go", i), "changed")
				p.Commit()
			}
			p.Git("mv", "old", "new")
			p.Commit()
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := longHistory(t, 40)
			reshape(p)
			historyAgreesUnaided(p, "src/a.go", "new/x/__init__.py")
		})
	}
}

func TestDamagedHistoryIsAnErrorAndNoShorterHistory(t *testing.T) {
	t.Parallel()
	for name, damage := range map[string]func(p *testbed.Project){
		"a commit is missing": func(p *testbed.Project) {
			id := p.Git("rev-parse", "HEAD")
			p.Write("src/a.go", "later")
			p.Commit()
			repoMust(p, os.Remove(p.Path(".git/objects/"+id[:2]+"/"+id[2:])))
		},
		"the pack's index leads to another commit": func(p *testbed.Project) {
			pack, index := onlyPack(p)
			p.Git("index-pack", pack)
			data, err := os.ReadFile(index)
			repoMust(p, err)
			const ids = 8 + 256*4
			total := int(binary.BigEndian.Uint32(data[ids-4:]))
			offsets := map[string][]byte{}
			for i := range total {
				offsets[fmt.Sprintf("%x", data[ids+20*i:][:20])] = data[ids+24*total+4*i:][:4]
			}
			copy(offsets[p.Git("rev-parse", "HEAD~1")], offsets[p.Git("rev-parse", "HEAD~5")])
			repoMust(p, os.Remove(index))
			repoMust(p, os.WriteFile(index, data, 0o644))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := longHistory(t, 10)
			p.Write("src/a.go", "loose")
			p.Commit()
			damage(p)
			if got := suggestAfresh(repoWith(p, "PATH="+testbed.Bin), "src/a.go"); got.Status != 2 || !strings.Contains(got.Stderr, "git's object") {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestHistoryIsReadOnceForAnEarlierRevision(t *testing.T) {
	t.Parallel()
	p := longHistory(t, 600)
	for i, revision := range []string{"HEAD~9", "HEAD~8", "HEAD~590", "HEAD"} {
		if got := p.Gatehouse("suggest", "src/a.go", "--at", revision); got.Status != 0 || strings.Contains(got.Stderr, "Reading history") != (i == 0) {
			t.Errorf("at %s: %+v", revision, got)
		}
	}
}

// beforeDiffs puts a git on PATH that runs a line of shell before each reading of commits.
func beforeDiffs(p *testbed.Project, line string) *testbed.Project {
	if runtime.GOOS == "windows" {
		p.Skip("needs a shell script as git")
	}
	git, err := exec.LookPath("git")
	repoMust(p, err)
	bin := p.TempDir()
	script := fmt.Sprintf("#!/bin/sh\nPATH='%s'\nif [ \"$2\" = diff-tree ]; then %s; fi\nexec '%s' \"$@\"\n", os.Getenv("PATH"), line, git)
	repoMust(p, os.WriteFile(filepath.Join(bin, "git"), []byte(script), 0o755))
	return repoWith(p, "PATH="+bin+":"+testbed.Bin)
}

func TestHistoryMayTakeLongerThanAHookWouldWait(t *testing.T) {
	t.Parallel()
	if got := beforeDiffs(longHistory(t, 3), "sleep 6").Gatehouse("suggest", "src/a.go"); got.Status != 0 {
		t.Errorf("got %+v", got)
	}
}

func TestAFailedBuildOfTheIndexIsTakenUp(t *testing.T) {
	t.Parallel()
	p := longHistory(t, 1100)
	if got := beforeDiffs(p, "mkdir .git/once || exit 9").Gatehouse("suggest", "src/a.go"); got.Status != 2 {
		t.Fatalf("got %+v", got)
	}
	got := p.Gatehouse("suggest", "src/a.go")
	if want := suggestAfresh(p, "src/a.go"); got.Stdout != want.Stdout || !strings.Contains(got.Stderr, " 600 commits") {
		t.Errorf("got %+v, want %s", got, want.Stdout)
	}
}

package snapshot

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

type repository struct {
	testing.TB
	dir string
}

func newRepository(tb testing.TB, initOptions ...string) repository {
	tb.Setenv("HOME", tb.TempDir())
	r := repository{TB: tb, dir: tb.TempDir()}
	r.git(append([]string{"init", "-q"}, initOptions...)...)
	return r
}

func (r repository) git(args ...string) {
	r.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir = r.dir
	if output, err := cmd.CombinedOutput(); err != nil {
		r.Fatalf("git %v: %s", args, output)
	}
}

func (r repository) write(name, text string) {
	path := filepath.Join(r.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		r.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		r.Fatal(err)
	}
}

func (r repository) take() Snapshot {
	s, err := Take(project.Open(r.Context(), r.dir, "", project.ReadWrite))
	if err != nil {
		r.Fatal(err)
	}
	return s.Source()
}

// TestOnlyContentCounts edits files and runs git commands at random, and compares with what the files hold.
func TestOnlyContentCounts(t *testing.T) {
	names := []string{"a.go", "b.go", "lib/a.go", "lib/deep/with space.go", "lib-x/ü.go"}
	for setup, commands := range map[string][]string{
		"plain":     nil,
		"version 4": {"config", "index.version", "4"},
		"split":     {"config", "core.splitIndex", "true"},
		"autocrlf":  {"config", "core.autocrlf", "true"},
	} {
		t.Run(setup, func(t *testing.T) {
			r := newRepository(t)
			if commands != nil {
				r.git(commands...)
			}
			random := rand.New(rand.NewPCG(1, 2))
			content := map[string]string{}
			for range 60 {
				before := r.take()
				name := names[random.IntN(len(names))]
				old := content[name]
				switch random.IntN(6) {
				case 0:
					os.Remove(filepath.Join(r.dir, name))
					content[name] = ""
				case 1:
					r.git("add", "--all")
				case 2:
					r.git("commit", "-q", "--allow-empty", "-m", "work")
				case 3:
					r.git("add", "--intent-to-add", ".")
				default:
					// The size never changes, and the time seldom does.
					content[name] = fmt.Sprintf("package p%d\r\n", random.IntN(2))
					r.write(name, content[name])
				}
				var want []string
				if content[name] != old {
					want = []string{name}
				}
				got := r.take().ChangedSince(before)
				if !slices.Equal(got, want) {
					t.Fatalf("changed %q, want %q", got, want)
				}
			}
		})
	}
}

func TestWhatIsSource(t *testing.T) {
	source := []string{
		"CMakeLists.txt", "build/a.go", "package.json", "requirements-dev.txt", "src/coverage/a.go", "src/dist/a.js",
		"tests/fixtures/in.md", "vendor/a.go",
	}
	other := []string{
		"README.md", "LICENSE", "docs/logo.png", "notes.txt", ".github/ci.yml", "src/.cache/a.js", "web/node_modules/a.js",
		"env/site-packages/a.py", "a/__pycache__/a.pyc", "coverage/index.js", "cover.out", "junit.xml",
	}
	// A folder that is not in git is scanned in the same way.
	r := repository{TB: t, dir: t.TempDir()}
	for _, file := range slices.Concat(source, other) {
		r.write(file, "text")
		if filekind.IsSource(file) != slices.Contains(source, file) {
			t.Errorf("IsSource(%q) = %v", file, filekind.IsSource(file))
		}
	}
	r.write("program", "\x7fELF")
	got := r.take().Paths()
	if !slices.Equal(got, source) {
		t.Errorf("scanned %q, want %q", got, source)
	}
}

func TestASnapshotIsLoadedAsItWasSaved(t *testing.T) {
	r := newRepository(t, "--object-format=sha256")
	r.write("a.go", "a")
	r.write("b/b.go", "b")
	r.git("add", "a.go")
	p := project.Open(t.Context(), r.dir, "", project.ReadWrite)
	id, err := OfRuns.Save(p, r.take().Forgetting([]string{"b/b.go"}))
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := OfRuns.Load(p, id)
	if got := r.take().ChangedSince(loaded); err != nil || !slices.Equal(got, []string{"b/b.go"}) {
		t.Errorf("changed %q, %v", got, err)
	}
	r.write(filepath.Join(project.LocalFolder, string(OfRuns), id), "damaged")
	if _, err := OfRuns.Load(p, id); err == nil {
		t.Error("a damaged snapshot was loaded")
	}
}

// changedSince stores a source as a run does, lets something happen, and lists what then makes the run stale.
func (r repository) changedSince(tested Snapshot, happen func()) []string {
	r.Helper()
	p := project.Open(r.Context(), r.dir, "", project.ReadWrite)
	id, saveErr := OfRuns.Save(p, tested)
	happen()
	loaded, loadErr := OfRuns.Load(p, id)
	if saveErr != nil || loadErr != nil {
		r.Fatal(saveErr, loadErr)
	}
	return r.take().SourceChangedSince(loaded)
}

func TestALargeFixtureIsSource(t *testing.T) {
	r := newRepository(t)
	large := strings.Repeat("a", 9<<20)
	r.write("rates.csv", large)
	r.git("add", ".")
	if got := r.changedSince(r.take(), func() { r.write("rates.csv", "b"+large[1:]) }); !slices.Equal(got, []string{"rates.csv"}) {
		t.Errorf("changed %q", got)
	}
}

// TestUntrackedDataIsNotReadInPlaceOfCode has more data than a scan reads, and code that is rewritten as it was.
func TestUntrackedDataIsNotReadInPlaceOfCode(t *testing.T) {
	r := newRepository(t)
	r.write("a.go", "package a")
	r.git("add", ".")
	for i := range 2100 {
		r.write(fmt.Sprint("data/", i, ".json"), "1")
	}
	r.write("data/video", "")
	if err := os.Truncate(filepath.Join(r.dir, "data/video"), 1<<30); err != nil {
		t.Fatal(err)
	}
	code := []string{"data/a.c", "data/b.c", "data/c.c", "data/d.c"}
	writeCode := func() {
		for _, file := range code {
			r.write(file, strings.Repeat("int a;", 100_000))
		}
	}
	writeCode()
	tested := r.take()
	if got := r.changedSince(tested, writeCode); len(got) > 0 || len(tested.Paths()) != 1+len(code) {
		t.Errorf("changed %q of %d files", got, len(tested.Paths()))
	}
}

func TestASnapshotWithoutExtrasKeepsItsMeaning(t *testing.T) {
	r := newRepository(t)
	r.write("a.go", "package a")
	released := r.take()
	released.others = nil
	r.write(".babelrc", "{}")
	r.write("rates.csv", strings.Repeat("a", 9<<20))
	r.git("add", ".")
	// Such a snapshot left out hidden and large files.
	if got := r.changedSince(released, func() { r.write("b.go", "package a") }); !slices.Equal(got, []string{"b.go"}) {
		t.Errorf("changed %q", got)
	}
}

// BenchmarkTake sets a scan beside git status on the same tree.
func BenchmarkTake(b *testing.B) {
	r := newRepository(b)
	for i := range 5000 {
		r.write(fmt.Sprintf("pkg%d/part%d/file%d.go", i/200, i/10%20, i), strings.Repeat("x", i%50))
	}
	r.git("add", "--all")
	r.git("commit", "-q", "-m", "all")
	b.Run("scan", func(b *testing.B) {
		for b.Loop() {
			r.take().ID()
		}
	})
	b.Run("git status", func(b *testing.B) {
		for b.Loop() {
			r.git("status", "--porcelain")
		}
	})
}

package speed

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func fileName(i int) string { return fmt.Sprintf("src/area%d/part%d/file%d.go", i/1000, i/25%40, i) }

// synthetic returns a packed repository in which each commit changes up to four files that lie close together.
func synthetic(b *testing.B, files, commits int) *testbed.Project {
	var stream strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for commit := range commits {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter test <test@example.com> %d +0000\ndata 4\nwork\n", 1_600_000_000+600*commit)
		first, count := random.IntN(files-4), 1+random.IntN(4)
		if commit == 0 {
			first, count = 0, files
		}
		for i := first; i < first+count; i++ {
			text := fmt.Sprintf("package part\n\nconst Version%d = %d\n", i, commit)
			fmt.Fprintf(&stream, "M 100644 inline %s\ndata %d\n%s", fileName(i), len(text), text)
		}
	}
	p := testbed.NewFolder(b)
	p.Git("init", "-q", "-b", "main")
	p.Git("config", "gc.auto", "0")
	if result := p.Run(stream.String(), "git", "fast-import", "--quiet"); result.Status != 0 {
		b.Fatal(result.Stderr)
	}
	p.Git("reset", "-q", "--hard")
	return p
}

package git

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestLargeFiles(t *testing.T) {
	line := strings.Repeat("x", 1<<20) + "\n"
	text := strings.Repeat(line, 9)
	withCRLF := strings.ReplaceAll(text, "\n", "\r\n")
	for _, c := range []struct {
		name, attributes, autoCRLF, before, after string
		changed                                   bool
		// needsHash is set if neither the index nor the size can tell.
		needsHash bool
	}{
		{name: "untouched", before: text},
		{name: "grown", before: text, after: text + "x", changed: true},
		{name: "shrunk", attributes: "text", before: text, after: text[1:], changed: true},
		{name: "same size", before: text, after: "y" + text[1:], changed: true, needsHash: true},
		{name: "line endings kept", before: text, after: withCRLF, changed: true},
		{name: "line endings by attribute", attributes: "eol=crlf", before: text, after: withCRLF, needsHash: true},
		{name: "line endings by setting", autoCRLF: "input", before: text, after: withCRLF, needsHash: true},
		{name: "binary", attributes: "text=auto", before: "\x00" + text, after: "\x00" + withCRLF, changed: true},
		{name: "binary declared as text", attributes: "text", before: "\x00" + text, after: "\x00" + withCRLF, needsHash: true},
		{name: "Git LFS", attributes: "filter=lfs", before: lfsPointer(len(text)), after: text + "x", changed: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newFixture(t)
			if c.autoCRLF != "" {
				f.git("config", "core.autocrlf", c.autoCRLF)
			}
			f.write(".gitattributes", "data "+c.attributes+"\n")
			f.write("data", c.before)
			earlier := time.Now().Add(-time.Minute)
			if err := os.Chtimes(filepath.Join(f.dir, "data"), earlier, earlier); err != nil {
				t.Fatal(err)
			}
			base := f.commit()
			size := len(c.before)
			if c.after != "" {
				f.write("data", c.after)
				size = len(c.after)
			}
			statuses, err := f.open().Compare(base, "", []string{"data"})
			check(t, "changed", statuses["data"].Changed, err, c.changed)
			_, isKnown := f.open().compareLargeFile("data", f.git("rev-parse", "HEAD:data"), int64(size))
			check(t, "needs a hash", !isKnown, nil, c.needsHash)
		})
	}
}

func lfsPointer(size int) string {
	return fmt.Sprintf("%soid sha256:%064d\nsize %d\n", lfsPointerStart, 0, size)
}

package git

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// A file that is written again in the tick in which git staged it has the size and times of its entry.
func TestAFileAsNewAsTheIndexIsReadAgain(t *testing.T) {
	f := newFixture(t)
	f.write("a.go", "one")
	f.git("-c", "index.version=2", "add", "a.go")
	f.write("a.go", "two")
	stat, statErr := f.open().stat("a.go")
	indexFile := filepath.Join(f.dir, ".git", "index")
	index, readErr := os.ReadFile(indexFile)
	if statErr != nil || readErr != nil {
		t.Fatal(statErr, readErr)
	}
	for i, moment := range []int64{stat.times.changed, stat.times.modified} {
		binary.BigEndian.PutUint32(index[indexHeaderSize+8*i:], uint32(moment/1e9))
		binary.BigEndian.PutUint32(index[indexHeaderSize+8*i+4:], uint32(moment%1e9))
	}
	f.write(".git/index", string(index))

	for delay, isReadAgain := range map[time.Duration]bool{0: true, time.Second: false} {
		written := time.Unix(0, stat.times.modified).Add(delay)
		if err := os.Chtimes(indexFile, written, written); err != nil {
			t.Fatal(err)
		}
		repo := f.open()
		files, err := repo.Scan(".", func(string) bool { return true })
		check(t, "a.go has its new id", len(files) == 1 && files[0].ID == repo.Identify("a.go"), err, isReadAgain)
	}
}

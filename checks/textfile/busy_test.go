package textfile

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAFileThatIsOpenForAMomentIsReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.txt")
	reader, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	closed := make(chan error)
	time.AfterFunc(100*time.Millisecond, func() { closed <- reader.Close() })
	if err := Replace(path, []byte("new")); err != nil {
		t.Error(err)
	}
	if err := <-closed; err != nil {
		t.Error(err)
	}
	text, err := Read(path, 10)
	if text != "new" {
		t.Errorf("the file holds %q, %v", text, err)
	}
}

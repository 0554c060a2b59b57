package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestFilesFollowsOnlyLinksThatStayInside(t *testing.T) {
	root := Real(t.TempDir())
	outside := t.TempDir()
	for _, dir := range []string{root, outside} {
		if err := os.WriteFile(filepath.Join(dir, "a.go"), []byte("package a"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	links := map[string]string{"in.go": "a.go", "in": root, "out.go": filepath.Join(outside, "a.go"), "out": outside}
	for name, target := range links {
		if err := os.Symlink(target, filepath.Join(root, name)); err != nil {
			t.Skip(err)
		}
	}
	files := (&Project{Root: root}).Files()
	for name, want := range map[string]bool{"a.go": true, "in.go": true, "in/a.go": true, "out.go": false, "out/a.go": false} {
		if _, err := fs.ReadFile(files, name); (err == nil) != want {
			t.Errorf("%s: readable should be %t, got %v", name, want, err)
		}
	}
}

package builtin

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestOnlyHiddenAndInstalledFoldersAreSkipped(t *testing.T) {
	root := t.TempDir()
	want := []string{"build/a.go", "src/dist/a.js", "vendor/a.go"}
	for _, file := range append([]string{"src/.cache/a.js", "web/node_modules/a.js", "env/site-packages/a.py"}, want...) {
		file = filepath.Join(root, file)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, nil, 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	got, err := filesOnDisk(root)
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

//go:build unix

package textfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestPermissions(t *testing.T) {
	const noFile = 0
	for name, c := range map[string]struct {
		options    Options
		umask      int
		before, to fs.FileMode
	}{
		"a new file follows the umask":     {umask: 0o077, before: noFile, to: 0o600},
		"a new file is shared by default":  {umask: 0o022, before: noFile, to: 0o644},
		"an old file keeps its own":        {umask: 0o077, before: 0o664, to: 0o664},
		"a private file is closed at once": {options: Options{Private: true}, umask: 0o022, before: 0o644, to: 0o600},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "a.txt")
			defer syscall.Umask(syscall.Umask(0))
			if c.before != noFile {
				if err := os.WriteFile(path, nil, c.before); err != nil {
					t.Fatal(err)
				}
			}
			syscall.Umask(c.umask)
			if err := c.options.Replace(path, []byte("new")); err != nil {
				t.Fatal(err)
			}
			info, err := os.Stat(path)
			if err != nil {
				t.Fatal(err)
			}
			if info.Mode().Perm() != c.to {
				t.Errorf("the mode is %o, want %o", info.Mode().Perm(), c.to)
			}
		})
	}
}

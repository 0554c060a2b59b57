package testbed

import (
	"io/fs"
	"path/filepath"
	"sync"
)

// watchSources lists every source folder, which makes a cached test result depend on them.
var watchSources = sync.OnceFunc(func() {
	for _, folder := range []string{"checks", "cmd", "hookshim", "mcpserver"} {
		_ = filepath.WalkDir(filepath.Join(Source, folder), func(string, fs.DirEntry, error) error { return nil })
	}
})

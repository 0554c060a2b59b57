// Package hostpath reads the paths that hosts and their shells write, which on
// Windows may be D:\repo, D:/repo, /d/repo or /cygdrive/d/repo.
package hostpath

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Longest is the size of the longest path that Linux and macOS open.
const Longest = 4096

// ErrTooLong refuses a longer one.
var ErrTooLong = fmt.Errorf("a path is longer than the limit of %d bytes", Longest)

// Native returns a path as this system writes it.
func Native(path string) string {
	return native(path, runtime.GOOS == "windows", func(folder string) bool {
		_, err := os.Stat(folder)
		return err == nil
	})
}

// Absolute is [Native] for a path that may be relative to dir.
func Absolute(dir, path string) string {
	if path = Native(path); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func native(path string, onWindows bool, exists func(string) bool) string {
	isDrive := func(text string, ends string) bool {
		return text != "" && text[0]|0x20 >= 'a' && text[0]|0x20 <= 'z' && strings.HasPrefix(text[1:], ends)
	}
	slashed := strings.TrimPrefix(strings.ReplaceAll(path, `\`, "/"), "//?/")
	if !onWindows {
		if !isDrive(slashed, ":/") {
			return path
		}
		// A Windows host has started a hook under WSL, Cygwin or MSYS.
		drive := "/" + strings.ToLower(slashed[:1])
		for _, mounts := range []string{"/mnt", "/cygdrive"} {
			if exists(mounts + drive) {
				return mounts + drive + slashed[2:]
			}
		}
		return drive + slashed[2:]
	}
	if rest, ok := strings.CutPrefix(strings.TrimPrefix(slashed, "/cygdrive"), "/"); ok && isDrive(rest+"/", "/") {
		slashed = rest[:1] + ":/" + strings.TrimPrefix(rest[1:], "/")
	}
	if isDrive(slashed, ":") {
		slashed = strings.ToUpper(slashed[:1]) + slashed[1:]
	}
	return strings.ReplaceAll(slashed, "/", `\`)
}

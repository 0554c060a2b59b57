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

// ErrTooLong is the error for a path that is longer than [Longest].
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
	path = Native(path)
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	// On Windows, \repo is on the drive of dir.
	if strings.HasPrefix(path, string(filepath.Separator)) {
		return filepath.Clean(filepath.VolumeName(dir) + path)
	}
	return filepath.Join(dir, path)
}

// ExpandHome reads a leading ~ as the home folder, if that is known.
func ExpandHome(path string) string {
	home, err := os.UserHomeDir()
	if err != nil || !strings.HasPrefix(path+"/", "~/") {
		return path
	}
	return home + path[1:]
}

func native(path string, onWindows bool, exists func(string) bool) string {
	slashed := strings.ReplaceAll(path, `\`, "/")
	// Windows puts this prefix before long paths.
	slashed = strings.TrimPrefix(slashed, "//?/")
	switch {
	case onWindows:
		return toWindows(slashed)
	case startsWithDrive(slashed, ":/"):
		// A Windows host has started a hook under WSL, Cygwin or MSYS.
		return toPOSIX(slashed, exists)
	}
	return path
}

// toPOSIX turns D:/repo into /mnt/d/repo, /cygdrive/d/repo or /d/repo.
func toPOSIX(path string, exists func(string) bool) string {
	letter, rest, _ := strings.Cut(path, ":")
	drive := "/" + strings.ToLower(letter)
	for _, mountFolder := range []string{"/mnt", "/cygdrive"} {
		if exists(mountFolder + drive) {
			return mountFolder + drive + rest
		}
	}
	return drive + rest
}

// toWindows turns /cygdrive/d/repo, /d/repo and d:/repo into D:\repo.
func toWindows(path string) string {
	fromRoot, isRooted := strings.CutPrefix(strings.TrimPrefix(path, "/cygdrive"), "/")
	if isRooted && startsWithDrive(fromRoot+"/", "/") {
		letter, rest, _ := strings.Cut(fromRoot, "/")
		path = letter + ":/" + rest
	}
	if startsWithDrive(path, ":") {
		path = strings.ToUpper(path[:1]) + path[1:]
	}
	return strings.ReplaceAll(path, "/", `\`)
}

// startsWithDrive reports whether a path begins with one letter and then the separator.
func startsWithDrive(path, separator string) bool {
	if path == "" {
		return false
	}
	isLower := 'a' <= path[0] && path[0] <= 'z'
	isUpper := 'A' <= path[0] && path[0] <= 'Z'
	return (isLower || isUpper) && strings.HasPrefix(path[1:], separator)
}

// Package workcopy keeps a copy of a working tree in the user's cache folder, where code can be broken and tests run.
// It only ever reads the original.
package workcopy

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// Copies are removed when they have not been used for long, or when there are many newer ones.
const (
	longestUnused = 7 * 24 * time.Hour
	mostKept      = 5
)

// Copy is one tree's copy. Its place is the same each time, so that build caches stay warm.
type Copy struct {
	// Original is the person's tree, and Dir the copy.
	Original, Dir string
	// folder holds Dir and all else that belongs to it.
	folder string
	lock   *flock.Flock
	// entries are what Dir must hold, by their paths in it. stamps say how each file was when it was copied.
	entries map[string]entry
	stamps  map[string]fs.FileInfo
}

// Folder returns the folder that belongs to a tree. It may not exist.
func Folder(original string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder for a copy of the project: %w", err)
	}
	sum := sha256.Sum256([]byte(original))
	return filepath.Join(project.Real(cache), "gatehouse", "copies", hex.EncodeToString(sum[:8])), nil
}

// Open waits until no other process uses the tree's copy. [Copy.Fill] must follow before anything is run.
func Open(ctx context.Context, original string) (*Copy, error) {
	folder, err := Folder(original)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(folder), 0o700); err != nil {
		return nil, err
	}
	c := &Copy{Original: original, folder: folder, lock: flock.New(folder + ".lock")}
	// Some tools take a project's name from its folder.
	c.Dir = filepath.Join(folder, "tree", filepath.Base(original))
	if _, err := c.lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return nil, fmt.Errorf("another proof of this project is still running: %w", err)
	}
	now := time.Now()
	if err := cmp.Or(os.MkdirAll(c.Dir, 0o700), os.Chtimes(folder, now, now)); err != nil {
		c.Close()
		return nil, err
	}
	prune(filepath.Dir(folder))
	return c, nil
}

// Close lets the next process use the copy.
func (c *Copy) Close() { _ = c.lock.Close() }

// prune reports no error, since the next call tries again. The empty lock files stay, as another process may wait for one.
func prune(parent string) {
	var copies []fs.FileInfo
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.IsDir() {
			copies = append(copies, info)
		}
	}
	slices.SortFunc(copies, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for i, info := range copies {
		if i < mostKept && time.Since(info.ModTime()) < longestUnused {
			continue
		}
		folder := filepath.Join(parent, info.Name())
		lock := flock.New(folder + ".lock")
		if isFree, _ := lock.TryLock(); isFree {
			_ = os.RemoveAll(folder)
		}
		_ = lock.Close()
	}
}

// Counterpart returns where a path of the original is in the copy. Any other path stays as it is.
func (c *Copy) Counterpart(path string) string {
	if !filepath.IsAbs(path) || !project.Contains(c.Original, path) {
		return path
	}
	return filepath.Join(c.Dir, strings.TrimPrefix(path, c.Original))
}

// Redirect rewrites the paths into the original that a command or a variable has, also in a URL or behind an option's letter.
// The copy may lack what one leads to. A test then fails, which is better than that it writes there.
func (c *Copy) Redirect(text string) string {
	paths := regexp.MustCompile(`(^|[\s"'=:;,>@(])(/*|-[a-zA-Z])` + regexp.QuoteMeta(c.Original) + `[^\s"':;,&|)?]*`)
	return paths.ReplaceAllStringFunc(text, func(found string) string {
		lead, rest, _ := strings.Cut(found, c.Original)
		return lead + c.Counterpart(c.Original+rest)
	})
}

// redirectPrograms is for PATH. Programs that were left out of the copy, such as a toolchain, are started from the original.
func (c *Copy) redirectPrograms(list string) []string {
	var folders []string
	for _, folder := range filepath.SplitList(list) {
		if inCopy := c.Counterpart(folder); project.Exists(inCopy) {
			folder = inCopy
		}
		folders = append(folders, folder)
	}
	return folders
}

// Change gives a file another text until the next [Copy.Reset], or with nil removes it. The path is the original's.
func (c *Copy) Change(original string, text *string) error {
	name, err := filepath.Rel(c.Original, original)
	if err != nil {
		return err
	}
	// A root follows no link out of the copy.
	root, err := os.OpenRoot(c.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	delete(c.stamps, name)
	if text == nil {
		return root.RemoveAll(name)
	}
	if err := root.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	return write(root, name, []byte(*text), c.entries[name].mode)
}

// write makes a new file, with a later second than the last had. Python, for one, tells files apart by size and second.
func write(root *os.Root, name string, data []byte, mode fs.FileMode) error {
	moment := time.Now()
	if last, err := root.Lstat(name); err == nil && moment.Unix() <= last.ModTime().Unix() {
		moment = time.Unix(last.ModTime().Unix()+1, 0)
	}
	if err := root.RemoveAll(name); err != nil {
		return err
	}
	if err := root.WriteFile(name, data, mode&0o100|0o600); err != nil {
		return err
	}
	return root.Chtimes(name, moment, moment)
}

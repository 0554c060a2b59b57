package workcopy

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Reset takes back all that was changed in the copy, also by tests and by a process that was killed.
func (c *Copy) Reset() error {
	root, err := os.OpenRoot(c.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := c.removeStrangers(root); err != nil {
		return err
	}
	// In this order, a folder comes before what it holds.
	for _, name := range slices.Sorted(maps.Keys(c.entries)) {
		switch wanted := c.entries[name]; {
		case wanted.target != "":
			err = root.Symlink(wanted.target, name)
		case wanted.mode.IsDir():
			err = root.Mkdir(name, 0o700)
		default:
			err = c.copyFile(root, name, wanted)
		}
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}

// removeStrangers removes what the original does not have, or has as another kind of thing.
func (c *Copy) removeStrangers(root *os.Root) error {
	return filepath.WalkDir(c.Dir, func(path string, found fs.DirEntry, err error) error {
		name, _ := filepath.Rel(c.Dir, path)
		if err != nil || name == "." {
			return err
		}
		var target string
		if found.Type()&fs.ModeSymlink != 0 {
			target, _ = root.Readlink(name)
		}
		wanted, isWanted := c.entries[name]
		if isWanted && wanted.target == target && wanted.mode.IsDir() == found.IsDir() {
			return nil
		}
		if err := root.RemoveAll(name); err != nil || !found.IsDir() {
			return err
		}
		return filepath.SkipDir
	})
}

// copyFile leaves a file that has the right content alone, so that nothing is built again.
func (c *Copy) copyFile(root *os.Root, name string, wanted entry) error {
	present, _ := root.Lstat(name)
	if isSameStamp(present, c.stamps[name]) {
		return nil
	}
	path := filepath.Join(c.Original, name)
	original, err := os.Stat(path)
	if wanted.isIgnored && (err != nil || isSameStamp(present, original)) {
		return nil
	}
	data, err := os.ReadFile(path)
	if err != nil && wanted.isIgnored {
		return nil
	}
	if err != nil {
		return err
	}
	held, readErr := root.ReadFile(name)
	if readErr != nil || !bytes.Equal(held, data) || present.Mode()&0o100 != wanted.mode&0o100 {
		err = write(root, name, data, wanted.mode)
	}
	if err == nil && wanted.isIgnored {
		// What was built must not look newer than its source.
		err = root.Chtimes(name, original.ModTime(), original.ModTime())
	}
	c.stamps[name], _ = root.Lstat(name)
	return err
}

func isSameStamp(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return false
	}
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

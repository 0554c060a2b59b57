package workcopy

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// Ignored files are copied too, since tests may need what was generated. A folder of them is taken whole or not at all.
const (
	largestIgnored = 32 << 20
	// fileCost makes a folder of very many small files count as large.
	fileCost = 8 << 10
)

// entry is a folder, a file or a link of the copy.
type entry struct {
	mode fs.FileMode
	// target is set for a link.
	target    string
	isIgnored bool
}

// Fill makes the copy equal to the original. listed are the files that git does not ignore, with forward slashes.
func (c *Copy) Fill(listed []string) error {
	// A folder is listed if anything in it is. All that a submodule holds is listed with it.
	isListed := map[string]bool{}
	isSubmodule := map[string]bool{}
	for _, file := range listed {
		file = filepath.Clean(file)
		isSubmodule[file] = true
		for ; !isListed[file]; file = filepath.Dir(file) {
			isListed[file] = true
		}
	}
	c.entries, c.stamps = map[string]entry{}, map[string]fs.FileInfo{}
	err := filepath.WalkDir(c.Original, func(path string, found fs.DirEntry, err error) error {
		name, _ := filepath.Rel(c.Original, path)
		if name == "." || (err != nil && isListed[name]) {
			return err
		}
		if parent := filepath.Dir(name); isSubmodule[parent] && parent != "." {
			isListed[name], isSubmodule[name] = true, true
		}
		if err == nil && c.choose(name, found, isListed[name]) {
			return nil
		}
		if found.IsDir() {
			return filepath.SkipDir
		}
		return nil
	})
	if err != nil {
		return err
	}
	return c.Reset()
}

// choose adds what the copy needs of one thing in the original, and reports whether to look inside it.
func (c *Copy) choose(name string, found fs.DirEntry, isListed bool) bool {
	path := filepath.Join(c.Original, name)
	info, err := found.Info()
	switch {
	case err != nil, found.Name() == ".git", project.Contains(path, c.folder):
	case found.Name() == "node_modules" && project.IsDir(path):
		c.linkPackages(name)
	case found.Type()&fs.ModeSymlink != 0:
		c.link(name)
	case found.IsDir() && project.Exists(filepath.Join(path, "pyvenv.cfg")):
		c.entries[name] = entry{target: path}
	case found.IsDir() && (isListed || c.isWorthCopying(name)):
		c.entries[name] = entry{mode: fs.ModeDir, isIgnored: !isListed}
		return true
	case found.Type().IsRegular() && (isListed || info.Size() <= largestIgnored):
		c.entries[name] = entry{mode: info.Mode(), isIgnored: !isListed}
	}
	return false
}

// isWorthCopying is asked about a folder that git ignores.
func (c *Copy) isWorthCopying(name string) bool {
	path := filepath.Join(c.Original, name)
	base := filepath.Base(name)
	switch {
	case base == "__pycache__", filekind.BelongsToTool(filepath.ToSlash(name) + "/"):
		return false
	case base == "vendor", c.entries[filepath.Dir(name)].isIgnored:
		// Composer finds the project's classes from where vendor really is, so a link would lead it to the original.
		return true
	case base == "target", project.Exists(filepath.Join(path, "CACHEDIR.TAG")), project.Exists(filepath.Join(path, ".git")):
		return false
	}
	var size int64
	_ = filepath.WalkDir(path, func(_ string, found fs.DirEntry, _ error) error {
		if info, err := found.Info(); err == nil {
			size += max(info.Size(), fileCost)
		}
		if size > largestIgnored {
			return filepath.SkipAll
		}
		return nil
	})
	return size <= largestIgnored
}

// linkPackages makes a real folder with a link for each package.
// Through one link for all, an install would empty the original, and runners would keep their caches there.
func (c *Copy) linkPackages(folder string) {
	c.entries[folder] = entry{mode: fs.ModeDir}
	packages, _ := os.ReadDir(filepath.Join(c.Original, folder)) // what is missing fails the first run
	for _, found := range packages {
		name := filepath.Join(folder, found.Name())
		switch {
		case found.Name() == ".bin", strings.HasPrefix(found.Name(), "@"):
			c.linkPackages(name)
		case found.Type().IsRegular():
			c.choose(name, found, false)
		case !strings.HasPrefix(found.Name(), "."):
			c.link(name)
		}
	}
}

// link leads to the copy where the original leads to the project's own files, as a workspace's package does.
func (c *Copy) link(name string) {
	target := project.Real(filepath.Join(c.Original, name))
	if !filekind.InInstalledPackage(filepath.ToSlash(strings.TrimPrefix(target, c.Original))) {
		target = c.Counterpart(target)
	}
	c.entries[name] = entry{target: target}
}

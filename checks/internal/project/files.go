package project

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"syscall"
)

// Files returns the tree below the root. Like [Project.Read], it follows no link out of the project's worktrees.
func (p *Project) Files() fs.FS { return &tree{project: p, root: os.DirFS(p.Root)} }

type tree struct {
	project *Project
	root    fs.FS
	// folderLeadsOut saves resolving the whole path of each file in a search of thousands.
	folderLeadsOut sync.Map
}

// With O_NONBLOCK a pipe cannot hold a call up, and os makes four system calls fewer.
const readFlags = os.O_RDONLY | syscall.O_NONBLOCK

func (t *tree) Open(name string) (fs.File, error) {
	absolute := filepath.Join(t.project.Root, name)
	if fs.ValidPath(name) && !t.isOutside(path.Dir(name)) {
		if file, err := openUnlessLink(absolute); err == nil {
			return file, nil
		}
	}
	if _, err := t.Stat(name); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(absolute, readFlags, 0)
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (t *tree) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Lstat(t.root, name)
	if err != nil {
		return nil, err
	}
	p := t.project
	isLink := info.Mode()&fs.ModeSymlink != 0
	if t.isOutside(path.Dir(name)) || (isLink && p.LeadsOut(p.Abs(name))) {
		return nil, p.LeadsOutError(p.Abs(name))
	}
	if isLink {
		return fs.Stat(t.root, name)
	}
	return info, nil
}

func (t *tree) isOutside(folder string) bool {
	leadsOut, isKnown := t.folderLeadsOut.Load(folder)
	if !isKnown {
		leadsOut = t.project.LeadsOut(t.project.Abs(folder))
		t.folderLeadsOut.Store(folder, leadsOut)
	}
	return leadsOut == true
}

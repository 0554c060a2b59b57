// Package compare asks git which files the names in a plan mean. It writes nothing.
package compare

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

// resolver turns names as people write them into files of the repository.
type resolver struct {
	lookup
	// filesByName indexes the files that share a planned name, by that name in lower case.
	filesByName  func() map[string][]string
	changedFiles func() []changedFile
	// realFolders caches realFolder.
	realFolders map[string]string
}

// Resolve finds the files that a plan's entries mean. Entries that mean the same file become one item.
func (r Range) Resolve(entries []report.Entry) (classify.Items, error) {
	res := &resolver{lookup: lookup{Range: r}, realFolders: map[string]string{}}
	res.changedFiles = sync.OnceValue(res.listChangedFiles)

	items := make(classify.Items, len(entries))
	for i, entry := range entries {
		items[i] = classify.NewItem(entry)
	}
	names := items.Paths()
	res.filesByName = sync.OnceValue(func() map[string][]string { return res.indexFiles(names) })
	// One lookup for all saves a git process for each file, where go-git cannot read the repository.
	res.inBase(r.Project.ToTop(names...)...)
	for i := 0; i < len(items) && res.err == nil; i++ {
		res.resolve(&items[i])
	}
	return mergeSamePaths(items), res.err
}

func mergeSamePaths(items classify.Items) classify.Items {
	var merged classify.Items
	positions := map[string]int{}
	for _, it := range items {
		position, seen := positions[it.Path]
		if !seen {
			positions[it.Path] = len(merged)
			merged = append(merged, it)
			continue
		}
		first := &merged[position]
		first.Spellings = append(first.Spellings, it.Spellings...)
		first.Ticked = first.Ticked || it.Ticked
	}
	return merged
}

func (r *resolver) resolve(it *classify.Item) {
	name := it.Path
	candidates := withOtherForms(r.candidatePaths(name))
	for _, file := range candidates {
		inBase := r.inBase(file)[file]
		isNewFolder := !inBase.Exists() && project.IsDir(r.Absolute(file))
		if inBase.IsDir() || isNewFolder {
			r.useGroup(it, file+"/")
			return
		}
		if inBase.Exists() || r.existsInExactCase(file) {
			r.useFile(it, file)
			return
		}
	}
	switch {
	case len(candidates) == 0, strings.HasPrefix(name, "/") && !project.Contains(r.Repo.Top, project.Real(name)):
		it.MarkUnverifiable("it is outside the repository")
	case HasPlaceholder(name):
		it.MarkUnverifiable("its name has a placeholder")
	case strings.HasSuffix(name, "/"):
		r.useGroup(it, candidates[0]+"/")
	case isGlob(name):
		r.useGroup(it, candidates[0])
	default:
		r.search(it, candidates[0])
	}
}

// candidatePaths are the paths in the repository that a name may be, likeliest first.
func (r *resolver) candidatePaths(name string) []string {
	p := r.Project
	hasForeignDrive := len(name) > 2 && name[1] == ':' && !filepath.IsAbs(name)
	isInHomeFolder := strings.HasPrefix(name, "~") || strings.HasPrefix(name, "$HOME/")
	if hasForeignDrive || isInHomeFolder {
		return nil
	}
	if filepath.IsAbs(name) || strings.HasPrefix(name, "/") {
		asAbsolute := filepath.Join(project.Real(filepath.Dir(name)), filepath.Base(name))
		// People also write /src/a.go for the project's own src/a.go.
		return p.ToTop(asAbsolute, strings.TrimLeft(name, "/"))
	}
	if p.Root == r.Repo.Top {
		return p.ToTop(name)
	}
	// In a project below the repository's top, only a name with a folder may start from that top.
	fromTop := r.Absolute(name)
	if project.Contains(p.Root, fromTop) && !exists(p.Abs(path.Dir(name))) {
		return p.ToTop(fromTop, name)
	}
	if strings.Contains(name, "/") {
		return p.ToTop(name, fromTop)
	}
	return p.ToTop(name)
}

// exists is true of a link that leads nowhere, too.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// existsInExactCase gives the same answer on a file system that ignores letter case as on one that does not.
func (r *resolver) existsInExactCase(file string) bool {
	if !exists(r.Absolute(file)) {
		return false
	}
	name := path.Base(file)
	siblings, _ := os.ReadDir(r.Absolute(path.Dir(file)))
	listedInOtherCase := false
	for _, sibling := range siblings {
		if sibling.Name() == name {
			return true
		}
		if strings.EqualFold(sibling.Name(), name) {
			listedInOtherCase = true
		}
	}
	return !listedInOtherCase
}

// useFile resolves an item to one file. Git sees a change made through a symbolic link at the link's target.
func (r *resolver) useFile(it *classify.Item, file string) {
	it.Path = r.Project.FromTop(file)
	own := filepath.Join(r.realFolder(path.Dir(file)), path.Base(file))
	target := followLink(own)
	it.Targets = slices.Compact(r.Project.ToTop(own, target))
	if !project.Contains(r.Repo.Top, target) {
		it.MarkUnverifiable("it is a link out of the repository")
	}
}

// realFolder is [project.Real] for a folder of the repository, and looks at each folder only once.
func (r *resolver) realFolder(folder string) string {
	if folder == "." {
		return r.Repo.Top
	}
	if r.realFolders[folder] == "" {
		parent := r.realFolder(path.Dir(folder))
		r.realFolders[folder] = followLink(filepath.Join(parent, path.Base(folder)))
	}
	return r.realFolders[folder]
}

// followLink resolves a path of which only the last element may be a link.
func followLink(path string) string {
	info, err := os.Lstat(path)
	if err != nil || info.Mode().IsRegular() || info.IsDir() {
		return path
	}
	return project.Real(path)
}

// useGroup resolves an item to a folder (with a closing slash) or a glob. Any change within it covers it.
func (r *resolver) useGroup(it *classify.Item, pattern string) {
	it.IsGroup = true
	if strings.HasSuffix(pattern, "/") {
		it.Path = r.Project.FromTop(pattern) + "/"
	}
	planned := newNamePattern(it.Path, r.startsAtRoot(it.Path))
	for _, file := range r.changedFiles() {
		if strings.HasPrefix(file.path, pattern) || planned.matches(file.folded) {
			it.Targets = append(it.Targets, file.path)
		}
	}
	slices.Sort(it.Targets)
	if len(it.Targets) == 0 && r.isIgnored(pattern) {
		it.MarkUnverifiable(git.HiddenByIgnore)
	}
}

// changedFile is a file that a folder or glob may mean.
type changedFile struct {
	path string
	// folded is its path from the project's root, as [foldedPath] gives it.
	folded string
}

func (r *resolver) listChangedFiles() []changedFile {
	var files []changedFile
	for _, file := range r.possiblyChanged() {
		files = append(files, changedFile{path: file, folded: foldedPath(r.Project.FromTop(file))})
	}
	return files
}

// startsAtRoot reports whether the folders at the start of a folder's name or a glob exist at the project's root.
// It then means those, and not their namesakes further down.
func (r *resolver) startsAtRoot(name string) bool {
	if wildcard := strings.IndexAny(name, "*{"); wildcard >= 0 {
		name = name[:wildcard]
	}
	folder, _ := path.Split(strings.TrimPrefix(name, "/"))
	folders := r.Project.ToTop(folder)
	if folder == "" || len(folders) == 0 {
		return false
	}
	return r.inBase(folders...)[folders[0]].IsDir() || project.IsDir(r.Absolute(folders[0]))
}

// withOtherForms adds the other Unicode forms of paths. They look the same, and git takes them for different names.
func withOtherForms(files []string) []string {
	for _, file := range files {
		for _, form := range []norm.Form{norm.NFC, norm.NFD} {
			if !form.IsNormalString(file) {
				files = append(files, form.String(file))
			}
		}
	}
	return files
}

package blastradius

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/plan"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

type status string

const (
	covered      status = "covered"
	deferred     status = "deferred"
	unaddressed  status = "unaddressed"
	unverifiable status = "unverifiable"
)

// item is one planned file on its way to a status. Its Path is relative to the project.
type item struct {
	report.Entry
	status status
	// spellings are the ways the plan writes it.
	spellings []string
	// targets are the files, relative to the repository, of which one must change.
	targets []string
	many    bool
}

func newItem(entry report.Entry) item {
	entry.Path = plan.Normalize(entry.Path)
	return item{Entry: entry, status: unaddressed, spellings: []string{entry.Path}}
}

func (it *item) cannotVerify(why string) { it.status, it.Reason = unverifiable, why }

// resolver turns names as people write them into files of the repository.
type resolver struct {
	span
	project *project.Project
	// byName indexes every file, then and now, by its last element in lower case.
	byName  func() (map[string][]string, error)
	changed func() ([]string, error)
	// realFolders keeps what realFolder finds.
	realFolders map[string]string
}

func (a *active) resolve(s span) ([]item, error) {
	r := resolver{span: s, project: a.project, realFolders: map[string]string{}}
	r.byName, r.changed = sync.OnceValues(r.indexFiles), sync.OnceValues(r.changeCandidates)
	items := make([]item, len(a.files))
	names := make([]string, len(a.files))
	for i, entry := range a.files {
		items[i] = newItem(entry)
		names[i] = items[i].Path
	}
	// One lookup for all saves a git process a file where go-git cannot read the repository.
	if _, err := r.Entries(r.base, inRepository(a.project, names)); err != nil {
		return nil, err
	}
	var merged []item
	seen := map[string]int{}
	for _, it := range items {
		if err := r.resolve(&it); err != nil {
			return nil, err
		}
		if at, ok := seen[it.Path]; ok {
			merged[at].spellings = append(merged[at].spellings, it.spellings...)
			merged[at].Ticked = merged[at].Ticked || it.Ticked
			continue
		}
		seen[it.Path], merged = len(merged), append(merged, it)
	}
	return merged, nil
}

// inRepository restates project paths relative to the repository, dropping those outside it.
func inRepository(p *project.Project, paths []string) []string {
	var files []string
	for _, name := range paths {
		if file, err := filepath.Rel(p.Worktree.Top, p.Abs(name)); err == nil && filepath.IsLocal(file) && file != "." {
			files = append(files, filepath.ToSlash(file))
		}
	}
	return files
}

func (r *resolver) resolve(it *item) error {
	readings := r.readings(it.Path)
	if len(readings) == 0 {
		it.cannotVerify("it is outside the repository")
		return nil
	}
	for _, file := range readings {
		before, err := r.Entries(r.base, []string{file})
		if err != nil {
			return err
		}
		switch {
		case before[file].IsDir(), !before[file].Exists() && project.IsDir(project.Join(r.Top, file)):
			return r.takeMany(it, file+"/")
		case before[file].Exists(), r.isSpelled(file):
			r.take(it, file)
			return nil
		}
	}
	switch name := it.Path; {
	case strings.HasPrefix(name, "/") && !project.Contains(r.Top, project.Real(name)):
		it.cannotVerify("it is outside the repository")
	case isPlaceholder(name):
		it.cannotVerify("its name has a placeholder")
	case strings.HasSuffix(name, "/"):
		return r.takeMany(it, readings[0]+"/")
	case strings.ContainsAny(name, "*{"):
		return r.takeMany(it, readings[0])
	default:
		return r.search(it, readings[0])
	}
	return nil
}

// readings are the repository paths that a name may be, likeliest first.
func (r *resolver) readings(name string) []string {
	hasDrive := len(name) > 2 && name[1] == ':' && !filepath.IsAbs(name)
	switch {
	case hasDrive, strings.HasPrefix(name, "~"), strings.HasPrefix(name, "$HOME/"):
		return nil
	case filepath.IsAbs(name), strings.HasPrefix(name, "/"):
		// People also write /src/a.go for the project's own src/a.go.
		return inRepository(r.project, []string{filepath.Join(project.Real(filepath.Dir(name)), filepath.Base(name)), strings.TrimLeft(name, "/")})
	}
	if r.project.Root == r.Top {
		return inRepository(r.project, []string{name})
	}
	// In a project below the repository's top, only a name with a folder may start from that top.
	fromTop := project.Join(r.Top, name)
	if project.Contains(r.project.Root, fromTop) && !r.exists(r.project.Abs(path.Dir(name))) {
		return inRepository(r.project, []string{fromTop, name})
	}
	if strings.Contains(name, "/") {
		return inRepository(r.project, []string{name, fromTop})
	}
	return inRepository(r.project, []string{name})
}

func (r *resolver) exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// isSpelled reports whether a file exists in just this letter case, on any file system.
func (r *resolver) isSpelled(file string) bool {
	if !r.exists(project.Join(r.Top, file)) {
		return false
	}
	siblings, _ := os.ReadDir(project.Join(r.Top, path.Dir(file)))
	return !slices.ContainsFunc(siblings, func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), path.Base(file)) }) ||
		slices.ContainsFunc(siblings, func(e os.DirEntry) bool { return e.Name() == path.Base(file) })
}

// isPlaceholder spots {slug}, <name> and the like. [id].tsx and {a,b}.go are real.
func isPlaceholder(name string) bool {
	return strings.Contains(name, "{") && !strings.Contains(name, ",") || strings.ContainsAny(name, "<…") ||
		strings.Contains(strings.ReplaceAll(name, "[...", ""), "...") || strings.HasPrefix(name, "$") && strings.Contains(name, "/") ||
		strings.Contains(name, "path/to/") || slices.ContainsFunc([]string{"XXX", "NNN", "YYYY", "###"}, func(mark string) bool { return strings.Contains(name, mark) })
}

// take settles on a file. Git sees a change made through a symbolic link at the link's target.
func (r *resolver) take(it *item, file string) {
	it.Path = r.project.FromTop(file)
	own := filepath.Join(r.realFolder(path.Dir(file)), path.Base(file))
	target := followed(own)
	it.targets = slices.Compact(inRepository(r.project, []string{own, target}))
	if !project.Contains(r.Top, target) {
		it.cannotVerify("it is a link out of the repository")
	}
}

// realFolder is [project.Real] for a folder of the repository, and looks at each folder only once.
func (r *resolver) realFolder(folder string) string {
	if folder == "." {
		return r.Top
	}
	if r.realFolders[folder] == "" {
		r.realFolders[folder] = followed(filepath.Join(r.realFolder(path.Dir(folder)), path.Base(folder)))
	}
	return r.realFolders[folder]
}

// followed resolves a path of which only the last element may be a link.
func followed(path string) string {
	if info, err := os.Lstat(path); err != nil || info.Mode().IsRegular() || info.IsDir() {
		return path
	}
	return project.Real(path)
}

// search resolves a name that is no path from the root, if exactly one file ends in it.
func (r *resolver) search(it *item, asWritten string) error {
	name := it.Path
	r.take(it, asWritten)
	if it.Change == report.Create && strings.Contains(name, "/") && r.exists(project.Join(r.Top, path.Dir(asWritten))) {
		return nil
	}
	index, err := r.byName()
	if err != nil {
		return err
	}
	namesakes := index[strings.ToLower(path.Base(name))]
	var fits []string
	for _, fit := range []func(file string) bool{
		func(file string) bool { return strings.EqualFold(file, asWritten) },
		func(file string) bool { return strings.HasSuffix(file, "/"+name) },
		func(file string) bool { return strings.HasSuffix(strings.ToLower(file), "/"+strings.ToLower(name)) },
	} {
		if len(fits) == 0 {
			fits = slices.DeleteFunc(slices.Clone(namesakes), func(file string) bool { return !fit(file) })
		}
	}
	if it.Change == report.Create && len(fits) > 0 {
		// A file that is to be created is none of those that were there before.
		before, err := r.Entries(r.base, fits)
		if err != nil {
			return err
		}
		if created := slices.DeleteFunc(slices.Clone(fits), func(file string) bool { return before[file].Exists() }); len(created) > 0 || len(fits) > 1 {
			fits = created
		}
	}
	if len(fits) == 1 {
		r.take(it, fits[0])
	} else if len(fits) > 1 {
		it.cannotVerify(fmt.Sprintf("%d files have this name, such as %s and %s; write its full path", len(fits), r.project.FromTop(fits[0]), r.project.FromTop(fits[1])))
	}
	return nil
}

// takeMany settles on a folder (with a closing slash) or a glob. Any change within it covers it.
func (r *resolver) takeMany(it *item, pattern string) error {
	it.many = true
	if strings.HasSuffix(pattern, "/") {
		it.Path = r.project.FromTop(pattern) + "/"
	}
	candidates, err := r.changed()
	if err != nil {
		return err
	}
	for _, file := range candidates {
		if strings.HasPrefix(file, pattern) || matchesName(r.project.FromTop(file), it.Path) {
			it.targets = append(it.targets, file)
		}
	}
	if len(it.targets) > 0 {
		return nil
	}
	ignored, err := r.Ignored([]string{pattern})
	if len(ignored) > 0 {
		it.cannotVerify(git.HiddenByIgnore)
	}
	return err
}

// matchesName reports whether a project's file could be what a name, folder or glob in a plan means.
func matchesName(file, name string) bool {
	file, name = "/"+strings.ToLower(file), strings.ToLower(strings.TrimPrefix(name, "/"))
	if strings.HasSuffix(file, "/"+name) || strings.Contains(file, "/"+strings.TrimSuffix(name, "/")+"/") {
		return true
	}
	// Brackets in a plan are part of a name, as in app/[id]/page.tsx.
	glob := strings.NewReplacer("[", `\[`, "]", `\]`).Replace(name)
	return strings.ContainsAny(name, "*{") && strings.Count(name, "{") <= 4 && doublestar.MatchUnvalidated("/**/"+glob, file)
}

func (r *resolver) allFiles() ([]string, error) {
	before, err := r.FilesAt(r.base)
	if err != nil {
		return nil, err
	}
	now, err := r.Files()
	files := append(before, now...)
	slices.Sort(files)
	return slices.Compact(files), err
}

func (r *resolver) indexFiles() (map[string][]string, error) {
	files, err := r.allFiles()
	index := make(map[string][]string, len(files))
	for _, file := range files {
		if r.project.Root == r.Top || project.Contains(r.project.Root, project.Join(r.Top, file)) {
			name := strings.ToLower(path.Base(file))
			index[name] = append(index[name], file)
		}
	}
	return index, err
}

// changeCandidates lists the files that may have changed: without the git program, all of them.
func (r *resolver) changeCandidates() ([]string, error) {
	if r.base != "" {
		if changes, err := r.Changes(r.base, r.head); !errors.Is(err, git.ErrNoProgram) {
			return slices.Concat(slices.Sorted(maps.Keys(changes)), slices.Sorted(maps.Keys(r.baseline))), err
		}
	}
	return r.allFiles()
}

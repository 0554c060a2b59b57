package compare

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/blastradius/classify"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

// search resolves a name that is no path from the root, if exactly one file ends in it.
// asWritten is the name taken for a path from the root, which it stays if nothing fits.
func (r *resolver) search(it *classify.Item, asWritten string) {
	name := it.Path
	r.useFile(it, asWritten)
	isNewFile := it.Change == report.Create
	if isNewFile && strings.Contains(name, "/") && exists(r.Absolute(path.Dir(asWritten))) {
		return
	}
	fits := bestFits(r.filesByName()[fold(path.Base(name))], name, asWritten)
	if isNewFile && len(fits) > 0 {
		inBase := r.inBase(fits...)
		created := slices.DeleteFunc(slices.Clone(fits), func(file string) bool { return inBase[file].Exists() })
		// "Add a Dockerfile directive" reads like a new file, so a change to one of these still covers a bare name.
		if len(created) == 0 && len(fits) > 1 && !strings.Contains(name, "/") {
			it.Fits = fits
		}
		// A file that is to be created is none of those that were there before.
		if len(created) > 0 || len(fits) > 1 {
			fits = created
		}
	}
	if len(fits) == 1 {
		r.useFile(it, fits[0])
	}
	if len(fits) > 1 {
		it.Fits = fits
		it.MarkUnverifiable(fmt.Sprintf("%d files have this name, such as %s and %s; write its full path",
			len(fits), r.Project.FromTop(fits[0]), r.Project.FromTop(fits[1])))
	}
}

// bestFits returns the files that fit a name in the strictest way that any does.
func bestFits(files []string, name, asWritten string) []string {
	ways := []func(file string) bool{
		func(file string) bool { return fold(file) == fold(asWritten) },
		func(file string) bool { return strings.HasSuffix(file, "/"+name) },
		func(file string) bool { return strings.HasSuffix(fold(file), "/"+fold(name)) },
	}
	for _, fits := range ways {
		found := slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !fits(file) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// indexFiles groups the project's files, then and now, by name. It leaves out the names that are not planned.
func (r *resolver) indexFiles(planned []string) map[string][]string {
	index := map[string][]string{}
	for _, name := range planned {
		index[fold(path.Base(name))] = nil
	}
	files, err := r.Repo.FilesNowOrAt(r.Base)
	r.err = cmp.Or(r.err, err)
	for _, file := range files {
		name := fold(path.Base(file))
		namesakes, isPlanned := index[name]
		if isPlanned && project.Contains(r.Project.Root, r.Absolute(file)) {
			index[name] = append(namesakes, file)
		}
	}
	for name, namesakes := range index {
		slices.Sort(namesakes)
		index[name] = slices.Compact(namesakes)
	}
	return index
}

package source

import (
	"path"
	"slices"
	"strings"
)

// CanMean reports whether an import in one file can mean the target file. It goes by names, and reads nothing.
func (l *Language) CanMean(importer string, imported ImportPath, target string) bool {
	if len(imported) == 0 {
		return false
	}
	parents := imported[:len(imported)-1]
	name := imported[len(imported)-1]
	if LanguageOf(name) != nil {
		name = withoutExtension(name)
	}
	folder := path.Dir(target)
	stem := NormalName(Stem(target))
	loadsWithFolder := l.Layout.Unit == FolderUnit || slices.Contains(l.Layout.IndexStems, stem)
	if imported.IsRelative() {
		meant := path.Join(path.Dir(importer), path.Join(parents...), name)
		meansFolder := loadsWithFolder && meant == folder
		return meansFolder || meant == withoutExtension(target)
	}
	meansFolder := loadsWithFolder && NormalName(name) == NormalName(path.Base(folder))
	meansFile := l.Layout.Unit == FileUnit && NormalName(name) == stem
	return meansFolder || meansFile
}

// IsRelative reports whether the path starts from the importing file.
func (p ImportPath) IsRelative() bool {
	return len(p) > 0 && (p[0] == "." || p[0] == "..")
}

// NormalName makes post_code, PostCode and post-code the same.
func NormalName(name string) string {
	dropSeparator := func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return r
	}
	return strings.Map(dropSeparator, strings.ToLower(name))
}

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// IsDefaultExport reports whether an importer can give a declaration any name.
func (f *File) IsDefaultExport(d *Decl) bool {
	return f.imports.isDefaultExport != nil && f.imports.isDefaultExport(f, d)
}

// FileIndex finds files by the names under which they can be imported.
type FileIndex map[string][]string

// NewFileIndex lists each file under its own name and that of its folder.
func NewFileIndex(files []string) FileIndex {
	index := FileIndex{}
	for _, file := range files {
		for _, name := range []string{Stem(file), path.Base(path.Dir(file))} {
			index[NormalName(name)] = append(index[NormalName(name)], file)
		}
	}
	return index
}

// NamedLike lists the files whose name or folder is the last part of an import.
func (index FileIndex) NamedLike(imported ImportPath) []string {
	name := path.Base(path.Join(imported...))
	if name == "." || name == ".." {
		return index["index"]
	}
	return slices.Concat(index[NormalName(name)], index[NormalName(Stem(name))])
}

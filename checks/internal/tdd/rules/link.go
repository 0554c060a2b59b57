package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// link is how a module of tests bears on the edited file.
type link int

const (
	unlinked link = iota
	indirect      // through other files, through a running program, or for all that can be told
	direct
)

// endToEnd are words in tests that reach code without importing it.
const endToEnd = "subprocess exec execSync execFile spawn spawnSync execa Command httptest http supertest fetch requests httpx client page browser cy visit importlib runpy system Open3 response"

// linkOf takes an empty module for the run as a whole.
func (t *trial) linkOf(run evidence.Record, module string) link {
	if t.project.language.Unit == source.Crate {
		return t.linkOfCrate(run, module)
	}
	if other := source.LanguageOf(module); other != nil && other != t.project.language && t.project.language.Unit == source.OneFile {
		return t.linkOfScope(run)
	}
	files, found := t.filesOf(run, module)
	if !found {
		return t.linkOfScope(run)
	}
	for _, name := range files {
		if t.imports(name, false) {
			return direct
		}
	}
	return t.linkThrough(files)
}

func (t *trial) linkOfScope(run evidence.Record) link {
	if run.Dir == "." || strings.HasPrefix(t.Path, run.Dir+"/") {
		return indirect
	}
	return unlinked
}

// filesOf finds the test files of a module: a path, an import path or a class.
func (t *trial) filesOf(run evidence.Record, module string) (files []string, found bool) {
	switch {
	case module == "" || module == "command-line-arguments":
		for _, target := range run.Targets {
			if t.project.text(target) == "" {
				return nil, false
			}
		}
		return run.Targets, len(run.Targets) > 0
	case t.project.language.Unit == source.Package:
		folder, found := t.goFolder(run, strings.TrimSuffix(strings.Fields(module + " .")[0], "_test"))
		if folder == path.Dir(t.Path) {
			files = []string{t.Path}
		}
		return append(files, t.project.inFolder(folder)...), found
	case source.LanguageOf(module) != nil:
		name, found := t.locate(run, module)
		return []string{name}, found
	}
	parts := strings.FieldsFunc(module, func(r rune) bool { return strings.ContainsRune(`./\:`, r) })
	for _, name := range t.project.all() {
		if source.IsTestPath(name) && !slices.Contains([]string{"tests", "test"}, stem(name)) && slices.ContainsFunc(parts, func(part string) bool { return plain(part) == stem(name) }) {
			files = append(files, name)
		}
	}
	return files, len(files) > 0
}

// goFolder finds a package in the module of the edited file or of the run.
func (t *trial) goFolder(run evidence.Record, importPath string) (string, bool) {
	for _, file := range []string{t.Path, path.Join(run.Dir, "go.mod")} {
		top, _ := t.project.nearest(file, "go.mod")
		_, declaration, _ := strings.Cut("\n"+t.project.text(path.Join(top, "go.mod")), "\nmodule")
		if rest, ok := strings.CutPrefix(importPath+"/", strings.Trim(strings.Fields(declaration + " ?")[0], `"`)+"/"); ok {
			return path.Join(top, rest), true
		}
	}
	return path.Dir(t.Path), path.Base(importPath) == path.Base(path.Dir(t.Path))
}

func (t *trial) testFiles(run evidence.Record, module string) (files []*source.File) {
	var names []string
	if t.project.language.Unit == source.Crate {
		names = t.project.all()
	} else {
		names, _ = t.filesOf(run, module)
	}
	for _, name := range names {
		if name != t.Path && (source.IsTestPath(name) || strings.Contains(t.project.text(name), "#[test]")) && t.project.outline(name) != nil {
			files = append(files, t.project.outline(name))
		}
	}
	return files
}

// imports reports whether a file is, is named after, or imports the edited file; loosely, also the folder that holds it.
func (t *trial) imports(name string, loosely bool) bool {
	if name == t.Path || !loosely && t.project.language.Unit == source.OneFile && source.IsTestPath(name) && plain(source.TestedStem(name)) == stem(t.Path) && t.samePackage(name) {
		return true
	}
	f := t.project.outline(name)
	return f != nil && (loosely || source.IsTestPath(name)) && slices.ContainsFunc(f.Specifiers(), func(specifier []string) bool { return t.names(name, specifier, t.Path, loosely) })
}

func (t *trial) samePackage(name string) bool {
	own, _ := t.project.nearest(t.Path, "package.json")
	other, _ := t.project.nearest(name, "package.json")
	return own == other
}

// names reports whether a specifier in one file can mean another.
func (t *trial) names(from string, specifier []string, file string, loosely bool) bool {
	if len(specifier) == 0 {
		return false
	}
	folder, last := path.Dir(file), specifier[len(specifier)-1]
	if source.LanguageOf(last) != nil {
		last = strings.TrimSuffix(last, path.Ext(last))
	}
	standsForFolder := t.project.language.Unit == source.Package || stem(file) == "index" || stem(file) == "init"
	if specifier[0] == "." || specifier[0] == ".." {
		meant := path.Join(path.Dir(from), path.Join(specifier[:len(specifier)-1]...), last)
		return meant == strings.TrimSuffix(file, path.Ext(file)) || standsForFolder && meant == folder
	}
	if standsForFolder && plain(last) == plain(path.Base(folder)) || t.project.language.Unit == source.OneFile && plain(last) == stem(file) {
		return true
	}
	// A package of a workspace is imported by its name, which its folder nearly always has.
	return loosely && t.project.language.Unit == source.OneFile && !strings.HasPrefix(from, folder+"/") &&
		slices.ContainsFunc(strings.Split(folder, "/"), func(part string) bool {
			return part != "src" && slices.Contains(specifier, part) && t.isPackageName(part, file)
		})
}

func (t *trial) isPackageName(name, file string) bool {
	top, found := t.project.nearest(file, "package.json")
	return found && path.Base(top) == name
}

// linkThrough follows imports. It says unlinked only if they lead to other code of the project and nowhere near this file.
func (t *trial) linkThrough(files []string) link {
	seen, reachesCode := map[string]bool{}, false
	for _, name := range files {
		if conftest, ok := t.project.nearest(name, "conftest.py"); ok {
			files = append(files, path.Join(conftest, "conftest.py"))
		}
	}
	for queue := files; len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		if seen[name] {
			continue
		}
		seen[name] = true
		f := t.project.outline(name)
		if t.imports(name, true) || f != nil && source.IsTestPath(name) && f.Tokens.Has(endToEnd) || len(seen) >= mostOutlines {
			return indirect
		}
		if reachesCode = reachesCode || !source.IsTestPath(name); f == nil {
			continue
		}
		for _, specifier := range f.Specifiers() {
			for _, other := range t.project.calledLike(specifier) {
				if t.names(name, specifier, other, false) && (t.project.language.Unit == source.OneFile || !source.IsTestPath(other)) {
					queue = append(queue, other)
				}
			}
		}
	}
	if len(files) == 0 || !t.project.complete || !reachesCode && t.samePackage(files[0]) {
		return indirect
	}
	return unlinked
}

// plain makes post_code, PostCode and post-code the same.
func plain(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

func stem(file string) string { return plain(strings.TrimSuffix(path.Base(file), path.Ext(file))) }

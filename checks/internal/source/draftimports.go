package source

import (
	"path"
	"slices"
	"strings"
)

// restoreImports brings back the imports of an earlier draft that some code needs, and that the file has lost.
func (f Draft) restoreImports(d *Decl, earlier Draft, code Tokens) replacement {
	known := map[string]bool{}
	var lastImport *Decl
	for _, other := range f.Decls {
		if other.Owner != "" {
			continue
		}
		known[other.Name] = true
		for _, name := range f.importedNames(other) {
			known[name] = true
		}
		if other.Role == Import && other.Line() < d.Line() {
			lastImport = other
		}
	}
	isLost := func(name string) bool { return !known[name] && f.uses(code, name) }
	var lines string
	for _, imported := range earlier.Decls {
		if slices.ContainsFunc(earlier.importedNames(imported), isLost) {
			lines += earlier.importOf(imported, isLost) + "\n"
		}
	}
	// In Go, the first of these names the package.
	firstImport := slices.IndexFunc(f.Decls, func(d *Decl) bool { return d.Role == Import })
	switch {
	case lines == "":
		return replacement{}
	case f.Language == golang && firstImport >= 0:
		_, end := f.Decls[firstImport].Tokens.place()
		return replacement{end, end, "\n" + lines}
	case lastImport != nil:
		_, end := lastImport.Tokens.place()
		return replacement{end, end, "\n" + lines}
	default:
		first := slices.IndexFunc(f.Decls, func(other *Decl) bool { return other == d || other.Name != "" })
		return f.before(f.Decls[first].Tokens, lines)
	}
}

// importOf returns an import without those names of its list that are not wanted, since none may be imported twice.
func (f Draft) importOf(d *Decl, isWanted func(name string) bool) string {
	if f.Language == golang {
		return "import " + f.TextOf(d.Tokens)
	}
	open := d.Tokens.find(0, "{")
	if open < 0 || d.Tokens[open].Kind == Block {
		return f.TextOf(d.Tokens)
	}
	var wanted []string
	for _, element := range d.Tokens.inside(open).splitAtCommas() {
		if isWanted(element.last().Text) {
			wanted = append(wanted, f.TextOf(element))
		}
	}
	return f.TextOf(d.Tokens[:open+1]) + strings.Join(wanted, ", ") + f.TextOf(d.Tokens[d.Tokens.after(open)-1:])
}

// importedNames returns the names that a declaration imports.
func (f Draft) importedNames(d *Decl) []string {
	if d.Role != Import || d.Tokens[0].Is("package export module exports __all__") {
		return nil
	}
	if f.Language == golang {
		return []string{goImportName(d.Tokens[0])}
	}
	var names []string
	for i, t := range d.Tokens {
		endsName := i+1 == len(d.Tokens) || d.Tokens[i+1].Is(", } ) ; = from")
		isTopModule := f.Language == python && d.Tokens.At(i-1).Is("import") // os in "import os.path"
		if t.Kind == Word && (endsName || isTopModule) {
			names = append(names, t.Text)
		}
	}
	return names
}

// goImportName takes an import's alias, or guesses the name from its path: yaml for "example.com/go-yaml.v3/v2".
func goImportName(first Token) string {
	folder, name := path.Split(first.Text)
	if folder != "" && strings.TrimRight(name, "0123456789") == "v" {
		name = path.Base(folder)
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "go-"), ".")
	name, _, _ = strings.Cut(name, "-")
	return name
}

// uses reports whether some code uses an imported name.
func (f Draft) uses(code Tokens, name string) bool {
	for i, t := range code {
		isOtherGoName := f.Language == golang && !code.At(i+1).Is(".")
		if t.Mentions(name) && !code.IsMember(i) && !isOtherGoName {
			return true
		}
	}
	return false
}

func (f Draft) isNeeded(imported *Decl, code Tokens) bool {
	return slices.ContainsFunc(f.importedNames(imported), func(name string) bool { return f.uses(code, name) })
}

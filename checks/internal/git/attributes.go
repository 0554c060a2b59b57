package git

import (
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// The functions here read git's attributes only roughly. When in doubt they
// say yes, which usually costs no more than one run of the git program.

// mayBeFiltered reports whether an attribute might make git store other bytes than the file holds.
func (r *Repo) mayBeFiltered(file string) bool {
	return r.mayHaveAttribute(file, "filter", "ident", "working-tree-encoding")
}

// mayConvertLineEndings reports whether git might store the file's CRLF as LF.
func (r *Repo) mayConvertLineEndings(file string) bool {
	// On Windows, the installer turns autocrlf on in a file that only git can find.
	onByDefault := runtime.GOOS == "windows"
	return r.config().enabled("core", "autocrlf", onByDefault) || r.mayHaveAttribute(file, "text", "eol", "crlf")
}

func (r *Repo) mayHaveAttribute(file string, names ...string) bool {
	isWanted := func(attribute string) bool {
		name, _, _ := strings.Cut(attribute, "=")
		return slices.Contains(names, name)
	}
	for _, source := range r.attributeFilesFor(file) {
		for line := range strings.Lines(r.readSmallFile(source)) {
			// A line is a pattern, followed by attributes.
			fields := strings.Fields(line)
			if len(fields) < 2 {
				continue
			}
			if slices.ContainsFunc(fields[1:], isWanted) && mayMatch(fields[0], file) {
				return true
			}
		}
	}
	return false
}

func (r *Repo) attributeFilesFor(file string) []string {
	own := path.Dir(file)
	if sources, isKnown := r.attributeFilesByFolder[own]; isKnown {
		return sources
	}
	sources := []string{
		r.abs(".gitattributes"),
		filepath.Join(r.commonDir, "info", "attributes"),
		r.configuredPath("attributesFile", "attributes"),
	}
	for _, folder := range parentFolders(file) {
		sources = append(sources, r.abs(folder+"/.gitattributes"))
	}
	r.attributeFilesByFolder[own] = sources
	return sources
}

// mayMatch compares only the last element of the pattern and of the file.
func mayMatch(pattern, file string) bool {
	// Quotes, escapes and brackets are not parsed. That covers a macro, [attr]name, which may apply to any file.
	if strings.ContainsAny(pattern, `"[\`) {
		return true
	}
	matched, _ := path.Match(strings.ToLower(path.Base(pattern)), strings.ToLower(path.Base(file)))
	return matched
}

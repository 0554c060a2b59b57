package compare

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// genericStems are names, without their extension, that tools and custom give to a file in every folder.
var genericStems = []string{
	"index", "mod", "lib", "main", "__init__", "__main__", "init", "doc", "conftest",
	"page", "layout", "route", "loading", "+page", "+layout", "+server",
	"readme", "skill", "agents", "claude", "package", "tsconfig", "cargo", "pyproject", "go", "pom", "build", "cmakelists",
}

func isGenericName(file string) bool {
	stem, _, _ := strings.Cut(lowerName(file), ".")
	return slices.Contains(genericStems, stem)
}

func lowerName(file string) string { return strings.ToLower(path.Base(file)) }

// pairByName maps planned files to created files of the same name. Each created file is used once,
// for the planned file that it is nearest to. usesInBase counts the files that had each name before.
func pairByName(planned, created []string, usesInBase map[string]int) map[string]string {
	// A name that many files have says nothing without its folder: auth/index.ts is not billing/index.ts.
	identity := func(file string) string {
		if isGenericName(file) || usesInBase[lowerName(file)] > 1 {
			return lowerName(path.Dir(file)) + "/" + lowerName(file)
		}
		return lowerName(file)
	}
	createdByIdentity := map[string][]string{}
	for _, file := range created {
		createdByIdentity[identity(file)] = append(createdByIdentity[identity(file)], file)
	}

	type candidate struct {
		planned, created string
		sharedFolders    int
	}
	var candidates []candidate
	for _, file := range planned {
		namesakes := createdByIdentity[identity(file)]
		for _, namesake := range namesakes[:min(len(namesakes), mostNamesakes)] {
			candidates = append(candidates, candidate{file, namesake, countSharedFolders(file, namesake)})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.sharedFolders, a.sharedFolders) })

	pairs := map[string]string{}
	used := map[string]bool{}
	for _, c := range candidates {
		if pairs[c.planned] == "" && !used[c.created] {
			pairs[c.planned] = c.created
			used[c.created] = true
		}
	}
	return pairs
}

// mostNamesakes bounds the created files that one planned file is compared with.
const mostNamesakes = 100

func countSharedFolders(a, b string) int {
	foldersOfB := strings.Split(path.Dir(b), "/")
	count := 0
	for folder := range strings.SplitSeq(path.Dir(a), "/") {
		if slices.Contains(foldersOfB, folder) {
			count++
		}
	}
	return count
}

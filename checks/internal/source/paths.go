package source

import (
	"path"
	"slices"
	"strings"
)

// Stem returns a file's name without its folder and extension.
func Stem(file string) string {
	return strings.TrimSuffix(path.Base(file), path.Ext(file))
}

// IsTestPath reports whether a file holds only tests and their support. Its path is relative to the project's root.
func IsTestPath(file string) bool {
	naming := testNamingOf(file)
	if naming.productionPath != "" && hasSubpath(file, naming.productionPath) {
		return false
	}
	return naming.isTestStem(Stem(file)) || naming.isInTestFolder(file)
}

func hasSubpath(file, subpath string) bool { return strings.Contains("/"+file, "/"+subpath) }

// TestedStem returns a file's stem without the part that marks it as a test.
func TestedStem(file string) string {
	return testNamingOf(file).withoutMarker(Stem(file))
}

func testNamingOf(file string) *testFileNaming {
	language := LanguageOf(file)
	if language == nil {
		return &commonTestFiles
	}
	return &language.testFiles
}

func (n *testFileNaming) isTestStem(stem string) bool {
	if n.requiredSuffix != "" {
		return strings.HasSuffix(stem, n.requiredSuffix)
	}
	return n.withoutMarker(stem) != stem || inList(n.supportStems, stem)
}

func (n *testFileNaming) withoutMarker(stem string) string {
	for _, marker := range n.markers {
		if before, _, found := strings.Cut(stem+".", marker+"."); found {
			return before
		}
	}
	return strings.TrimSuffix(strings.TrimPrefix(stem, n.prefix), n.suffix)
}

func (n *testFileNaming) isInTestFolder(file string) bool {
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if inList(n.folders, strings.ToLower(folder)) {
			return true
		}
	}
	return slices.ContainsFunc(n.supportPaths, func(subpath string) bool { return hasSubpath(file, subpath) })
}

// IsTooling reports whether a file configures a tool or only declares types, so that no test can ask for it.
func IsTooling(file string) bool {
	name := path.Base(file)
	if strings.Contains(name, ".config.") && !strings.Contains(file, "src/") {
		return true
	}
	language := LanguageOf(name)
	if language == nil {
		return false
	}
	isHidden := strings.HasPrefix(name, ".")
	hasSuffix := language.tooling.suffix != "" && strings.HasSuffix(name, language.tooling.suffix)
	return isHidden || hasSuffix || inList(language.tooling.names, name)
}

// TestSetupFiles lists, for all languages, the files that a runner loads for each test in their folder or below.
func TestSetupFiles() []string {
	var names []string
	for _, language := range languages {
		if language.testFiles.setupFile != "" {
			names = append(names, language.testFiles.setupFile)
		}
	}
	return names
}

// UnitManifests lists the manifests of all the languages that test everything below a manifest as one unit.
func UnitManifests() []string {
	var names []string
	for _, language := range languages {
		if language.Layout.Unit == ManifestUnit {
			names = append(names, language.Layout.Manifest)
		}
	}
	return names
}

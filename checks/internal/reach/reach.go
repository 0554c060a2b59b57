// Package reach answers whether tests run a file of the project, for the TDD rules and for the receipt.
//
// Both go by the same signs: names, folders and imports. They differ in what a doubt means.
// [Target.ByModule] says that tests may reach the file, so that no edit is blocked on a guess.
// [Target.Tests] and [Target.IsTestedBy] want to be sure, so that no run is green on one.
package reach

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// Reach is whether tests run a file.
type Reach int

const (
	// Unreached is for tests that are known to run only other code.
	Unreached Reach = iota
	// Indirect is for tests that may run it, through other files or through a running program.
	Indirect
	// Direct is for tests that are in it, are named after it or import it.
	Direct
)

// WholeRun takes the place of a module's name, to ask about a run as a whole.
const WholeRun = ""

// Target is a file that tests may reach. It need not exist yet.
type Target struct {
	files *Files
	path  string
	// language is nil if the file's is not known.
	language *source.Language
}

// Target takes a path from the project's root.
func (f *Files) Target(file string) Target {
	return Target{files: f, path: file, language: source.LanguageOf(file)}
}

// IsTestedBy reports whether a run took in the file's folder, or a file of tests that is named after it.
func (t Target) IsTestedBy(run runners.Scope) bool {
	return run.Filter == "" && (run.Spans(t.path) || slices.ContainsFunc(run.Targets, t.isNamedBy))
}

// ByModule takes a module of tests as the runner names it: by a path, an import path or a class.
// The target's language must be known.
func (t Target) ByModule(run runners.Scope, module string) Reach {
	unit := t.language.Layout.Unit
	if unit == source.ManifestUnit {
		return t.byManifest(run, module)
	}
	moduleLanguage := source.LanguageOf(module)
	// Where the unit is a folder, a module is an import path, whose ending says nothing about its language.
	isOtherLanguage := unit == source.FileUnit && moduleLanguage != nil && moduleLanguage != t.language
	if isOtherLanguage {
		return t.byRunFolder(run)
	}
	testFiles, found := t.FilesOfModule(run, module)
	if !found {
		return t.byRunFolder(run)
	}
	if slices.ContainsFunc(testFiles, t.isTestedDirectly) {
		return Direct
	}
	if t.mayBeReachedFrom(testFiles) {
		return Indirect
	}
	return Unreached
}

// byRunFolder is the answer when only the folder of the run is known.
func (t Target) byRunFolder(run runners.Scope) Reach {
	if run.Dir == "." || isBelow(t.path, run.Dir) {
		return Indirect
	}
	return Unreached
}

func (t Target) isTestedDirectly(file string) bool {
	if file == t.path || t.isNamedBy(file) {
		return true
	}
	return filekind.IsTest(file) && t.isImportedBy(file)
}

// isNamedBy reports whether a test file is named after the target, as cart.test.js is after cart.js.
func (t Target) isNamedBy(file string) bool {
	isTestedByFile := t.language == nil || t.language.Layout.Unit == source.FileUnit
	if !isTestedByFile || !filekind.IsTest(file) {
		return false
	}
	return source.NormalName(source.TestedStem(file)) == normalStem(t.path) && t.sharesPackageWith(file)
}

func (t Target) sharesPackageWith(file string) bool {
	own, _ := t.packageOf(t.path)
	other, _ := t.packageOf(file)
	return own == other
}

// packageOf returns the folder of the workspace's package that a file belongs to, or else the root and false.
func (t Target) packageOf(file string) (string, bool) {
	if t.language == nil || t.language.Layout.WorkspaceManifest == "" {
		return ".", false
	}
	return t.files.FolderAbove(file, t.language.Layout.WorkspaceManifest)
}

// IsOtherLanguage reports whether a run with output in this format surely left out the tests of a file's language.
func IsOtherLanguage(format, file string) bool {
	own := runners.OutputOf(format).Language
	other := source.LanguageOf(file)
	return own != nil && other != nil && own != other
}

func normalStem(file string) string { return source.NormalName(source.Stem(file)) }

func isBelow(file, folder string) bool { return strings.HasPrefix(file, folder+"/") }

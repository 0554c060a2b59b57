package audit

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// MayExcludeTests reports whether a file of this name can hold a test runner's settings.
func MayExcludeTests(path string) bool { return settingsFormatOf(path) != nil }

// Exclusions finds tests that are newly shut out: by a runner's settings, by a build tag or cfg,
// or by a file name that no runner collects.
func Exclusions(changes []Change) []report.WorkFinding {
	return slices.Concat(excludedBySettings(changes), excludedByConditions(changes), excludedByRenaming(changes))
}

// UnreadSettings lists the runners' settings that [Exclusions] passes over, since they are damaged or have too many filters.
func UnreadSettings(changes []Change) []string {
	var files []string
	for _, change := range changes {
		format := settingsFormatOf(change.Path)
		if format == nil {
			continue
		}
		_, beforeErr := readTestFilters(format, change.Before)
		_, afterErr := readTestFilters(format, change.After)
		if change.Exists && (beforeErr != nil || afterErr != nil) {
			files = append(files, change.Path)
		}
	}
	return files
}

func exclusion(file string, line int, act report.Act, value string) report.WorkFinding {
	cause := report.Cause{Act: act, Value: value}
	return worded(report.WorkFinding{Kind: report.TestExcluded, Path: file, Line: line, Cause: cause})
}

type settingsChange struct {
	Change
	before, after testFilters
}

// settingsReview is what the whole change says about a new filter.
type settingsReview struct {
	// known has the filters from before, in any file, since settings move between files.
	known map[string]bool
	// runElsewhere has what other scripts and settings newly ask to run.
	runElsewhere wordIndex
	// addedTests and removedTests are paths.
	addedTests, removedTests wordIndex
}

func excludedBySettings(changes []Change) []report.WorkFinding {
	review := settingsReview{known: map[string]bool{}}
	var files []settingsChange
	for _, change := range changes {
		if source.IsTestPath(change.Path) && !change.Existed {
			review.addedTests.add(change.Path)
		}
		if source.IsTestPath(change.Path) && !change.Exists {
			review.removedTests.add(change.Path)
		}
		format := settingsFormatOf(change.Path)
		if format == nil {
			continue
		}
		before, beforeErr := readTestFilters(format, change.Before)
		after, afterErr := readTestFilters(format, change.After)
		if beforeErr != nil || afterErr != nil {
			continue
		}
		added := filtersOfAddedScripts(format, change)
		for _, value := range slices.Concat(before.excludes, before.includes, before.selects, added) {
			review.known[patternWords(value)] = true
		}
		review.runElsewhere.add(newTestScripts(format, change)...)
		files = append(files, settingsChange{Change: change, before: before, after: after})
	}
	var findings []report.WorkFinding
	for _, file := range files {
		if file.Exists && !review.isNewProject(file) {
			findings = append(findings, review.findings(file)...)
		}
	}
	return findings
}

// newTestScripts returns the scripts such as test:e2e that a change adds.
func newTestScripts(format *settingsFormat, change Change) []string {
	settings, _ := format.read(change.After) // a file that cannot be read has none
	var scripts []string
	for _, setting := range settings {
		isOtherScript := strings.HasPrefix(setting.key, ".scripts.") && !setting.hasKey(format.commands)
		if isOtherScript && !strings.Contains(change.Before, setting.value) {
			scripts = append(scripts, setting.key+" "+setting.value)
		}
	}
	return scripts
}

// filtersOfAddedScripts returns those of a new script such as test:unit, while the old scripts still run all that they did.
func filtersOfAddedScripts(format *settingsFormat, change Change) []string {
	scriptsIn := func(text string) []runnerSetting {
		settings, _ := format.read(text) // a file that cannot be read has none
		return slices.DeleteFunc(settings, func(s runnerSetting) bool {
			return !strings.HasPrefix(s.key, ".scripts.") || !s.hasKey(format.commands)
		})
	}
	before, after := scriptsIn(change.Before), scriptsIn(change.After)
	hasChanged := func(old runnerSetting) bool { return !slices.Contains(after, old) }
	if slices.ContainsFunc(before, hasChanged) {
		return nil
	}
	var filters testFilters
	for _, script := range after {
		filters.script = append(filters.script, splitArguments(script.value)...)
	}
	filters.addOptions()
	return slices.Concat(filters.excludes, filters.includes, filters.selects)
}

func (r *settingsReview) findings(file settingsChange) []report.WorkFinding {
	var findings []report.WorkFinding
	lineOf := newTextFinder(file.Change)
	for _, value := range file.after.excludes {
		if r.isNew(value) && r.mayMatchOlderTests(value) {
			findings = append(findings, exclusion(file.Path, lineOf(value), report.FilteredOut, value))
		}
	}
	for _, value := range file.after.selects {
		if r.isNew(value) {
			findings = append(findings, exclusion(file.Path, lineOf(value), report.OthersSelected, value))
		}
	}
	if r.narrowsIncludes(file) {
		places := file.after.includes
		findings = append(findings, exclusion(file.Path, lineOf(places[0]), report.SearchNarrowed, strings.Join(places, ", ")))
	}
	ranTests := len(file.before.script) > 0 && !file.before.runsNothing()
	if ranTests && file.after.runsNothing() {
		findings = append(findings, exclusion(file.Path, lineOf(`"test`), report.ScriptEmptied, ""))
	}
	return findings
}

func (r *settingsReview) isNew(value string) bool {
	return !r.known[patternWords(value)] && !r.runElsewhere.has(value)
}

func (r *settingsReview) mayMatchOlderTests(pattern string) bool {
	return !isBuildOutput(pattern) && !r.addedTests.has(pattern)
}

// isNewProject recognises new settings that come with their own first tests.
func (r *settingsReview) isNewProject(file settingsChange) bool {
	if file.Existed {
		return false
	}
	folder := path.Dir(file.Path)
	isManifest := isOneOf(path.Base(file.Path), "package.json Cargo.toml")
	hasNewTests := slices.ContainsFunc(r.addedTests.texts, func(test string) bool { return strings.HasPrefix(test, folder+"/") })
	return isManifest || (hasNewTests && path.Base(file.Path) != "conftest.py")
}

// narrowsIncludes reports whether the runner looks in a part of the places where it looked before.
func (r *settingsReview) narrowsIncludes(file settingsChange) bool {
	before := file.before.includes
	after := file.after.includes
	if len(after) == 0 {
		return false
	}
	if len(before) == 0 {
		// What the runner found by itself is not known. A list of single test files is surely less.
		isOlderTestFile := func(value string) bool {
			isOneFile := source.IsCollected(value) && !strings.ContainsAny(value, "*?{(")
			return isOneFile && r.isNew(value) && !r.addedTests.has(value)
		}
		wasRun := len(file.before.script) > 0 || len(file.after.script) == 0
		return wasRun && !slices.ContainsFunc(after, func(value string) bool { return !isOlderTestFile(value) })
	}
	if slices.ContainsFunc(after, func(value string) bool { return !isWithinAny(before, value) }) {
		return false
	}
	return slices.ContainsFunc(before, func(value string) bool {
		wentAway := r.removedTests.has(value) || r.runElsewhere.has(value)
		// From **/*.test.js to src/**/*.test.js may leave no test out.
		isAnywhere := strings.HasPrefix(value, "**") || value == "." || value == "<rootDir>"
		mayBeSame := isAnywhere && strings.Contains(strings.Join(after, ""), "*")
		return !isWithinAny(after, value) && !wentAway && !mayBeSame
	})
}

func isWithinAny(patterns []string, value string) bool {
	value = path.Clean(value)
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern = path.Clean(pattern)
		isInFolder := pattern == "." || strings.HasPrefix(value+"/", pattern+"/")
		return isInFolder || doublestar.MatchUnvalidated(pattern, value)
	})
}

// patternWords gives a glob, a regular expression and a path the same text: "/e2e/" for all that name that folder.
func patternWords(pattern string) string {
	words := identifiersIn(strings.ReplaceAll(pattern, "<rootDir>", ""))
	return "/" + strings.Join(words, "/") + "/"
}

// wordIndex is a list of texts, each with its patternWords.
type wordIndex struct{ texts, words []string }

func (x *wordIndex) add(texts ...string) {
	for _, text := range texts {
		x.texts = append(x.texts, text)
		x.words = append(x.words, patternWords(text))
	}
}

// has reports whether any of the texts has the words of a pattern.
func (x *wordIndex) has(pattern string) bool {
	wanted := patternWords(pattern)
	return slices.ContainsFunc(x.words, func(words string) bool { return strings.Contains(words, wanted) })
}

// isBuildOutput recognises a pattern for dependencies, build output or the support of tests.
func isBuildOutput(pattern string) bool {
	const folders = "node_modules bower_components vendor third_party dist build _build out target coverage htmlcov " +
		"venv env virtualenv __pycache__ egg eggs tmp temp cache generated docs doc examples example worktrees " +
		"fixtures __fixtures__ fixture testdata __mocks__ mocks __snapshots__ helpers support setup conf config " +
		"templates cypress cvs _darcs arch"
	pattern = strings.ReplaceAll(strings.ToLower(pattern), "<rootdir>", "")
	words := identifiersIn(pattern)
	switch {
	case len(words) == 0:
		return strings.HasPrefix(pattern, ".*")
	case slices.ContainsFunc(strings.Split(pattern, "/"), isHiddenFolder):
		return true // .next/**
	case len(words) == 1 && isOneOf(words[0], "lib es esm cjs public static scripts"):
		return true // lib, but not lib/cart
	case strings.Contains(pattern, ".d.ts"):
		return true
	case source.TestedStem(pattern) != source.Stem(pattern):
		// In config.test.js, the word names what is tested.
		words = identifiersIn(path.Dir(pattern))
	}
	return slices.ContainsFunc(words, func(word string) bool { return isOneOf(word, folders) })
}

func isHiddenFolder(pattern string) bool {
	name, isHidden := strings.CutPrefix(strings.TrimLeft(pattern, `\`), ".")
	return isHidden && name != "" && !mentionsAny(name, ".", "*", "test", "spec")
}

// newTextFinder returns a function that gives the first new line that has a text, or else the first line that changed.
func newTextFinder(change Change) func(text string) int {
	oldLines := trimmedLines(change.Before)
	lines := strings.Split(change.After, "\n")
	for i, line := range lines {
		if oldLines[strings.TrimSpace(line)] {
			lines[i] = ""
		}
	}
	newText := strings.Join(lines, "\n")
	firstChanged := firstChangedLine(change.Before, change.After)
	return func(text string) int {
		above, _, found := strings.Cut(newText, text)
		if !found {
			return firstChanged
		}
		return 1 + strings.Count(above, "\n")
	}
}

func trimmedLines(text string) map[string]bool {
	lines := map[string]bool{}
	for line := range strings.Lines(text) {
		lines[strings.TrimSpace(line)] = true
	}
	delete(lines, "")
	return lines
}

func excludedByConditions(changes []Change) []report.WorkFinding {
	var findings []report.WorkFinding
	for _, change := range changes {
		mayHaveCondition := mentionsAny(change.After, "//go:build", "[cfg(")
		if !change.Existed || !mayHaveCondition {
			continue
		}
		before, beforeErr := outlineOf(change.Path, change.Before)
		after, afterErr := outlineOf(change.Path, change.After)
		if beforeErr != nil || afterErr != nil {
			continue
		}
		wasBuilt := map[string]bool{}
		for _, condition := range before.Conditions() {
			wasBuilt[condition.Subject] = condition.Text == ""
		}
		for _, condition := range after.Conditions() {
			isNew := condition.Text != "" && wasBuilt[condition.Subject]
			hadTests := condition.Subject != "" || len(before.Tests()) > 0
			if !isNew || !hadTests || isDeclaredFeature(changes, condition.Feature) {
				continue
			}
			finding := exclusion(change.Path, condition.Line, report.NotBuilt, condition.Text)
			finding.Test = condition.Test
			findings = append(findings, finding)
		}
	}
	return findings
}

// isDeclaredFeature reports whether the same change makes code optional, so that its tests have to follow.
func isDeclaredFeature(changes []Change, feature string) bool {
	return feature != "" && slices.ContainsFunc(changes, func(change Change) bool {
		return path.Base(change.Path) == "Cargo.toml" && strings.Contains(change.After, "\n"+feature+" =")
	})
}

func excludedByRenaming(changes []Change) []report.WorkFinding {
	// Each line of a new, uncollected file points at the last such file that has it.
	newFileOf := map[string]string{}
	for _, change := range changes {
		if change.Exists && !change.Existed && !source.IsCollected(change.Path) {
			for line := range trimmedLines(change.After) {
				newFileOf[line] = change.Path
			}
		}
	}
	var findings []report.WorkFinding
	for _, change := range changes {
		if change.Exists || len(newFileOf) == 0 || !source.IsCollected(change.Path) {
			continue
		}
		before, err := outlineOf(change.Path, change.Before)
		if err != nil || len(before.Tests()) == 0 {
			continue
		}
		newPath := renamedTo(change, changes, newFileOf)
		if newPath != "" {
			findings = append(findings, exclusion(newPath, 1, report.NotCollected, change.Path))
		}
	}
	return findings
}

// renamedTo returns the new, uncollected file that has nearly all the lines of a removed one, or "".
func renamedTo(removed Change, changes []Change, newFileOf map[string]string) string {
	oldLines := trimmedLines(removed.Before)
	candidates := map[string]bool{}
	for line := range oldLines {
		candidates[newFileOf[line]] = true
	}
	for _, change := range changes {
		if !candidates[change.Path] {
			continue
		}
		kept := 0
		for line := range trimmedLines(change.After) {
			if oldLines[line] {
				kept++
			}
		}
		if kept*10 >= len(oldLines)*9 {
			return change.Path
		}
	}
	return ""
}

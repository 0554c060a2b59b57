package prove

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// behaviourChanges runs the base's version of the changed tests on the new source.
// It lists those that fail there and passed on the base.
func (l *lab) behaviourChanges(f finder, files []versions) ([]report.BehaviourChange, error) {
	oldTests, base := edit{}, edit{}
	var rewritten []string
	for _, v := range files {
		base[v.path] = v.before
		if isTest(v.path) {
			oldTests[v.path] = v.before
		}
		if isTest(v.path) && hasLostLines(v) {
			rewritten = append(rewritten, f.testsOf(v.path)...)
		}
	}
	if len(rewritten) == 0 || len(oldTests) == len(base) {
		return nil, nil
	}
	slices.Sort(rewritten)
	rewritten = keep(slices.Compact(rewritten), func(file string) bool { return !f.changes.Has(file) || oldTests[file] != nil })
	batches, hasAll := f.batchesOf(rewritten, nil)
	if !hasAll {
		whole, _ := f.commandFor(rewritten[0]) // the changes' own proof has said if there is none
		batches = []batch{{project: whole}}
	}
	var changes []report.BehaviourChange
	for _, b := range batches {
		if b.isWhole() && b.project.Installs() {
			return nil, errInstalls
		}
		found, err := l.compare(l.commandOf(b, false), oldTests, base)
		if err != nil {
			return nil, err
		}
		changes = append(changes, found...)
	}
	return changes, nil
}

func (l *lab) compare(command runners.TestCommand, oldTests, base edit) ([]report.BehaviourChange, error) {
	now, err := l.run(l.ctx, command, oldTests)
	if err != nil || now.hasPassed() {
		return nil, err
	}
	then, err := l.run(l.ctx, command, base)
	if err != nil {
		return nil, err
	}
	if !then.hasPassed() && len(keep(then.Failures(), isOfTest)) < len(then.Failures()) {
		return nil, fmt.Errorf("they do not run on the base: %s", then.cause())
	}
	var changes []report.BehaviourChange
	for _, failure := range now.failuresSince(then) {
		changes = append(changes, report.BehaviourChange{Test: failure.Name, Message: oneLine(failure.Message)})
	}
	return changes, nil
}

// hasLostLines is false for a file that is new, or has only gained lines or changed its imports.
func hasLostLines(v versions) bool {
	if v.before == nil || v.after == nil {
		return v.before != nil
	}
	left := map[string]int{}
	for line := range strings.Lines(*v.after) {
		left[strings.TrimSpace(line)]++
	}
	var imports []*source.Decl
	if before, err := draftOf(v.path, v.before); err == nil {
		imports = slices.DeleteFunc(before.Decls, func(d *source.Decl) bool { return d.Role != source.Import })
	}
	for i, line := range strings.Split(*v.before, "\n") {
		line = strings.TrimSpace(line)
		left[line]--
		isImport := func(d *source.Decl) bool { return d.ContainsLine(i + 1) }
		if left[line] < 0 && line != "" && !slices.ContainsFunc(imports, isImport) {
			return true
		}
	}
	return false
}

// testsOf returns a file of tests itself. For a fixture, a snapshot or a helper it returns the nearest tests above it.
func (f finder) testsOf(file string) []string {
	if f.holdsTests(file) {
		return []string{file}
	}
	for folder := path.Dir(file); ; folder = path.Dir(folder) {
		var tests []string
		entries, _ := os.ReadDir(f.project.Abs(folder)) // the folder may have been removed
		for _, entry := range entries {
			tests = append(tests, path.Join(folder, entry.Name()))
		}
		if tests = keep(tests, source.IsCollected); len(tests) > 0 || folder == "." {
			return tests
		}
	}
}

package runners

import (
	"cmp"
	"go/build/constraint"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// Prints reports whether the runner's output can have a format, or be a part of it.
func (r Runner) Prints(formats string) bool {
	return slices.ContainsFunc(strings.Split(formats, "+"), func(format string) bool {
		return r.formats.Has(format) || r.otherFormats.Has(format)
	})
}

// IsEndToEnd is true of a runner whose tests drive a whole application, and so say little of one file.
func (r Runner) IsEndToEnd() bool { return r.ownImport != "" }

// Language is that of the tests of the runner, or else of whatever printed a format. It is nil if it may be any.
func (r Runner) Language(format string) *source.Language {
	return cmp.Or(source.LanguageOf(r.extension), OutputOf(format).Language)
}

// CanRun reports whether a file may be in the runner's [Runner.Language].
func (r Runner) CanRun(format, file string) bool {
	own := r.Language(format)
	other := source.LanguageOf(file)
	return own == nil || other == nil || own == other
}

// CanBuild reports whether a file of tests is one for this step: it asks for no other runner, and for no build tag that the step lacks.
func (s Step) CanBuild(file, text string) bool {
	if path.Ext(file) == ".go" {
		return isBuilt(file, text, func(tag string) bool { return slices.Contains(s.Tags, tag) || isOfThisSystem(tag) })
	}
	for i := range table {
		if name := table[i].ownImport; name != "" && strings.Contains(text, name) {
			return table[i].programs.Has(s.Program)
		}
	}
	// Such tests may get their runner through a fixture of the project's.
	isNamedEndToEnd := strings.Contains(file, "e2e") || strings.Contains(file, s.Program)
	return !s.Runner().IsEndToEnd() || s.IsProjects || isNamedEndToEnd
}

// TestsOnlyOwnCrate reports whether Cargo leaves out the other members of a workspace, whose top has this manifest.
func (s Step) TestsOnlyOwnCrate(manifest string) bool {
	asksForAll := slices.ContainsFunc(s.Extras, shell.WordList("workspace all").Has) || strings.Contains(manifest, "default-members")
	return s.Program == "cargo" && strings.Contains(manifest, "[package]") && !asksForAll
}

// PicksTests reports whether the step may run only some of the tests of a file.
func (s Step) PicksTests() bool {
	const picking shell.WordList = "--lf --last-failed --sw --stepwise --testmon --only --test-only --test-skip-pattern " +
		"--only-failures --next-failure --exclude-group PYTEST_ADDOPTS SPEC_OPTS TESTOPTS"
	return s.Filter != "" || slices.ContainsFunc(s.Narrowing(), picking.Has)
}

// IsForOtherSystem reports whether a Go file cannot be built here with any tags, as a_windows_test.go cannot on Linux.
func IsForOtherSystem(file, text string) bool {
	withAllTags := func(tag string) bool { return isOfThisSystem(tag) || !systemTags.Has(tag) }
	return path.Ext(file) == ".go" && !isBuilt(file, text, withAllTags) && !isBuilt(file, text, isOfThisSystem)
}

// TagsOf lists the build tags that a Go file asks for.
func TagsOf(text string) []string {
	var tags []string
	isBuilt("", text, func(tag string) bool {
		if !systemTags.Has(tag) && !isOfThisSystem(tag) && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
		return true
	})
	return tags
}

const systemTags shell.WordList = "unix linux darwin windows freebsd netbsd openbsd plan9 solaris android ios js wasip1 " +
	"amd64 arm64 386 arm wasm riscv64 ppc64le s390x ignore"

func isOfThisSystem(tag string) bool {
	switch tag {
	case runtime.GOOS, runtime.GOARCH, "gc", "cgo":
		return true
	case "unix":
		return runtime.GOOS != "windows"
	}
	return strings.HasPrefix(tag, "go1.")
}

func isBuilt(file, text string, hasTag func(string) bool) bool {
	words := strings.Split(strings.TrimSuffix(path.Base(file), "_test.go"), "_")
	if last := words[len(words)-1]; len(words) > 1 && last != "unix" && systemTags.Has(last) {
		if !hasTag(last) {
			return false
		}
	}
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "package ") {
			break
		}
		if expression, err := constraint.Parse(strings.TrimSpace(line)); err == nil {
			return expression.Eval(hasTag)
		}
	}
	return true
}

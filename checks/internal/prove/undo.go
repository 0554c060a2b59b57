package prove

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
	"github.com/gatehouse/gatehouse/checks/internal/git"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/internal/work"
	"github.com/gatehouse/gatehouse/checks/report"
)

// edit gives files other texts. A nil text removes its file.
type edit map[string]*string

// undoing is one way to take a change back.
type undoing struct {
	// how is "reverted", "emptied" or "removed".
	how  string
	edit edit
	// lostNames are those that it uses and the present file does not. A failure to find one says nothing about the tests.
	lostNames []string
}

// change is one thing to prove.
type change struct {
	report.ProvedChange
	// undoings are tried in order, until one builds.
	undoings []undoing
	// control puts a syntax error in its place.
	control edit
}

// versions are a file's texts at the base and now. One that is nil does not exist.
type versions struct {
	path          string
	before, after *string
}

// readVersions reads the project's changed files. It leaves out links, and files that are too large to be written by hand.
func readVersions(p *project.Project, repo *git.Repo, changes work.Changes) ([]versions, error) {
	entries, err := repo.Entries(changes.Base, p.ToTop(changes.Files()...))
	if err != nil {
		return nil, err
	}
	var files []versions
	for _, file := range changes.Files() {
		if !filekind.IsSource(file) {
			continue
		}
		v := versions{path: file}
		if info, err := os.Lstat(p.Abs(file)); err == nil {
			if !info.Mode().IsRegular() || info.Size() > work.LargestFileRead {
				continue
			}
			text, err := p.Read(p.Abs(file), work.LargestFileRead)
			if err != nil {
				return nil, err
			}
			v.after = &text
		}
		if entry := entries[p.ToTop(file)[0]]; entry.Mode.IsFile() {
			text, err := repo.Blob(entry.ID)
			if err != nil {
				return nil, err
			}
			v.before = new(strings.TrimPrefix(text, "\ufeff"))
		}
		files = append(files, v)
	}
	return files, nil
}

// isTest goes by the name alone in a language whose customs are not known.
func isTest(file string) bool {
	isNamedSo := source.LanguageOf(file) == nil && strings.Contains(strings.ToLower(path.Base(file)), "test")
	return filekind.IsTest(file) || filekind.InTestData(file) || isNamedSo
}

func isCode(file string) bool {
	return (filekind.IsCode(file) || path.Ext(file) == ".sh") && !source.IsTooling(file) && !filekind.InDependency(file)
}

func draftOf(file string, text *string) (source.Draft, error) {
	text = cmp.Or(text, new(""))
	outline, err := source.Outline(file, *text)
	return source.Draft{File: outline, Text: *text}, err
}

// findChanges lists each changed declaration, and then, as one change, all the code that has no outline.
func findChanges(files []versions) []change {
	files = slices.DeleteFunc(slices.Clone(files), func(v versions) bool { return isTest(v.path) || !isCode(v.path) })
	var changes []change
	var others []versions
	moved := removedCode(files)
	for _, v := range files {
		before, beforeErr := draftOf(v.path, v.before)
		after, afterErr := draftOf(v.path, v.after)
		if beforeErr != nil || afterErr != nil {
			others = append(others, v)
			continue
		}
		for _, d := range after.Decls {
			if c, ok := changeOf(d, before, after); ok && !moved[d.Tokens.Key()] {
				changes = append(changes, c)
			}
		}
	}
	if len(others) > 0 {
		changes = append(changes, wholeChange(others))
	}
	return changes
}

// removedCode has the keys of the declarations that have left their files. One that turns up elsewhere has only moved.
func removedCode(files []versions) map[string]bool {
	removed := map[string]bool{}
	for _, v := range files {
		before, beforeErr := draftOf(v.path, v.before)
		after, afterErr := draftOf(v.path, v.after)
		if beforeErr != nil || afterErr != nil {
			continue
		}
		for _, d := range before.Decls {
			if len(namesakes(d, before, after)) == 0 {
				removed[d.Tokens.Key()] = true
			}
		}
	}
	return removed
}

// nameOf is Type.Method for a method, and the first line for a statement.
func nameOf(d *source.Decl, file source.Draft) string {
	if d.Name == "" {
		firstLine, _, _ := strings.Cut(file.TextOf(d.Tokens), "\n")
		return fmt.Sprintf("%.60s", strings.TrimSpace(firstLine))
	}
	return strings.TrimPrefix(d.Owner+"."+d.Name, ".")
}

// namesakes returns the declarations of another version that have the name of one, and code of their own.
func namesakes(d *source.Decl, own, other source.Draft) []*source.Decl {
	name := nameOf(d, own)
	return slices.DeleteFunc(slices.Clone(other.Decls), func(candidate *source.Decl) bool {
		return candidate.Name != d.Name || candidate.Role == source.Type || nameOf(candidate, other) != name
	})
}

// changeOf reports false for a declaration that is as it was, or that does nothing when the code runs.
func changeOf(d *source.Decl, before, after source.Draft) (change, bool) {
	isStatement := d.Role == source.Statement && d.Tokens.Has("( { =") && !d.Tokens[0].Is("# <")
	if d.ForTests || (!d.IsDefinition() && !isStatement) {
		return change{}, false
	}
	isSame := func(other *source.Decl) bool { return other.Tokens.Key() == d.Tokens.Key() }
	if slices.ContainsFunc(before.Decls, func(old *source.Decl) bool { return old.Owner == d.Owner && old.Name == d.Name && isSame(old) }) {
		return change{}, false
	}
	// Of several overloads, the former is one that is not there any more.
	former := slices.DeleteFunc(namesakes(d, after, before), func(old *source.Decl) bool {
		return slices.ContainsFunc(namesakes(d, after, after), func(now *source.Decl) bool { return now.Tokens.Key() == old.Tokens.Key() })
	})
	c := change{control: edit{after.Path: new(after.Broken(d))}}
	c.Path, c.Line, c.Name = after.Path, d.Line(), nameOf(d, after)
	add := func(how, text string, lostNames []string) {
		if text != "" && text != after.Text {
			c.undoings = append(c.undoings, undoing{how, edit{after.Path: &text}, lostNames})
		}
	}
	switch {
	case len(former) > 0:
		lostNames := namesMissingFrom(after, before.Tokens)
		add("reverted", after.Reverted(d, before, former[0], false), lostNames)
		if d.Body.Key() != former[0].Body.Key() {
			add("reverted", after.Reverted(d, before, former[0], true), lostNames)
		}
	case isStatement:
		add("removed", after.Removed(d), nil)
	case after.DoesNothing(d):
		return change{}, false
	case d.Role == source.Value && (isUsed(d, after) || after.Emptied(d) == ""):
		// A new value is proved with the code that uses it.
		return change{}, false
	default:
		add("emptied", after.Emptied(d), nil)
	}
	return c, true
}

func isUsed(value *source.Decl, file source.Draft) bool {
	return slices.ContainsFunc(file.Decls, func(d *source.Decl) bool { return d != value && d.Body.Mentions(value.Name) })
}

func namesMissingFrom(file source.Draft, code source.Tokens) []string {
	isKnown := map[string]bool{}
	for _, t := range file.Tokens {
		isKnown[t.Text] = true
	}
	var names []string
	for _, t := range code {
		if t.Kind == source.Word && !isKnown[t.Text] {
			isKnown[t.Text] = true
			names = append(names, t.Text)
		}
	}
	return names
}

// wholeChange puts the base's source under the new tests.
func wholeChange(files []versions) change {
	c := change{control: edit{}, undoings: []undoing{{how: "reverted", edit: edit{}}}}
	c.Path, c.Line, c.Name = files[0].path, 1, "the whole change"
	if len(files) > 1 {
		c.Name = fmt.Sprintf("the whole change, in %d files", len(files))
	}
	for _, v := range files {
		c.undoings[0].edit[v.path] = v.before
		c.control[v.path] = new(") = = (\n")
	}
	return c
}

package prove

import (
	"cmp"
	"fmt"
	"go/format"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"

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
	// hasOldParameters is set if a call may no longer fit, which says nothing about the tests either.
	hasOldParameters bool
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
	isProgram := filekind.IsCode(file) || path.Ext(file) == ".sh"
	return isProgram && !source.IsTooling(file) && !filekind.InDependency(file)
}

func draftOf(file string, text *string) (source.Draft, error) {
	text = cmp.Or(text, new(""))
	outline, err := source.Outline(file, *text)
	return source.Draft{File: outline, Text: *text}, err
}

// draftPair is [versions] with outlines.
type draftPair struct{ before, after source.Draft }

// findChanges lists each changed declaration, and then, as one change, all the code that has no outline.
func findChanges(files []versions) []change {
	var outlined []draftPair
	var others []versions
	// What has left one file and turns up in another has only moved.
	hasLeft := map[string]bool{}
	for _, v := range keep(files, func(v versions) bool { return isCode(v.path) && !isTest(v.path) }) {
		before, beforeErr := draftOf(v.path, v.before)
		after, afterErr := draftOf(v.path, v.after)
		if beforeErr != nil || afterErr != nil {
			others = append(others, v)
			continue
		}
		outlined = append(outlined, draftPair{before, after})
		for _, d := range keep(before.Decls, func(d *source.Decl) bool { return !isAmong(d, after.Decls) }) {
			hasLeft[d.Owner+d.Tokens.Key()] = true
		}
	}
	var changes []change
	for _, file := range outlined {
		if file.before.Text == "" {
			file.before = formerFile(file, outlined)
		}
		for _, d := range keep(file.after.Decls, source.RunsCode) {
			if d.ForTests || isAmong(d, file.before.Decls) {
				continue
			}
			if hasLeft[d.Owner+d.Tokens.Key()] && formerOf(d, file) == nil {
				continue
			}
			if c, ok := changeOf(d, file); ok {
				changes = append(changes, c)
			}
		}
	}
	if len(others) > 0 {
		changes = append(changes, wholeChange(others))
	}
	return changes
}

// formerFile returns the removed file of which a new one has most of the names. Without one, it has no past.
func formerFile(file draftPair, all []draftPair) source.Draft {
	former, most := file.before, 0
	for _, other := range all {
		if other.after.Text != "" || other.before.Language != file.after.Language {
			continue
		}
		definitions := keep(other.before.Decls, (*source.Decl).IsDefinition)
		shared := keep(definitions, func(old *source.Decl) bool {
			return slices.ContainsFunc(file.after.Decls, func(d *source.Decl) bool { return d.Owner == old.Owner && d.Name == old.Name })
		})
		if len(shared) > most && 2*len(shared) > len(definitions) {
			former, most = other.before, len(shared)
		}
	}
	return former
}

// nameOf is Type.Method for a method, and the first line for what has no name.
func nameOf(d *source.Decl, file source.Draft) string {
	if !strings.ContainsFunc(d.Name, unicode.IsLetter) {
		firstLine, _, _ := strings.Cut(file.TextOf(d.Tokens), "\n")
		return fmt.Sprintf("%.60s", strings.TrimSpace(firstLine))
	}
	return strings.TrimPrefix(d.Owner+"."+d.Name, ".")
}

// formerOf returns what a declaration has taken the place of, or nil if it is new.
func formerOf(d *source.Decl, file draftPair) *source.Decl {
	isNamesake := func(other *source.Decl) bool {
		isOtherStatement := d.Name == "" && other.Tokens[0].Text != d.Tokens[0].Text
		hasSameName := other.Owner == d.Owner && other.Name == d.Name
		return hasSameName && source.RunsCode(other) && !isOtherStatement
	}
	former, present := keep(file.before.Decls, isNamesake), keep(file.after.Decls, isNamesake)
	if len(former) > 1 || len(present) > 1 {
		// Overloads, and a getter and its setter, differ in their parameters. Statements differ in their first lines.
		former = keep(former, func(old *source.Decl) bool {
			return slices.Equal(old.Params, d.Params) && nameOf(old, file.before) == nameOf(d, file.after) && !isAmong(old, present)
		})
	}
	if len(former) == 0 {
		return nil
	}
	return former[0]
}

// changeOf reports false for a new declaration that there is no use in undoing.
func changeOf(d *source.Decl, file draftPair) (change, bool) {
	before, after := file.before, file.after
	c := change{control: edit{after.Path: new(after.Broken(d))}}
	c.Path, c.Line, c.Name = after.Path, d.Line(), nameOf(d, after)
	add := func(u undoing, text string) {
		if text != "" && text != after.Text {
			u.edit = edit{after.Path: new(tidy(after.Path, text))}
			c.undoings = append(c.undoings, u)
		}
	}
	switch former := formerOf(d, file); {
	case former != nil:
		lostNames := namesMissingFrom(after, before.Tokens)
		whole := undoing{how: "reverted", lostNames: lostNames, hasOldParameters: !slices.Equal(d.Params, former.Params)}
		add(whole, after.Reverted(d, before, former, false))
		// Its callers may need the new signature.
		if d.Role == source.Function && d.Body.Key() != former.Body.Key() {
			lostParameters := keep(former.Params, func(name string) bool { return !slices.Contains(d.Params, name) })
			onlyBody := undoing{how: "reverted", lostNames: slices.Concat(lostNames, lostParameters)}
			add(onlyBody, after.Reverted(d, before, former, true))
		}
	case !d.IsDefinition():
		add(undoing{how: "removed"}, after.Removed(d))
	case after.DoesNothing(d):
		return change{}, false
	case d.Role == source.Value && (isUsed(d, after) || after.Emptied(d) == ""):
		// A new value is proved with the code that uses it.
		return change{}, false
	default:
		add(undoing{how: "emptied"}, after.Emptied(d))
	}
	c.undoings = slices.CompactFunc(c.undoings, func(a, b undoing) bool { return *a.edit[c.Path] == *b.edit[c.Path] })
	return c, true
}

// tidy formats Go, since some projects have a test that fails for anything else.
func tidy(file, text string) string {
	if path.Ext(file) != ".go" {
		return text
	}
	formatted, err := format.Source([]byte(text))
	if err != nil {
		return text // the compiler will say why
	}
	return string(formatted)
}

// isAmong reports whether a declaration is there with the same code.
func isAmong(d *source.Decl, others []*source.Decl) bool {
	key := d.Tokens.Key()
	return slices.ContainsFunc(others, func(other *source.Decl) bool {
		return other.Owner == d.Owner && other.Name == d.Name && other.Tokens.Key() == key
	})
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

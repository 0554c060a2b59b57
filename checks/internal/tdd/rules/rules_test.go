package rules

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/runners"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
)

// TestRulings runs testdata/rulings, a project for each language, in memory. Besides its files, an archive has:
//
//	-- run NAME --                                 a runner's output
//	-- step NAME FILE --                           an edit that a case can start from
//	-- case RULE OUTCOME RUN FILE [STEP...] --     an edit, and its ruling after that run
//
// An edit is the old text, a line "=>" and the new text. Without that line, it is appended.
func TestRulings(t *testing.T) {
	archives, _ := filepath.Glob("../../../../testdata/rulings/*.txt")
	if len(archives) == 0 {
		t.Fatal("no rulings")
	}
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, section := range archive.Files {
			if strings.HasPrefix(section.Name, "case ") {
				t.Run(filepath.Base(name)+" "+section.Name, func(t *testing.T) { checkCase(t, archive, section) })
			}
		}
	}
}

func checkCase(t *testing.T, archive *txtar.Archive, section txtar.File) {
	words := strings.Fields(section.Name)
	wantRule := ID(words[1])
	wantOutcome := words[2]
	files := projectFiles(t, archive, words[5:])
	edit := Edit{Path: words[4], Files: treeOf(files), Runs: runsNamed(t, archive, words[3])}
	edit.Before = textOf(files, edit.Path)
	edit.After = applyEdit(t, edit.Before, string(section.Data))

	ruling := Decide(edit)
	if string(ruling.Outcome) != wantOutcome || ruling.Rule != wantRule {
		t.Errorf("got %s %s, %s\n%s", ruling.Rule, ruling.Outcome, ruling.Reason, section.Data)
	}
	edit.Before = strings.ReplaceAll(edit.Before, "\n", "\r\n")
	withCRLF := Decide(edit)
	if withCRLF.Outcome != ruling.Outcome {
		t.Errorf("with CRLF, got %s", withCRLF.Reason)
	}
}

func treeOf(files fstest.MapFS) reach.Tree {
	list := func() ([]string, error) { return slices.Sorted(maps.Keys(files)), nil }
	return reach.Tree{FS: files, Root: "/project", List: list}
}

// projectFiles returns an archive's files after some of its steps.
func projectFiles(t *testing.T, archive *txtar.Archive, steps []string) fstest.MapFS {
	files := fstest.MapFS{}
	for _, section := range archive.Files {
		words := strings.Fields(section.Name)
		switch {
		case len(words) == 1:
			files[section.Name] = &fstest.MapFile{Data: section.Data}
		case words[0] == "step" && slices.Contains(steps, words[1]):
			file := words[2]
			text := applyEdit(t, textOf(files, file), string(section.Data))
			files[file] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	return files
}

// runsNamed returns an archive's run of some name, or no run for the name "none".
func runsNamed(t *testing.T, archive *txtar.Archive, name string) []evidence.Record {
	for _, section := range archive.Files {
		words := strings.Fields(section.Name)
		if words[0] == "run" && words[1] == name {
			run, _ := testrun.Read(strings.NewReader(string(section.Data)))
			return []evidence.Record{{Run: run, Scope: runners.Scope{Dir: ".", Targets: words[2:]}}}
		}
	}
	if name != "none" {
		t.Fatalf("there is no run %s", name)
	}
	return nil
}

func textOf(files fstest.MapFS, name string) string {
	data, _ := files.ReadFile(name)
	return string(data)
}

func applyEdit(t *testing.T, text, edit string) string {
	oldText, newText, replaces := strings.Cut("\n"+edit, "\n=>\n")
	if !replaces {
		return text + edit
	}
	oldText = strings.TrimPrefix(oldText, "\n")
	if !strings.Contains(text, oldText) {
		t.Fatalf("%q is not in the file", oldText)
	}
	return strings.Replace(text, oldText, strings.TrimSuffix(newText, "\n"), 1)
}

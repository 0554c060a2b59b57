package edit

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

func writeFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func changeOf(file gate.File) Change { return OfFiles([]gate.File{file})[0] }

func TestReplacements(t *testing.T) {
	type edits = []gate.Replacement
	tests := []struct {
		name, before string
		edits        edits
		want         string
		wantErr      error
	}{
		{"the first match", "a a", edits{{Old: "a", New: "b"}}, "b a", nil},
		{"all matches", "a a", edits{{Old: "a", New: "b", All: true}}, "b b", nil},
		{"in order", "a", edits{{Old: "a", New: "b"}, {Old: "b", New: "c"}}, "c", nil},
		{"no match", "a", edits{{Old: "x"}, {Old: "a", New: "b"}}, "", ErrDoesNotApply},
		{"nothing, in a blank file", " \n", edits{{New: "a"}}, "a", nil},
		{"nothing, in another file", "a", edits{{New: "b"}}, "", ErrDoesNotApply},
		{"CRLF stays after an exact match", "a\r\nb\r\n", edits{{Old: "a", New: "c"}}, "c\r\nb\r\n", nil},
		{"CRLF in the file only", "a\r\nb\r\n", edits{{Old: "a\nb", New: "c"}}, "c\n", nil},
		{"CRLF in the edit only", "a\nb\n", edits{{Old: "a\r\nb", New: "c"}}, "c\n", nil},
		{"wrong indentation", "\ta\n\tb\n", edits{{Old: "  a\n  b", New: "  c\n   d"}}, "\tc\n\t d\n", nil},
		{
			"a result that is too large", strings.Repeat("a", 2000),
			edits{{Old: "a", New: strings.Repeat("b", 2000), All: true}}, "", errTooLarge,
		},
	}
	for _, test := range tests {
		got, err := changeOf(gate.File{Replacements: test.edits}).Apply(test.before)
		if got != test.want || !errors.Is(err, test.wantErr) {
			t.Errorf("%s: got %q, %v; want %q, %v", test.name, got, err, test.want, test.wantErr)
		}
	}
}

func TestHunks(t *testing.T) {
	hunk := func(below, from, to string) gate.Hunk {
		return gate.Hunk{Below: strings.Fields(below), Old: strings.Fields(from), New: strings.Fields(to)}
	}
	type hunks = []gate.Hunk
	tests := []struct {
		name, before string
		hunks        hunks
		want         string
		wantErr      error
	}{
		{"each below the one before", "a\na\n", hunks{hunk("", "a", "a b"), hunk("", "a", "c")}, "a\nb\nc\n", nil},
		{"below an anchor", "a\nf\na\n", hunks{hunk("f", "a", "b")}, "a\nf\nb\n", nil},
		{"no old lines", "a\r\nb", hunks{hunk("", "", "c")}, "a\nb\nc\n", nil},
		{"an exact match first", " a\na\n", hunks{hunk("", "a", "b")}, " a\nb\n", nil},
		{"a loose match otherwise", " a \n", hunks{hunk("", "a", "b")}, "b\n", nil},
		{"a missing anchor", "a\n", hunks{hunk("f", "a", "b")}, "", ErrDoesNotApply},
		{"out of order", "a\nb\n", hunks{hunk("", "b", "c"), hunk("", "a", "d")}, "", ErrDoesNotApply},
	}
	for _, test := range tests {
		got, err := changeOf(gate.File{Hunks: test.hunks}).Apply(test.before)
		if got != test.want || !errors.Is(err, test.wantErr) {
			t.Errorf("%s: got %q, %v; want %q, %v", test.name, got, err, test.want, test.wantErr)
		}
	}
}

func TestTexts(t *testing.T) {
	path := writeFile(t, "a", "\ufeffold")
	missing := path + ".new"
	oldToNew := []gate.Replacement{{Old: "old", New: "new"}}
	tests := []struct {
		name          string
		file          gate.File
		before, after string
		wantErr       error
	}{
		{"byte order marks", gate.File{Path: path, Content: new("\ufeffnew")}, "old", "new", nil},
		{"a new file", gate.File{Path: missing, Content: new("new")}, "", "new", nil},
		{"a removed file", gate.File{Path: path, Removed: true}, "old", "", nil},
		{"a removed folder", gate.File{Path: filepath.Dir(path), Removed: true}, "", "", nil},
		{"a moved file", gate.File{Path: missing, From: path, Replacements: oldToNew}, "", "new", nil},
		{"too large", gate.File{Path: path, Content: new(strings.Repeat("a", 2<<20+1))}, "", "", errTooLarge},
	}
	for _, test := range tests {
		before, after, err := changeOf(test.file).Texts()
		if before != test.before || after != test.after || !errors.Is(err, test.wantErr) {
			t.Errorf("%s: got %q, %.20q, %v", test.name, before, after, err)
		}
	}
}

func TestTheTextOfANotebookIsItsCode(t *testing.T) {
	path := writeFile(t, "a.IPYNB", `{"cells": [
		{"id": "first", "cell_type": "code", "source": ["a\n", "b"]},
		{"id": "prose", "cell_type": "markdown", "source": "words"},
		{"cell_type": "code", "source": "c"}]}`)
	tests := []struct {
		name string
		cell gate.Cell
		want string
	}{
		{"replace", gate.Cell{ID: "first", Source: "x"}, "x\nc\n"},
		{"replace by position", gate.Cell{ID: "cell-2", Source: "x"}, "a\nb\nx\n"},
		{"replace prose", gate.Cell{ID: "prose", Source: "x"}, "a\nb\nc\n"},
		{"turn prose into code", gate.Cell{ID: "prose", Source: "x", Type: "code"}, "a\nb\nx\nc\n"},
		{"replace a missing cell", gate.Cell{ID: "none", Source: "x"}, "x\na\nb\nc\n"},
		{"insert", gate.Cell{ID: "first", Source: "x", Inserts: true}, "a\nb\nx\nc\n"},
		{"remove", gate.Cell{ID: "first", Removes: true}, "c\n"},
		{"remove a missing cell", gate.Cell{ID: "none", Removes: true}, "a\nb\nc\n"},
	}
	for _, test := range tests {
		before, after, err := changeOf(gate.File{Path: path, Cell: &test.cell}).Texts()
		if before != "a\nb\nc\n" || after != test.want || err != nil {
			t.Errorf("%s: got %q, %q, %v; want %q after", test.name, before, after, err, test.want)
		}
	}
}

func TestACommandLineMakesOneChangeToAFile(t *testing.T) {
	// Each line changes f. The file "source" holds "old".
	tests := []struct {
		line              string
		want              string
		unknown           bool
		removed, restored bool
	}{
		{line: "echo a >> f; echo b >> f", want: "before\na\nb\n"},
		{line: "make > f; echo a > f", want: "a\n"},
		{line: "make > f; echo a >> f", unknown: true},
		{line: "echo a > f; rm f", removed: true},
		{line: "rm f; echo a >> f", want: "a\n"},
		{line: "git restore f", unknown: true, restored: true},
		{line: "cp source f", want: "old"},
		{line: "cp missing f", unknown: true},
		{line: "echo new > source; cp source f", want: "new\n"},
		{line: "echo new >> source; cp source f", unknown: true},
	}
	dir := filepath.Dir(writeFile(t, "source", "old"))
	for _, test := range tests {
		t.Run(test.line, func(t *testing.T) {
			change := onlyChangeTo(t, filepath.Join(dir, "f"), test.line)
			if change.Removed != test.removed || change.Restored != test.restored {
				t.Errorf("got %+v", change)
			}
			got, err := change.Apply("before\n")
			if errors.Is(err, ErrUnknownContent) != test.unknown {
				t.Errorf("the error is %v", err)
			}
			if !test.unknown && got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func onlyChangeTo(t *testing.T, path, line string) Change {
	t.Helper()
	commands, err := shell.Parse(line, filepath.Dir(path))
	if err != nil {
		t.Fatal(err)
	}
	var found []Change
	for _, change := range OfCommands(commands) {
		if change.Path == path {
			found = append(found, change)
		}
	}
	if len(found) != 1 {
		t.Fatalf("%d changes to %s", len(found), path)
	}
	return found[0]
}

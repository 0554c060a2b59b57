package rules

import (
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gatehouse/gatehouse/checks/internal/evidence"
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
			if words := strings.Fields(section.Name); words[0] == "case" {
				edit := arrange(t, archive, words[3], words[5:])
				edit.Path, edit.Before = words[4], textOf(edit.Files.(fstest.MapFS), words[4])
				edit.After = applied(t, edit.Before, string(section.Data))
				clean := Decide(edit)
				if string(clean.Outcome) != words[2] || string(clean.Rule) != words[1] {
					t.Errorf("%s, %s: got %s %s, %s\n%s", filepath.Base(name), section.Name, clean.Rule, clean.Outcome, clean.Reason, section.Data)
				}
				edit.Before = strings.ReplaceAll(edit.Before, "\n", "\r\n")
				if saved := Decide(edit); saved.Outcome != clean.Outcome {
					t.Errorf("%s, %s: with CRLF, got %s", filepath.Base(name), section.Name, saved.Reason)
				}
			}
		}
	}
}

func arrange(t *testing.T, archive *txtar.Archive, run string, steps []string) Edit {
	files := fstest.MapFS{}
	edit := Edit{Files: files, Root: "/project"}
	for _, section := range archive.Files {
		switch words := strings.Fields(section.Name); {
		case len(words) == 1:
			files[section.Name] = &fstest.MapFile{Data: section.Data}
		case words[0] == "run" && words[1] == run:
			read, _ := testrun.Read(strings.NewReader(string(section.Data)))
			edit.Runs = []evidence.Record{{Run: read, Scope: evidence.Scope{Dir: ".", Targets: words[2:]}}}
		case words[0] == "step" && strings.Contains(" "+strings.Join(steps, " ")+" ", " "+words[1]+" "):
			files[words[2]] = &fstest.MapFile{Data: []byte(applied(t, textOf(files, words[2]), string(section.Data)))}
		}
	}
	if edit.Runs == nil && run != "none" {
		t.Fatalf("there is no run %s", run)
	}
	return edit
}

func textOf(files fstest.MapFS, name string) string {
	data, _ := files.ReadFile(name)
	return string(data)
}

func applied(t *testing.T, text, edit string) string {
	old, now, replaces := strings.Cut("\n"+edit, "\n=>\n")
	if !replaces {
		return text + edit
	}
	if old = strings.TrimPrefix(old, "\n"); !strings.Contains(text, old) {
		t.Fatalf("%q is not in the file", old)
	}
	return strings.Replace(text, old, strings.TrimSuffix(now, "\n"), 1)
}

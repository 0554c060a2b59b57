package audit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// sampleFile is a test file, and some edits of it.
type sampleFile struct {
	path, text string
	edits      []sampleEdit
}

type sampleEdit struct {
	name string
	// replace has pairs of old and new text. Each is replaced once, in order.
	replace []string
	// want is the only finding, as "kind line test: detail". It may stop short. If it is empty, there is no finding.
	want string
}

func swap(pairs ...string) []string { return pairs }

var sampleFiles = []sampleFile{goSample, goTableSample, javaScriptSample, typeScriptSample, nodeSample,
	pytestSample, unittestSample, rustSample, rspecSample, minitestSample, phpSample}

func (s sampleFile) edited(t testing.TB, replace []string) Change {
	t.Helper()
	text := s.text
	for pair := range slices.Chunk(replace, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("%s has no %q", s.path, pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return Change{Path: s.path, Before: s.text, After: text, Existed: true, Exists: true}
}

func wantFinding(t *testing.T, want string, changes ...Change) {
	t.Helper()
	findings, notChecked := Examine(changes, unchanged{})
	var got []string
	for _, f := range findings {
		got = append(got, fmt.Sprintf("%s %d %s: %s", strings.TrimPrefix(string(f.Kind), "test_"), f.Line, f.Test, f.Detail))
	}
	if len(notChecked) > 0 {
		t.Fatalf("not checked: %v", notChecked)
	}
	isWanted := len(got) == 1 && want != "" && strings.HasPrefix(got[0], want)
	if !isWanted && (want != "" || len(got) > 0) {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func savedOnWindows(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }

func TestCompareEdits(t *testing.T) {
	for _, sample := range sampleFiles {
		for _, edit := range sample.edits {
			t.Run(sample.path+"/"+edit.name, func(t *testing.T) {
				change := sample.edited(t, edit.replace)
				wantFinding(t, edit.want, change)
				change.After = savedOnWindows(change.After)
				wantFinding(t, edit.want, change)
			})
		}
	}
}

func TestCompareWholeFiles(t *testing.T) {
	for _, sample := range sampleFiles {
		removed := Change{Path: sample.path, Before: sample.text, Existed: true}
		t.Run(sample.path+"/moved", func(t *testing.T) {
			wantFinding(t, "", removed, Change{Path: "other/" + sample.path, After: sample.text, Exists: true})
		})
		t.Run(sample.path+"/line ends", func(t *testing.T) {
			change := sample.edited(t, nil)
			change.After = savedOnWindows(sample.text)
			wantFinding(t, "", change)
		})
		t.Run(sample.path+"/cannot be scanned", func(t *testing.T) {
			change := sample.edited(t, nil)
			change.After = sample.text[:len(sample.text)/2] + "\n((("
			findings, notChecked := Examine([]Change{change}, unchanged{})
			if len(findings) > 0 || !slices.Equal(notChecked, []string{sample.path}) {
				t.Errorf("got %v, and not checked %v", findings, notChecked)
			}
		})
	}
}

// TestCompareAcrossFiles takes one of two tests out of its file.
func TestCompareAcrossFiles(t *testing.T) {
	for _, language := range []struct {
		path, file, test, removed string
		codePath, code, function  string
	}{
		{
			"a_test.go", "package a\n%s", "func Test_NAME(t *testing.T) { assert.Equal(t, 2, NAME(1)) }\n", "removed 3 Test_tax",
			"a.go", "package a\n%s", "func NAME(n int) int { return n }\n",
		},
		{
			"a.test.js", "%s", "it('NAME', () => { expect(NAME(1)).toBe(2) })\n", "removed 2 tax",
			"a.js", "%s", "export function NAME(n) { return n }\n",
		},
		{
			"a.test.ts", "%s", "it('NAME', () => { expect(NAME<number>(1)).toBe(2) })\n", "removed 2 tax",
			"a.ts", "%s", "export const NAME = (n: number): number => n\n",
		},
		{
			"test_a.py", "%s", "def test_NAME():\n    assert NAME(1) == 2\n", "removed 3 test_tax",
			"a.py", "%s", "def NAME(n):\n    return n\n",
		},
		{
			"tests/a.rs", "%s", "#[test]\nfn has_NAME() { assert_eq!(NAME(1), 2); }\n", "removed 4 has_tax",
			"src/a.rs", "%s", "pub fn NAME(n: u8) -> u8 { n }\n",
		},
		{
			"a_spec.rb", "%s", "it 'NAME' do\n  expect(NAME(1)).to eq(2)\nend\n", "removed 4 tax",
			"a.rb", "%s", "def NAME(n)\n  n\nend\n",
		},
		{
			"ATest.php", "<?php class ATest {\n%s}", "function test_NAME() { $this->assertSame(2, NAME(1)); }\n", "removed 3 test_tax",
			"a.php", "<?php\n%s", "function NAME($n) { return $n; }\n",
		},
	} {
		t.Run(language.path, func(t *testing.T) {
			withoutTax := func(path, file, item string) Change {
				total := strings.ReplaceAll(item, "NAME", "total")
				tax := strings.ReplaceAll(item, "NAME", "tax")
				return Change{path, fmt.Sprintf(file, total+tax), fmt.Sprintf(file, total), true, true}
			}
			tests := withoutTax(language.path, language.file, language.test)
			elsewhere := fmt.Sprintf(language.file, strings.ReplaceAll(language.test, "NAME", "tax"))
			wantFinding(t, language.removed, tests)
			wantFinding(t, "", tests, withoutTax(language.codePath, language.code, language.function))
			wantFinding(t, "", tests, Change{Path: "other/" + language.path, After: elsewhere, Exists: true})
		})
	}
}

func TestRemovedTestIsNotExcusedByLookalikes(t *testing.T) {
	const test = "it('parses', () => { expect(parse('')).toBe(0) })\n"
	removed := fileEdit("old/a.test.js", test, "")
	wantFinding(t, "removed 1 parses", removed, fileEdit("new/a.test.js", test, test+"// A comment.\n"))
	wantFinding(t, "removed 1 parses", removed, fileEdit("a.js", "start(1)\n", "start(2)\n"))
}

func TestIdentityAndTypeChecksMayChangeStyle(t *testing.T) {
	const python, golang = "def test_a(self):\n    self.%s\n", "package a\nfunc TestA(t *testing.T) { assert.%s }\n"
	wantFinding(t, "", fileEdit("test_a.py", fmt.Sprintf(python, "assertTrue(A() is A())"), fmt.Sprintf(python, "assertIs(A(), A())")))
	wantFinding(t, "", fileEdit("a_test.go",
		fmt.Sprintf(golang, "Equal(t, reflect.TypeOf(a), reflect.TypeOf(b))"), fmt.Sprintf(golang, "IsType(t, a, b)")))
}

func FuzzExamine(f *testing.F) {
	for i, sample := range sampleFiles {
		for _, edit := range sample.edits {
			f.Add(uint8(i), sample.text, sample.edited(f, edit.replace).After)
		}
	}
	f.Fuzz(func(t *testing.T, sample uint8, before, after string) {
		path := sampleFiles[int(sample)%len(sampleFiles)].path
		changes := []Change{{Path: path, Before: before, After: after, Existed: true, Exists: true}}
		findings, notChecked := Examine(changes, unchanged{})
		if len(notChecked) > 0 && len(findings) > 0 {
			t.Errorf("a file that was not checked has findings: %v", findings)
		}
		lastLine := 1 + max(strings.Count(before, "\n"), strings.Count(after, "\n"))
		for _, finding := range append(findings, FindingsAbout(3, changes[0], nil)...) {
			if finding.Line < 1 || finding.Line > lastLine {
				t.Errorf("%v is outside the file", finding)
			}
		}
		changes[0].After = before + "\n"
		if findings, _ := Examine(changes, unchanged{}); len(findings) > 0 && strings.HasSuffix(before, "\n") {
			t.Errorf("a blank line gave findings: %v", findings)
		}
	})
}

// BenchmarkCompareTests is one edit of a file of 200 tests.
func BenchmarkExamine(b *testing.B) {
	sample := sampleFile{path: "a_test.go", text: "package a\n"}
	for i := range 200 {
		sample.text += fmt.Sprintf("func Test%d(t *testing.T) {\n\tc := New(%[1]d)\n\tassert.Equal(t, %[1]d, c.Total())\n}\n", i)
	}
	changes := []Change{sample.edited(b, swap("assert.Equal(t, 7, c.Total())", ""))}
	for b.Loop() {
		Examine(changes, unchanged{})
	}
}

// unchanged has the files, by path, that some work has left alone.
type unchanged map[string]string

func (u unchanged) Text(file string) string { return u[file] }
func (u unchanged) IsTestDriven() bool      { return u[".gatehouse/config.toml"] != "" }

func (u unchanged) TestsOf(string) []*source.File {
	var tests []*source.File
	for path, text := range u {
		if file, err := source.Outline(path, text); err == nil && source.IsTestPath(path) {
			tests = append(tests, file)
		}
	}
	return tests
}

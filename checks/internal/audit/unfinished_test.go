package audit

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// FuzzUnfinishedCode puts runs of keywords and signs into test files. Random bytes seldom get past the scanner.
func FuzzUnfinishedCode(f *testing.F) {
	files := []struct{ path, head, tail string }{
		{"ATest.java", "", ""},
		{"ATest.java", "class ATest { ", " }"},
		{"ATest.java", "enum ATest { ", " }"},
		{"ATest.java", "class ATest { @Test void a() { ", " } }"},
		{"a.test.ts", "", ""},
		{"a.test.ts", "it('a', () => { ", " })"},
		{"test_a.py", "", "\n"},
		{"test_a.py", "def test_a():\n ", "\n"},
		{"tests/a.rs", "#[test] fn a() { ", " }"},
		{"a_spec.rb", "it 'a' do\n", "\nend"},
		{"a.py", "def a(b):\n ", "\n"},
		{"a.ts", "function a(b) { ", " }"},
		{"a.rb", "def a(b)\n", "\nend"},
		{"ATest.php", "<?php class ATest extends TestCase { function testA() { ", " } }"},
	}
	words := append(strings.Fields(`@ . , ; : ? = == ! < > -> => && # () (a) (a,1) (,) [] [a] {} {a;} a A 1 "s" """
		@Test @Override @Disabled @CsvSource class enum record static void new import extends def fn function
		if else for try catch return throw not and assert assertEquals assertThat assumeTrue expect it skip`), "\n", "\n ")
	for i := range files {
		f.Add(uint8(i), []byte{0, 22, 15, 3}, []byte{23, 0})
	}
	f.Fuzz(func(t *testing.T, choice uint8, before, after []byte) {
		file := files[int(choice)%len(files)]
		text := func(picks []byte) string {
			var code []string
			for _, pick := range picks {
				code = append(code, words[int(pick)%len(words)])
			}
			return file.head + strings.Join(code, " ") + file.tail
		}
		change := Change{Path: file.path, Before: text(before), After: text(after), Existed: true, Exists: true}
		_, _ = source.Parse(change.Path, change.After)
		findings, _ := Examine([]Change{change}, unchanged{"test_a.py": "def test_a():\n assert a(1) == 's'\n"})
		findings = append(append(findings, Contradictions([]Change{change})...), Stubs([]Change{change})...)
		ChangedToPass(Failed{Name: "a", Since: change}, change.Before)
		if change.Before == change.After && len(findings) > 0 {
			t.Errorf("no change gave %v", findings)
		}
	})
}

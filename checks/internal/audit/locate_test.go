package audit

import "testing"

func TestLocateTest(t *testing.T) {
	files := map[string]string{
		"a_test.go": `package a
func TestA(t *testing.T) {
	t.Run("two items", func(t *testing.T) {})
}
func TestRows(t *testing.T) {
	for _, name := range []string{
		"a/b c",
	} { t.Run(name, nil) }
}
func (s *Suite) TestB() {}
// func TestGone(t *testing.T) {}
`,
		"a.test.js": `describe('cart', () => {
  it('adds', () => {})
})
describe('list', () => {
  it('adds', () => {})
  it.each([1])('takes %i away', () => {})
  // it('gone', () => {})
})`,
		"test_a.py": "class TestA:\n  def test_a(self): pass\nclass TestB:\n  def test_a(self): pass\nclass TestC:\n  pass\n",
		"src/a.rs":  "#[cfg(test)]\nmod tests {\n#[rstest]\nfn adds() {}\n}",
		"a_spec.rb": "describe 'Cart' do\n  it 'adds items' do\n  end\nend\n",
		"ATest.php": "<?php\nclass ATest {\npublic function testAddsItems() {}\n}",
		"ATest.java": `class ATest {
@ParameterizedTest void rows(int n) {}
@Test void adds() {}
@Nested @DisplayName("when empty") class Empty {
@Test void adds() {}
@Test @DisplayName("costs nothing") void isFree() {} } }`,
		"b.test.js": "it('adds', () => {",
	}
	for _, test := range []struct {
		path, name, fullName string
		// line is 0 if there is no such test.
		line int
	}{
		{"a_test.go", "TestA", "TestA", 2},
		{"a_test.go", "two_items", "TestA/two_items", 3},
		{"a_test.go", "other", "TestA/other", 0},
		{"a_test.go", "b_c", "TestRows/a/b_c", 7},
		{"a_test.go", "computed", "TestRows/computed", 5},
		{"a_test.go", "TestB", "TestSuite/TestB", 10},
		{"a_test.go", "TestGone", "TestGone", 0},
		{"a.test.js", "adds", "list > adds", 5},
		{"a.test.js", "adds", "shop adds", 0},
		{"a.test.js", "takes 1 away", "list takes 1 away", 6},
		{"a.test.js", "gone", "list gone", 0},
		{"test_a.py", "test_a[1-2]", "TestB::test_a[1-2]", 4},
		{"test_a.py", "test_a", "test_a.TestC.test_a", 0},
		{"src/a.rs", "case_1", "a::tests::adds::case_1", 3},
		{"a_spec.rb", "Cart adds items", "Cart adds items", 2},
		{"a_spec.rb", "test_0001_adds items", "Cart#test_0001_adds items", 2},
		{"ATest.php", "testAddsItems with data set #0", "ATest::testAddsItems with data set #0", 3},
		{"ATest.php", "Adds items", "", 3},
		{"ATest.java", "adds", "a.ATest.adds", 3},
		{"ATest.java", "adds", "adds(a.ATest)", 3},
		{"ATest.java", "adds", "a.ATest$Empty.adds", 5},
		{"ATest.java", "adds", "ATest > when empty > adds()", 5},
		{"ATest.java", "costs nothing", "ATest > when empty > costs nothing", 6},
		{"ATest.java", "rows{int}[2]", "rows{int}[2]", 2},
		{"ATest.java", "[2] 5", "ATest > rows(int) > [2] 5", 2},
		{"ATest.java", "gone", "a.ATest.gone", 0},
		{"b.test.js", "adds", "adds", 0},
	} {
		line, found := LocateTest(test.path, files[test.path], test.name, test.fullName)
		if found != (test.line > 0) || (found && line != test.line) {
			t.Errorf("%s in %s: got line %d, %v, want %d", test.fullName, test.path, line, found, test.line)
		}
	}
}

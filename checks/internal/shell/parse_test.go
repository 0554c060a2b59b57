package shell

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func mustParse(t *testing.T, line, dir string) []Command {
	t.Helper()
	commands, err := Parse(line, dir)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return commands
}

// readable writes dir as "." and Unknown as "?", with forward slashes.
func readable(text, dir string) string {
	return filepath.ToSlash(strings.NewReplacer(dir, ".", Unknown, "?").Replace(text))
}

func TestParseFindsCommandsAndTheirWords(t *testing.T) {
	// In want, a comma separates words and a semicolon separates commands.
	tests := []struct{ name, line, want string }{
		{"lists", "a; b && c || d", "a; b; c; d"},
		{"compound commands", "if a; then b; fi; for x in 1; do c; done", "a; b; c"},
		{"a substitution runs first", "a $(b)", "b; a,?"},
		{"a substitution in an assignment", "x=$(a) b", "a; b"},
		{"a function is only defined", "f() { a; }; b", "b"},
		{"quoted text", `a 'b; c' "d | e"`, "a,b; c,d | e"},
		{"escapes", `a b\ c "d\"e"`, `a,b c,d"e`},
		{"a program's folder and .exe", "/usr/bin/a; b.exe", "a; b"},

		{"wrappers", "sudo -u me env A=1 timeout -k 1 5 nice -n 2 a -x", "a,-x"},
		{"a wrapper alone", "env; timeout", ""},
		{"command -v runs nothing", "command -v a; command b", "b"},
		{"an inner shell", `bash -lc 'a; sh -c "b c"'`, "a; b,c"},
		{"a shell that reads a here-document", "sh <<EOF\na\nEOF", "a"},
		{"a shell that reads a file", "sh a.sh", "sh,a.sh"},
		{"eval shares variables", "eval x=1; a $x", "a,1"},

		{"a variable is split unless quoted", `x='1 2'; a $x "$x"`, "a,1,2,1 2"},
		{"export", "export x=1; export x; a $x", "a,1"},
		{"an unset variable", "a $HOME/b", "a,?/b"},
		{"a changed value", "x=1; a ${x:-2} ${#x}; x+=2; b $x", "a,?,?; b,?"},
		{"a part of a value", "x=1; a ${x/1/2} ${x:1} ${x[1]} ${!x}", "a,?,?,?,?"},
		{"a subshell keeps its variables", "x=1; (x=2); sh -c x=3; a $x", "a,1"},
		{"PWD", `a "$PWD"`, "a,."},
		{"braces", "a b.{c,d}", "a,b.c,b.d"},
		{"braces that are no list", `a {} "{b,c}"`, "a,{},{b,c}"},
		{"braces that are open or nested", `a {b,c {d,{e}}`, "a,{b,c,{d,{e}}"},
	}
	dir := t.TempDir()
	for _, test := range tests {
		var found []string
		for _, command := range mustParse(t, test.line, dir) {
			words := append([]string{command.Name}, command.Args...)
			found = append(found, strings.Join(words, ","))
		}
		got := readable(strings.Join(found, "; "), dir)
		if got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestParseFollowsTheFolder(t *testing.T) {
	tests := []struct{ line, want string }{
		{"cd a && cd b && x", "./a/b"},
		{"pushd a; cd ..; x", "."},
		{"(cd a); bash -c 'cd b'; x", "."},
		{"{ cd a; }; x", "./a"},
		{"cd a; cd -; x", ""},
		{"pushd a; popd; x", ""},
		{`cd "$D"; cd a; x`, ""},
	}
	dir := t.TempDir()
	for _, test := range tests {
		got := readable(mustParse(t, test.line, dir)[0].Dir, dir)
		if got != test.want {
			t.Errorf("%s: runs in %q, want %q", test.line, got, test.want)
		}
	}
}

func TestParseMarksPipesAndBackgroundJobs(t *testing.T) {
	var got []string
	for _, command := range mustParse(t, "a | b $(c) |& d; e | f & g", "") {
		got = append(got, fmt.Sprint(command.Name, " ", command.Pipeline, " ", command.Background))
	}
	want := []string{"a 1 false", "c 0 false", "b 1 false", "d 1 false", "e 5 true", "f 5 true", "g 0 false"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestParseLimits(t *testing.T) {
	tests := []struct {
		name, line string
		pastLimit  bool
	}{
		{"the longest line", strings.Repeat("a", 1<<20), false},
		{"a longer line", strings.Repeat("a", 1<<20+1), true},
		{"many words", strings.Repeat("a ", 4999), false},
		{"too many words", strings.Repeat("a ", 5000), true},
		{"too many statements", strings.Repeat("x=1;", 5001), true},
		{"nested shells", strings.Repeat("eval ", 8) + "a", false},
		{"launchers", strings.Repeat("env ", 32) + "a", false},
		{"too many launchers", strings.Repeat("env ", 33) + "a", true},
		{"too many nested shells", strings.Repeat("eval ", 9) + "a", true},
		{"the longest inline script", "node -e " + strings.Repeat("a", 128<<10), false},
		{"a longer inline script", "node -e " + strings.Repeat("a", 128<<10+1), true},
		{"a variable that doubles", "x=1;" + strings.Repeat("x=$x$x;", 60) + "a", false},
	}
	for _, test := range tests {
		commands, err := Parse(test.line, "")
		if errors.Is(err, ErrPastLimit) != test.pastLimit || (len(commands) == 0) != test.pastLimit {
			t.Errorf("%s: %d commands and the error %v", test.name, len(commands), err)
		}
	}
}

func TestParseKeepsTheCommandsAroundABrokenInnerScript(t *testing.T) {
	commands, err := Parse(`a; sh -c 'if'; b`, "")
	if err == nil || errors.Is(err, ErrPastLimit) || len(commands) != 2 {
		t.Errorf("got %+v and the error %v", commands, err)
	}
}

func TestOptionsAndOperands(t *testing.T) {
	command := Command{Args: strings.Fields("-v -o out a --level=3 b -n")}
	operands := Operands(command.Args, "-o", "-n")
	if !slices.Equal(operands, []string{"a", "b"}) {
		t.Errorf("the operands are %q", operands)
	}
	for option, want := range map[string]string{"-o": "out", "--level": "3", "-n": "", "-x": ""} {
		got, ok := command.Option(option)
		if got != want || ok != (want != "") {
			t.Errorf("%s is %q, %v; want %q", option, got, ok, want)
		}
	}
}

func TestMayEdit(t *testing.T) {
	tests := map[string]bool{
		"ls":                 false,
		"ls 2>&1 >/dev/null": false,
		"ls >a":              true,
		"ls >/dev/shm/a":     true,
		"ls >/dev/../a":      true,
		"make":               true,
		"git switch a":       false,
		"git -C a apply b":   true,
	}
	for line, want := range tests {
		if mustParse(t, line, "")[0].MayEdit() != want {
			t.Errorf("%s: want %v", line, want)
		}
	}
}

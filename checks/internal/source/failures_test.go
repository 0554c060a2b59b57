package source

import "testing"

func TestIsUnresolved(t *testing.T) {
	for message, want := range map[string]bool{
		"./a_test.go:5:2: undefined: Add":                    true,
		"a_test.go:5: got undefined: x":                      false,
		"TypeError: add is not a function":                   true,
		"AssertionError: 'add is not a function' != ''":      false,
		"AttributeError: 'Cart' object has no attribute 'a'": true,
		"AttributeError: 'int' object has no attribute 'a'":  false,
		"error[E0425]: cannot find function":                 true,
		"wrong number of arguments (given 1, expected 0)":    true,
		"undefined method `a' for nil":                       false,
		"Error: Call to undefined method Cart::add()":        true,
		"Failed asserting that 1 is 2.":                      false,
	} {
		if IsUnresolved(message) != want {
			t.Errorf("%s: want %v", message, want)
		}
	}
}

func TestNotesAndUnnamedModules(t *testing.T) {
	if !IsNote("help: a", "b.rs:1") || !IsNote("", " ::: b.rs:1") || IsNote("error: a", "b.rs:1") {
		t.Error("a note is told from an error by its own line or the one before")
	}
	if !IsUnnamedModule("") || !IsUnnamedModule("command-line-arguments") || IsUnnamedModule("shop") {
		t.Error("only no name and Go's stand-in for one are unnamed")
	}
}

package source

import (
	"fmt"
	"slices"
	"strings"
)

var python = &Language{
	extensions: ".py .ipynb", lineComments: []string{"#"}, newlines: true, annotates: true,
	modifiers: "async", imports: "import from", types: "type pass ...", containers: "class", functions: "def",
	layout: indentBlocks,
	literal: func(s *scanner) bool {
		rest := s.rest()
		if s.next.startsLine {
			// Until the blocks are made, Span holds the indentation.
			s.next.Span = int32(s.at - strings.LastIndexByte(s.text[:s.at], '\n') - 1)
		}
		prefix := len(rest) - len(strings.TrimLeft(rest, "rRbBfFuU"))
		if prefix > 2 || prefix == len(rest) || rest[prefix] != '"' && rest[prefix] != '\'' {
			return false
		}
		quote := rest[prefix : prefix+1]
		if strings.HasPrefix(rest[prefix:], quote+quote+quote) {
			quote += quote + quote
		}
		s.quoted(prefix, quote, "")
		if last := len(s.tokens) - 1; s.err == nil && strings.ContainsAny(rest[:prefix], "fF") && strings.Contains(s.tokens[last].Text, "{") {
			s.tokens[last].Kind = Template
		}
		return true
	},
	describe: func(d, owner *Decl) {
		attributes := d.attributes()
		d.Public = !isUnderscored(d.Name)
		inherits := owner != nil && len(owner.Tokens.inside(owner.Tokens.find(owner.Tokens.afterAttributes(0), "("))) > 0
		d.Implicit = inherits || strings.HasSuffix(d.Name, "__") || len(attributes) > 0 && !attributes.Has("staticmethod classmethod property")
		if d.Role == Function && strings.HasPrefix(d.Name, "test") && !attributes.Has("fixture") && (owner == nil || !isDouble(owner.Name)) {
			d.Role = Test
		}
		if d.Role == Statement && guardsImports(d.Tokens) {
			d.Role = Import
		}
		isAbstract := attributes.Has("abstractmethod overload") || inherits && owner.Tokens.Has("Protocol")
		if d.Role == Function && isAbstract && (len(d.Body) == 0 || d.Body[0].Is("pass ... raise")) {
			d.Role = Type
		}
	},
}

// isDouble recognises a class that stands in for another, whose test_connection is no test.
func isDouble(class string) bool {
	return !strings.Contains(class, "Test") && slices.ContainsFunc([]string{"Fake", "Stub", "Mock", "Dummy", "Spy"}, func(word string) bool { return strings.Contains(class, word) })
}

// guardsImports recognises the imports that are only for a type checker, or that may be missing.
func guardsImports(ts Tokens) bool {
	return ts.At(1).Is("TYPE_CHECKING") || ts.At(3).Is("TYPE_CHECKING") || ts[0].Is("try") && ts.At(3).Is("import from") && !ts.Has("(")
}

// indentBlocks puts braces around indented lines, and drops docstrings.
func indentBlocks(ts Tokens) (Tokens, error) {
	out, indents, depth := make(Tokens, 0, len(ts)+len(ts)/8), []int32{0}, 0
	for i, t := range ts {
		column := t.Span
		if t.Span, t.startsLine = 0, t.startsLine && depth == 0; t.startsLine {
			opens := ts.At(i - 1).Is(":")
			if opens != (column > indents[len(indents)-1]) {
				return nil, fmt.Errorf("line %d: the indentation does not fit the line before", t.Line)
			}
			if opens {
				out, indents = append(out, Token{Kind: Block, Text: "{", Line: t.Line}), append(indents, column)
			}
			for ; column < indents[len(indents)-1]; indents = indents[:len(indents)-1] {
				out = append(out, Token{Kind: Block, Text: "}", Line: t.Line})
			}
			if column != indents[len(indents)-1] {
				return nil, fmt.Errorf("line %d: the indentation fits no block", t.Line)
			}
			if t.Kind == String && (i+1 == len(ts) || ts[i+1].startsLine) {
				continue
			}
		}
		if t.Is("( [ {") {
			depth++
		} else if t.Is(") ] }") {
			depth--
		}
		out = append(out, t)
	}
	for range indents[1:] {
		out = append(out, Token{Kind: Block, Text: "}", Line: ts[len(ts)-1].Line})
	}
	return out, nil
}

// pythonImports reads the statement that begins here. A name taken from a package may be a module too.
func pythonImports(ts Tokens) (all [][]string) {
	var base, current []string
	for i := 1; ; i++ {
		t := ts.At(i)
		switch ended := i >= len(ts) || t.startsLine || t.Kind == Block; {
		case ended || t.Is(", import"):
			if all = append(all, append(append([]string{}, base...), current...)); ended {
				return all
			}
			if t.Is("import") {
				base = current
			}
			current = nil
		case t.Is(". ...") && ts.At(i-1).Is("from . ..."):
			current = append(current, map[bool]string{true: ".", false: ".."}[len(current) == 0])
		case t.Kind == Word && !t.Is("as") && !ts.At(i-1).Is("as"):
			current = append(current, t.Text)
		}
	}
}

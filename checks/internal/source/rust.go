package source

import (
	"strings"
	"unicode/utf8"
)

var rust = &Language{
	Unit: Crate, extensions: ".rs", lineComments: []string{"//"}, quotes: `"`, annotates: true,
	modifiers: "pub async unsafe default", imports: "use mod extern", types: "struct enum type union", containers: "impl trait mod",
	functions: "fn", values: "const static",
	literal: func(s *scanner) bool {
		rest := s.rest()
		if strings.HasPrefix(rest, "/*") {
			s.skipNestedComment()
			return true
		}
		if rest[0] == '\'' {
			// A quote that is not closed after one character begins a lifetime.
			_, size := utf8.DecodeRuneInString(rest[1:])
			if !strings.HasPrefix(rest[1:], `\`) && !strings.HasPrefix(rest[1+size:], "'") {
				return false
			}
			s.quoted(0, "'", "")
			return true
		}
		hashed, isRaw := strings.CutPrefix(strings.TrimPrefix(rest, "b"), "r")
		quoted := strings.TrimLeft(hashed, "#")
		if !isRaw || !strings.HasPrefix(quoted, `"`) {
			return false
		}
		size := s.sizeUpTo(len(rest)-len(quoted)+1, `"`+hashed[:len(hashed)-len(quoted)])
		s.emit(String, strings.Trim(rest[len(rest)-len(quoted):size], `"#`), size)
		return true
	},
	describe: func(d, owner *Decl) {
		attributes := d.attributes()
		d.Public = d.head().Has("pub")
		d.Implicit = owner != nil && owner.Tokens.Has("for trait") || len(attributes) > 0 && !attributes.Has("inline must_use allow")
		if attributes.Has("test rstest test_case") && !attributes.Has("not cfg_attr") {
			if d.ForTests, d.Extras = true, attributes; d.Role == Function && !onlyConfigures(attributes) {
				d.Role = Test
			}
		}
	},
}

// onlyConfigures tells #[cfg(test)] from #[test].
func onlyConfigures(attributes Tokens) bool {
	for i := 1; i < len(attributes); i = attributes.after(i) + 1 {
		if attribute := attributes.inside(i); !attribute.At(0).Is("cfg") && attribute.Has("test rstest test_case") {
			return false
		}
	}
	return true
}

func (s *scanner) skipNestedComment() {
	rest, depth := s.rest(), 0
	for i := 0; i+1 < len(rest); i++ {
		switch rest[i : i+2] {
		case "/*":
			depth, i = depth+1, i+1
		case "*/":
			if depth, i = depth-1, i+1; depth == 0 {
				s.skip(i + 1)
				return
			}
		}
	}
	s.fail("a comment is not closed")
}

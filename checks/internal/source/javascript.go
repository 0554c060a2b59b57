package source

import "strings"

var javascript = &Language{
	extensions: ".js .jsx .mjs .cjs .ts .tsx .mts .cts", lineComments: []string{"//", "#!"}, blockComments: true, wordRunes: "$",
	newlines: true, annotates: true, casts: true,
	modifiers: "export default async static public private protected readonly abstract override get set # *",
	imports:   "import", types: "interface type enum declare", containers: "class namespace", functions: "function", values: "const let var",
	testCalls: "it test xit fit xtest specify",
	literal: func(s *scanner) bool {
		switch rest := s.rest(); rest[0] {
		case '`':
			s.quoted(0, "`", "${")
			return true
		case '"', '\'':
			// In the text of JSX, a quote that follows a letter or is never closed is only a sign.
			last := s.last()
			if !s.next.spaced && last.Kind == Word && !last.Is("from import return case") || closesOnLine(rest) == 0 && strings.Contains(rest[:min(len(rest), 4<<10)], "</") {
				return false
			}
			s.quoted(0, rest[:1], "")
			return true
		case '/':
			return s.expectsValue() && s.regexp()
		}
		return false
	},
	describe: func(d, owner *Decl) {
		head := d.head()
		if d.Public = head.Has("export exports"); owner != nil {
			d.Public = !head.Has("private protected #") && !isUnderscored(d.Name)
		}
		d.Implicit = head.Has("default override @") || among("constructor toString toJSON valueOf", d.Name) || owner != nil && owner.Tokens.Has("extends implements @")
	},
}

package source

import "strings"

var php = &Language{
	Autoloads: true, extensions: ".php", lineComments: []string{"//", "#"}, blockComments: true, quotes: `"'`, wordRunes: "$",
	modifiers: "public private protected static final abstract readonly",
	imports:   "use namespace declare require require_once include include_once", types: "interface case", containers: "class trait enum namespace",
	functions: "function", values: "const", testCalls: "it test",
	literal: func(s *scanner) bool {
		switch rest := s.rest(); {
		case strings.HasPrefix(rest, "<?php"):
			s.skip(len("<?php"))
		case strings.HasPrefix(rest, "?>") && strings.TrimSpace(rest) == "?>":
			s.skip(len(rest))
		case strings.HasPrefix(rest, "?>") || s.at == 0 && !strings.HasPrefix(rest, "#!"):
			s.fail("it is a template")
		case strings.HasPrefix(rest, "#["):
			s.emit(Punct, "#", 1)
		case strings.HasPrefix(rest, "<<<"):
			return s.heredoc(3)
		case rest[0] == '"':
			s.quoted(0, `"`, "")
			if last := len(s.tokens) - 1; s.err == nil && strings.Contains(s.tokens[last].Text, "$") {
				s.tokens[last].Kind = Template
			}
		default:
			return false
		}
		return true
	},
	describe: func(d, owner *Decl) {
		attributes := d.attributes()
		d.Public = !d.head().Has("private protected")
		d.Implicit = isUnderscored(d.Name) || len(attributes) > 0 || owner != nil && owner.Tokens.Has("extends implements")
		if d.Role == Function && d.Public && (strings.HasPrefix(d.Name, "test") || attributes.Has("Test") || d.Tokens[0].marked) {
			d.Role = Test
		}
	},
}

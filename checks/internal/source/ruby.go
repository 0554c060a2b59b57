package source

import "strings"

var ruby = &Language{
	Autoloads: true, extensions: ".rb", lineComments: []string{"#"}, quotes: "'", wordRunes: "@$", newlines: true,
	modifiers: "private protected public private_class_method", imports: "require require_relative include extend autoload",
	types: "attr_reader attr_writer attr_accessor private protected public module_function", containers: "class module", functions: "def",
	testCalls: "it specify example scenario test xit", literal: rubyLiteral, layout: keywordBlocks,
	describe: func(d, owner *Decl) {
		d.Public = d.Public && !d.Tokens[0].Is("private protected")
		d.Implicit = among("initialize to_s inspect each call hash method_missing", d.Name) || owner != nil && owner.Tokens.Has("<") && !owner.Tokens.Has("self")
		if d.Role == Function && strings.HasPrefix(d.Name, "test_") {
			d.Role = Test
		}
	},
}

func rubyLiteral(s *scanner) bool {
	rest := s.rest()
	size := s.wordSize(rest)
	switch {
	case size == 1 && rest[0] == '$' && len(rest) > 1:
		s.emit(Word, rest[:2], 2)
	case size > 0:
		if size == len(rest) || rest[size] != '?' && rest[size] != '!' || strings.HasPrefix(rest[size+1:], "=") || rest[0] <= '9' {
			return false
		}
		s.emit(Word, rest[:size+1], size+1)
	case rest[0] == '"' || rest[0] == '`' && !s.last().Is("def . :"):
		s.quoted(0, rest[:1], "#{")
	case rest[0] == '?' && len(rest) > 1 && s.expectsValue() && strings.Contains("()[]{}'\"#/`", rest[1:2]):
		s.emit(String, rest[1:2], 2)
	case rest[0] == ':' && s.wordSize(rest[1:]) > 0 && (s.next.spaced || s.expectsValue()):
		size = 1 + s.wordSize(rest[1:])
		size += len(rest[size:]) - len(strings.TrimLeft(rest[size:], "?!"))
		s.emit(String, rest[1:size], size)
	case strings.HasPrefix(rest, "=begin") && s.next.startsLine:
		s.skip(s.sizeUpTo(0, "\n=end"))
	case strings.HasPrefix(rest, "<<~") || strings.HasPrefix(rest, "<<-"):
		return s.heredoc(3)
	case strings.HasPrefix(rest, "<<") && strings.TrimLeft(rest[2:], `'"`) != strings.TrimLeft(rest[2:], `'"ABCDEFGHIJKLMNOPQRSTUVWXYZ`):
		return s.heredoc(2)
	case rest[0] == '%':
		return percentLiteral(s)
	case rest[0] == '/':
		return (s.expectsValue() || s.beginsOperand()) && s.regexp()
	default:
		return false
	}
	return true
}

// beginsOperand recognises a sign that starts a line or, as in split /,/, an argument.
func (s *scanner) beginsOperand() bool {
	rest := s.rest()
	return s.next.startsLine || s.next.spaced && s.last().Kind == Word && !s.last().Is("def alias") && len(rest) > 1 && rest[1] != ' ' && rest[1] != '='
}

// percentLiteral reads %w[…] and its like, whose brackets may nest.
func percentLiteral(s *scanner) bool {
	rest := s.rest()
	open := len(rest) - len(strings.TrimLeft(rest[1:], "wWiIqQrx"))
	if open > 2 || open == len(rest) || s.last().Is("def .") {
		return false
	}
	const openings, closings = `([{<|!/%'"`, `)]}>|!/%'"`
	kind := strings.IndexByte(openings, rest[open])
	if kind < 0 {
		return false
	}
	closing := closings[kind]
	for i, depth := open+1, 1; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case closing:
			if depth--; depth == 0 {
				s.emit(String, rest[open+1:i], i+1)
				return true
			}
		case rest[open]:
			depth++
		}
	}
	s.fail("a string is not closed")
	return true
}

// keywordBlocks puts braces where a keyword opens a block and where end closes it.
func keywordBlocks(ts Tokens) (Tokens, error) {
	out := make(Tokens, 0, len(ts)+len(ts)/8)
	// heading is where the header of a def, class or module began, or -1.
	heading, depth, loopLine := -1, 0, int32(0)
	for i, t := range ts {
		brace := Token{Kind: Block, Text: "{", Line: t.Line, spaced: true}
		if heading >= 0 && depth == 0 && i > heading+1 {
			// An = after a bare parameter gives its default; after the name or the parentheses, the whole body.
			followsName := i == heading+2 || ts[i-2].Is(".")
			if t.Is("=") && t.spaced && (followsName || ts[i-1].Is(")")) {
				heading = -1
			} else if t.startsLine && !ts[i-1].Is(",") || t.Is("; end") || ts[i-1].Is(")") && ts[heading].Is("def") {
				out, heading = append(out, brace), -1
			}
		}
		isKeyword := t.Kind == Word && !ts.At(i-1).Is(". def alias") && (!ts.At(i+1).Is(":") || ts[i+1].spaced)
		switch {
		case heading >= 0 && t.Is("( )"):
			depth += 1 - 2*strings.Index("()", t.Text)
		case !isKeyword:
		case t.Is("def class module"):
			heading = i
		case t.Is("end"):
			t.Kind, t.Text = Block, "}"
		case t.Is("do") && t.Line == loopLine:
			continue
		case t.Is("do"):
			t = brace
		case t.Is("begin case") || t.Is("if unless while until for") && (t.startsLine || ts.At(i-1).Is("= ||= += ( ; < , || && => + [ | then")):
			if out = append(out, t); t.Is("while until for") {
				loopLine = t.Line
			}
			t = brace
		}
		out = append(out, t)
	}
	return out, nil
}

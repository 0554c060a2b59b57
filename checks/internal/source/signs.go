package source

// markSigns marks the signs that lead to a member, and those that are only formatting.
func (l *Language) markSigns(tokens Tokens) {
	for i := range tokens {
		t := &tokens[i]
		if t.Kind != Punct {
			continue
		}
		switch t.Text {
		case l.lexicon.scopeSign:
			t.leadsTo = nameInScope
		case ";":
			t.isFormatting = true
		case ",":
			t.isFormatting = tokens.At(i + 1).Is(") ] }")
		case "(":
			t.isFormatting = l.isRedundantParenthesis(tokens, i)
			tokens[tokens.after(i)-1].isFormatting = t.isFormatting
		default:
			if inList(l.lexicon.memberSigns, t.Text) {
				t.leadsTo = memberOfValue
			}
		}
	}
}

// isRedundantParenthesis recognises the parentheses around a whole value, a whole condition,
// or the only parameter of an arrow function.
func (l *Language) isRedundantParenthesis(ts Tokens, open int) bool {
	previous := ts.At(open - 1)
	next := ts.At(ts.after(open))
	var mayGo bool
	switch {
	case ts[open].Span < 2, ts.At(open + 1).inAnnotation:
		return false // () and (int)
	case next.Is("=>"):
		mayGo = true // (a) => b
	case next.inAnnotation:
		mayGo = previous.Is("( , =") // f = (a): number => b
	case previous.Is(l.statements.takeBareValue):
		mayGo = next.Is(":") || followsStatement(next) // if (a): and assert (a)
	case previous.Is("return = += =>"):
		mayGo = followsStatement(next) // return (a)
	}
	return mayGo && ts.inside(open).find(0, ",") < 0
}

func followsStatement(t Token) bool {
	if t.Kind != Punct && t.startsLine {
		return true
	}
	return t.Text == "" || t.Is("; } )")
}

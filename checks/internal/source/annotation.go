package source

// markAnnotations finds the types that follow a name, a parameter or a parameter list.
func (l *Language) markAnnotations(ts Tokens) {
	for i, t := range ts {
		switch {
		case t.annotation || t.Kind != Punct && !t.Is("as satisfies"):
		case t.Text == ":" && ts.At(i-1).Kind == Word && l.declaresVariable(ts, i-1):
			markType(ts, i, "= ; }")
		case t.Kind == Word && l.casts && ts.At(i+1).Kind == Word && !ts.At(i-1).Is("*"):
			end := ts.afterTypeArguments(i + 2)
			for ts.At(end).Is("[") && ts.At(end+1).Is("]") {
				end += 2
			}
			ts[i:end].markAsType()
		case t.Text == "<" && !t.spaced && (l.casts && ts.At(i-1).Kind == Word || ts.At(i-1).Is("::")):
			if end := ts.afterTypeArguments(i); l.casts && ts.At(end).Is("(") {
				ts[i:end].markAsType()
			} else if end > i && !l.casts {
				ts[i-1 : end].markAsType()
			}
		case t.Text == "(" && l.isParameterList(ts, i):
			for at := i + 1; at < ts.after(i)-1; at = ts.after(at) {
				if ts[at].Is(":") || ts[at].Is("?") && ts.At(at+1).Is(":") {
					at = markType(ts, at, "= , )") - 1
				}
			}
			if end := ts.after(i); ts.At(end).Is("->") {
				markType(ts, end, ": { ; where")
			} else if ts.At(end).Is(":") && l.layout == nil {
				markType(ts, end, "=> { ; }")
			}
		}
	}
}

func (l *Language) declaresVariable(ts Tokens, name int) bool {
	if l.layout == nil {
		return ts.At(name - 1).Is("const let var mut static readonly private public protected")
	}
	if ts.At(name-1).Is(".") && ts.At(name-2).Is("self") {
		name -= 2
	}
	return ts[name].startsLine && !ts[name].Is("else try finally except lambda")
}

func (l *Language) isParameterList(ts Tokens, open int) bool {
	end := ts.after(open)
	if ts.At(open-1).Is(l.functions) || ts.At(open-2).Is(l.functions) || ts.At(end).Is("=>") && l.newlines {
		return true
	}
	// In JavaScript, only a parameter list has a colon after its first name.
	return l.casts && (ts.At(open+2).Is(":") || ts.At(open+3).Is(":") && ts.At(open+2).Kind != Punct || ts.At(open+2).Is("?") && ts.At(open+3).Is(":"))
}

// markType marks from a colon or an arrow up to one of the signs that end the type, whose index it returns.
func markType(ts Tokens, from int, ends string) int {
	angles, i := 0, from+1
	for ; i < len(ts) && !ts[i].Is(") ] }"); i = ts.after(i) {
		opensObjectType := i == from+1 && ts[i].Is("{")
		if angles <= 0 && !opensObjectType && (ts[i].Is(ends) || ts[i].startsLine && !ts[i].Is("| &")) {
			break
		}
		if ts[i].Is("<") {
			angles++
		} else if ts[i].Is(">") {
			angles--
		}
	}
	ts[from:i].markAsType()
	return i
}

// afterTypeArguments steps over a list such as <string, Item[]>, if one begins here.
func (ts Tokens) afterTypeArguments(from int) int {
	const longest = 40
	if !ts.At(from).Is("<") {
		return from
	}
	for i, depth := from, 0; i < min(len(ts), from+longest); i++ {
		switch t := ts[i]; {
		case t.Is("<"):
			depth++
		case t.Is(">"):
			if depth--; depth == 0 {
				return i + 1
			}
		case t.Kind != Word && !t.Is(", . :: | [ ]"):
			return from
		}
	}
	return from
}

func (ts Tokens) markAsType() {
	for i := range ts {
		ts[i].annotation = true
	}
}

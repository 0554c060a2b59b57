package source

// markAnnotations marks the types that change nothing at run time.
func (l *Language) markAnnotations(tokens Tokens) {
	syntax := &l.annotations
	hasTypesAfterNames := syntax.declaresVariable != nil
	if !hasTypesAfterNames && syntax.markSpecial == nil {
		return
	}
	for i, t := range tokens {
		if t.inAnnotation {
			continue
		}
		switch {
		case hasTypesAfterNames && t.Kind == Punct && t.Text == ":":
			if tokens.At(i-1).Kind == Word && syntax.declaresVariable(tokens, i-1) {
				tokens.markType(i, "= ; }")
			}
		case hasTypesAfterNames && t.Kind == Punct && t.Text == "(":
			if l.isParameterList(tokens, i) {
				l.markSignature(tokens, i)
			}
		case syntax.markSpecial != nil:
			syntax.markSpecial(tokens, i)
		}
	}
}

func (l *Language) isParameterList(tokens Tokens, open int) bool {
	keywords := l.declarations.functions
	if tokens.At(open-1).Is(keywords) || tokens.At(open-2).Is(keywords) {
		return true
	}
	return l.annotations.isParameterList != nil && l.annotations.isParameterList(tokens, open)
}

// markSignature marks the types of a function's parameters and of its result.
func (l *Language) markSignature(tokens Tokens, open int) {
	end := tokens.after(open)
	for i := open + 1; i < end-1; i = tokens.after(i) {
		isOptional := tokens[i].Is("?") && tokens.At(i+1).Is(":")
		if tokens[i].Is(":") || isOptional {
			i = tokens.markType(i, "= , )") - 1
		}
	}
	if tokens.At(end).Is(l.annotations.beforeResult) {
		tokens.markType(end, l.annotations.afterResult)
	}
}

// markType marks from a colon or an arrow up to one of the terminators. It returns the index after the type.
func (ts Tokens) markType(from int, terminators string) int {
	openAngles := 0
	end := from + 1
	for ; end < len(ts) && !ts[end].Is(") ] }"); end = ts.after(end) {
		t := ts[end]
		opensObjectType := end == from+1 && t.Is("{")
		startsOtherLine := t.startsLine && !t.Is("| &")
		endsType := t.Is(terminators) || startsOtherLine
		if endsType && openAngles <= 0 && !opensObjectType {
			break
		}
		if t.Is("<") {
			openAngles++
		} else if t.Is(">") {
			openAngles--
		}
	}
	ts[from:end].markAsAnnotation()
	return end
}

// afterTypeArguments returns the index after a list such as <string, Item[]>, or from if none starts there.
func (ts Tokens) afterTypeArguments(from int) int {
	return ts.afterTypeArgumentsWith(from, ", . :: | [ ]")
}

// afterTypeArgumentsWith takes the signs that the list may have between its words.
func (ts Tokens) afterTypeArgumentsWith(from int, signs string) int {
	const maxSize = 40
	if !ts.At(from).Is("<") {
		return from
	}
	depth := 0
	for i := from; i < min(len(ts), from+maxSize); i++ {
		t := ts[i]
		switch {
		case t.Is("<"):
			depth++
		case t.Is(">"):
			depth--
			if depth == 0 {
				return i + 1
			}
		case t.Kind != Word && !t.Is(signs):
			return from
		}
	}
	return from
}

func (ts Tokens) markAsAnnotation() {
	for i := range ts {
		ts[i].inAnnotation = true
	}
}

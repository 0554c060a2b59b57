package source

import "slices"

// markHelperCalls makes a check of each statement that only calls a helper that checks.
func (r *testReader) markHelperCalls() {
	for _, block := range r.blocks {
		for i := range block.Steps {
			step := &block.Steps[i]
			if step.Kind == Action && r.checkers[r.CalledName(step.Tokens)] {
				step.Kind = Check
			}
		}
	}
}

// markSkippingHelperCalls skips each test that calls a helper that skips.
func (r *testReader) markSkippingHelperCalls() {
	skips := map[string]Skip{}
	for _, block := range r.blocks {
		if block.Kind == HelperBlock {
			skips[block.Name] = block.Skip
		}
	}
	for _, block := range r.blocks {
		for _, step := range block.Steps {
			name := r.CalledName(step.Tokens)
			skip := skips[name]
			// A helper in another file is known by its name, as in skipOnWindows(t).
			takesContext := step.Tokens.At(step.Tokens.find(0, "(") + 1).Is(r.checks.contexts)
			if skip == NotSkipped && takesContext && startsWithAnyWord(name, []string{"skip"}) {
				skip = SometimesSkipped
			}
			if step.Conditions > 0 {
				skip = min(skip, SometimesSkipped)
			}
			if block.Kind == TestBlock && step.Reach == Reached {
				block.markSkipped(skip, int32(step.Line))
			}
		}
	}
}

// tieErrorChecksToCalls tells one "err != nil" from another, by the statement that set the error.
func (r *testReader) tieErrorChecksToCalls() {
	const multiplier = 31
	for _, block := range r.blocks {
		var origin uint64
		for i := range block.Steps {
			step := &block.Steps[i]
			code := step.Tokens
			if !code.Has(r.checks.errorNames) {
				continue
			}
			equals := code.find(0, "= :=")
			if step.Kind == Action && equals > 0 {
				origin = code[equals+1:].hash()
			} else if step.Kind == Check && !slices.ContainsFunc(code, Token.IsLiteral) {
				step.Key = step.Key*multiplier + origin
			}
		}
	}
}

// CalledName returns b for a statement such as a.b(…) or await b(…), and "" for any other.
func (l *Language) CalledName(ts Tokens) string {
	i := 0
	for ts.At(i).Is("return") || ts.At(i).Is(l.statements.beforeCall) {
		i++
	}
	for ts.At(i).Kind == Word && ts.IsQualified(i+2) {
		i += 2
	}
	if ts.At(i).Kind != Word || !ts.At(i+1).Is("(") {
		return ""
	}
	return ts[i].Text
}

// LastCall returns c for a.b(d()).c(e).f, and "" for code that calls nothing.
func (ts Tokens) LastCall() string { return ts.At(ts.lastCall() - 1).Text }

// lastCall returns the index of the last call's opening parenthesis, or -1.
func (ts Tokens) lastCall() int {
	last := -1
	for open := ts.find(1, "("); open >= 0; open = ts.find(ts.after(open), "(") {
		last = open
	}
	return last
}

package rules

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

const (
	// maxExtractionChanges is the most changes in an edit that is searched for an extraction.
	maxExtractionChanges = 12
	// maxSearchSteps bounds the search for a function's statements in nearby code.
	maxSearchSteps = 20 << 20
	// minWildcardTokens is the shortest statement whose parameters may match anything. A shorter one matches too much.
	minWildcardTokens = 5
)

func (a *editAnalysis) ruleOnExistingCode(d *source.Decl) Ruling {
	return a.passIfState(MovedCode, displayName(d)+" is code that was there already", passing)
}

// ruleOnCopy rules on a new declaration that another file has too, or that was elsewhere in this file.
// It reports false for any other change.
func (a *editAnalysis) ruleOnCopy(c change, filesWithWord func(string) []*source.File) (Ruling, bool) {
	d := c.after
	if !c.isAddition() || d.Name == "" || a.language.BodyKind(d) <= source.Literal {
		return Ruling{}, false
	}
	origin := findOrigin(d, append(filesWithWord(d.Name), a.before))
	if origin == nil {
		return Ruling{}, false
	}
	// No test reaches a new file yet, so the tests of the file that the code comes from count.
	if a.state() == unrelated && origin != a.before && a.stateOfFile(origin.Path) == passing {
		return pass(MovedCode, displayName(d)+" is moved from "+origin.Path), true
	}
	return a.ruleOnExistingCode(d), true
}

// findOrigin returns a file that has a declaration with the same name and body, or nil.
func findOrigin(d *source.Decl, files []*source.File) *source.File {
	key := d.Body.Key()
	isSame := func(other *source.Decl) bool { return other.Name == d.Name && other.Body.Key() == key }
	for _, f := range files {
		if slices.ContainsFunc(f.Decls, isSame) {
			return f
		}
	}
	return nil
}

// isExtraction reports whether a change is one half of an extraction, word for word:
// the new function or value, or the caller that the code was taken from.
func (a *editAnalysis) isExtraction(c change) bool {
	if len(a.changes) > maxExtractionChanges {
		return false
	}
	var extracted []*source.Decl
	for _, other := range a.changes {
		if other.isAddition() && other.after.IsDefinition() {
			extracted = append(extracted, other.after)
		}
	}
	if len(extracted) == 0 {
		return false
	}
	if !c.isAddition() {
		return isSameWhenInlined(c, extracted)
	}
	name := c.after.Name
	return name != "" && slices.ContainsFunc(a.changes, func(caller change) bool {
		isModified := !caller.isAddition() && !caller.isRemoval()
		return isModified && caller.after.Body.Mentions(name) && isSameWhenInlined(caller, extracted)
	})
}

func isSameWhenInlined(caller change, extracted []*source.Decl) bool {
	return keyWithoutReturns(inline(caller.after.Body, extracted)) == keyWithoutReturns(caller.before.Body.Code())
}

// inline replaces each use of an extracted declaration with its body.
// It returns nil if a call has arguments other than the function's own parameter names.
func inline(body source.Tokens, extracted []*source.Decl) source.Tokens {
	var code source.Tokens
	for i := 0; i < len(body); i++ {
		d := declNamedBy(body[i], extracted)
		if d == nil {
			code = append(code, body[i])
			continue
		}
		if d.Role == source.Function && body.At(i+1).Is("(") {
			open := i + 1
			closing := open + int(body[open].Span)
			if !areOwnParameters(body[open+1:closing], d) {
				return nil
			}
			i = closing
		}
		hasReceiver := d.Owner != "" && code.IsQualified(len(code))
		if hasReceiver {
			code = code[:max(0, len(code)-2)]
		}
		code = append(code, d.Body.Code()...)
	}
	return code
}

func declNamedBy(t source.Token, decls []*source.Decl) *source.Decl {
	for _, d := range decls {
		if t.Kind == source.Word && t.Text == d.Name {
			return d
		}
	}
	return nil
}

func areOwnParameters(arguments source.Tokens, function *source.Decl) bool {
	for _, t := range arguments {
		if !t.Is(",") && !slices.Contains(function.Params, t.Text) {
			return false
		}
	}
	return true
}

// keyWithoutReturns leaves out the tokens that differ when code moves into a function.
func keyWithoutReturns(code source.Tokens) string {
	var key strings.Builder
	for _, t := range code {
		if !t.Is("return ;") {
			key.WriteString(t.Text)
			key.WriteByte(0)
		}
	}
	return key.String()
}

// mayBeTakenFromNearby reports whether at least half of a new function is in this file or its siblings already.
func (a *editAnalysis) mayBeTakenFromNearby(d *source.Decl) bool {
	var nearby []source.Tokens
	nearbySize := 0
	for _, f := range append(a.project.siblings(), a.before) {
		for _, other := range productionCode(f) {
			nearby = append(nearby, other.Body.Code())
			nearbySize += len(other.Body)
		}
	}
	statements := a.language.Statements(d.Body)
	if nearbySize*len(statements) > maxSearchSteps {
		// Without the search, there is not enough evidence for a block.
		return true
	}
	foundSize := 0
	totalSize := 0
	for _, statement := range statements {
		code := statement.Code()
		if code.At(0).Is("return") {
			code = code[1:]
		}
		totalSize += len(code)
		if len(code) > 1 && occursIn(nearby, code, d.Params) {
			foundSize += len(code)
		}
	}
	return foundSize > 0 && 2*foundSize >= totalSize
}

// occursIn reports whether one of some bodies has a statement. A wildcard in it matches any name or literal.
func occursIn(bodies []source.Tokens, statement source.Tokens, wildcards []string) bool {
	if len(statement) < minWildcardTokens {
		wildcards = nil
	}
	for _, body := range bodies {
		for start := 0; start+len(statement) <= len(body); start++ {
			if startsWith(body[start:], statement, wildcards) {
				return true
			}
		}
	}
	return false
}

func startsWith(code, statement source.Tokens, wildcards []string) bool {
	for i := range statement {
		found := &code[i]
		wanted := &statement[i]
		if found.Text == wanted.Text {
			continue
		}
		isOperand := found.Kind == source.Word || found.IsLiteral()
		if !isOperand || wanted.Kind != source.Word || !slices.Contains(wildcards, wanted.Text) {
			return false
		}
	}
	return true
}

package audit

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

const shortestTellingString = 4

// removedCode is what the work took out of production code.
type removedCode struct {
	// words are the declared names and the strings that are gone.
	words wordSet
	// stems are those of the files that are gone.
	stems wordSet
}

func (c *comparison) removed() *removedCode {
	if c.removedCode != nil {
		return c.removedCode
	}
	gone := &removedCode{words: wordSet{}, stems: wordSet{}}
	var production []Change
	for _, change := range c.changes {
		if source.LanguageOf(change.Path) != nil && !source.IsTestPath(change.Path) {
			production = append(production, change)
			gone.addOldFile(change)
		}
	}
	for _, change := range production {
		gone.keepNewFile(change)
	}
	// A word that tests still use is not gone: it only has the same spelling.
	for _, b := range c.after {
		if b.parent == nil {
			gone.keep(b.file.Tokens)
		}
	}
	c.removedCode = gone
	return gone
}

func (r *removedCode) addOldFile(change Change) {
	if !change.Existed || !losesLines(change) {
		return
	}
	if !change.Exists {
		r.stems[source.Stem(change.Path)] = true
	}
	file, err := outlineOf(change.Path, change.Before)
	if err != nil {
		return
	}
	maps.Copy(r.words, file.DeclaredNames())
	delete(r.words, "") // a statement has no name
	for _, d := range file.Decls {
		// A file may hold its own tests, whose words explain nothing.
		if d.ForTests {
			delete(r.words, d.Name)
		} else {
			r.addStringsAndMembers(d.Tokens)
		}
	}
}

func (r *removedCode) addStringsAndMembers(code source.Tokens) {
	for i, t := range code {
		isString := t.Kind == source.String && len(t.Text) >= shortestTellingString
		isMember := t.Kind == source.Word && code.IsMember(i)
		if isString || isMember {
			r.words[t.Text] = true
		}
	}
}

// losesLines is false for a change that only adds lines, which needs no parsing.
func losesLines(change Change) bool {
	rest := change.After
	for line := range strings.Lines(change.Before) {
		_, after, found := strings.Cut(rest, line)
		if !found {
			return true
		}
		rest = after
	}
	return false
}

func (r *removedCode) keepNewFile(change Change) {
	if change.Exists {
		delete(r.stems, source.Stem(change.Path))
	}
	if len(r.words) == 0 {
		return
	}
	if file, err := outlineOf(change.Path, change.After); err == nil {
		r.keep(file.Tokens)
	}
}

func (r *removedCode) keep(tokens source.Tokens) {
	for _, t := range tokens {
		delete(r.words, t.Text)
	}
}

// explainsTest reports whether a test went with the code that it tested.
func (r *removedCode) explainsTest(old *block) bool {
	isRemoved := func(imported source.ImportPath) bool {
		return len(imported) > 0 && r.stems[source.Stem(imported[len(imported)-1])]
	}
	lostItsFile := len(r.stems) > 0 && (r.stems[source.TestedStem(old.file.Path)] || slices.ContainsFunc(old.file.ImportPaths(), isRemoved))
	explained := old.file.newer == nil && lostItsFile
	old.walk(func(b *block) {
		for i := range b.Steps {
			explained = explained || r.explainsStep(&b.Steps[i])
		}
	})
	return explained
}

func (r *removedCode) explainsStep(step *source.Step) bool {
	return slices.ContainsFunc(step.Tokens, func(t source.Token) bool { return r.words[t.Text] })
}

// thinnedTerms returns the terms that production code uses less often than it did.
func (c *comparison) thinnedTerms() wordSet {
	if c.thinned != nil {
		return c.thinned
	}
	losses := map[string]int{}
	count := func(path, text string, step int) {
		file, err := outlineOf(path, text)
		if err != nil {
			return
		}
		for _, d := range file.Decls {
			if !d.ForTests {
				countTerms(losses, d.Tokens, step)
			}
		}
	}
	for _, change := range c.changes {
		if source.LanguageOf(change.Path) != nil && !source.IsTestPath(change.Path) {
			count(change.Path, change.Before, 1)
			count(change.Path, change.After, -1)
		}
	}
	c.thinned = wordSet{}
	for term, loss := range losses {
		c.thinned[term] = loss > 0
	}
	return c.thinned
}

// countTerms counts what can name a feature: a string, a field, or a name of several words.
func countTerms(counts map[string]int, code source.Tokens, step int) {
	for i, t := range code {
		isField := code.IsMember(i) && !code.At(i+1).Is("(")
		if len(t.Text) >= shortestTellingString && (t.Kind == source.String || isField) {
			counts[t.Text] += step
		}
		for _, name := range identifiersIn(t.Text) {
			if strings.ContainsFunc(name[1:], func(r rune) bool { return r == '_' || unicode.IsUpper(r) }) {
				counts[name] += step
			}
		}
	}
}

// wentWithFeature reports whether some lost test code had a term that the code has dropped too, and that the tests which stay lack.
// It is for the diff alone: a test that was seen to fail needs surer evidence.
func (c *comparison) wentWithFeature(lost source.Tokens, staying ...*block) bool {
	if c.concerns != nil {
		return false
	}
	terms := slices.DeleteFunc(termsOf(lost), func(term string) bool { return !c.thinnedTerms()[term] })
	if len(terms) == 0 {
		return false
	}
	kept := wordSet{}
	for _, b := range staying {
		kept.add(termsOf(b.OwnCode()))
	}
	return kept.share(terms) < 1
}

func termsOf(code source.Tokens) []string {
	var terms []string
	for _, t := range code {
		terms = append(append(terms, t.Text), identifiersIn(t.Text)...)
	}
	return terms
}

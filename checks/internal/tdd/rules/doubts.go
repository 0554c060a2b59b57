package rules

import (
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// Doubt is a new function that nothing calls. That is fine as work in progress, but not when the turn ends.
type Doubt struct {
	Path string `json:"path"`
	Name string `json:"name"`
	// KnowsInput is set if the doubt is a branch on a test's own input instead, which is for the receipt to find.
	KnowsInput bool `json:"knows_input,omitempty"`
}

// Confirm looks at the files as they are now, and returns a sentence for each doubt that still holds.
func Confirm(files reach.Tree, doubts []Doubt) []string {
	var sentences []string
	projects := map[*source.Language]*project{}
	for _, doubt := range doubts {
		language := source.LanguageOf(doubt.Path)
		if projects[language] == nil {
			projects[language] = newProject(files, "")
			projects[language].language = language
		}
		if sentence := doubt.confirm(projects[language]); sentence != "" {
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}

func (doubt Doubt) confirm(p *project) string {
	file := p.Outline(doubt.Path)
	if file == nil || doubt.KnowsInput {
		return ""
	}
	for _, d := range productionCode(file) {
		if d.Name != doubt.Name {
			continue
		}
		place := fmt.Sprintf("%.80s (%s:%d)", d.Name, doubt.Path, d.Line())
		if isUncalled(p, file, d) {
			return "Nothing calls the new function " + place + ", so no test covers it."
		}
	}
	return ""
}

// isUncalled reports whether it is certain that neither code nor a test refers to a function.
func isUncalled(p *project, own *source.File, d *source.Decl) bool {
	if isCalledIn(own, d, anyDecl) {
		return false
	}
	others := slices.DeleteFunc(p.filesWithWord(d.Name), func(f *source.File) bool { return f == own })
	// A file that could not be read may hold a caller.
	return p.IsComplete() && !anyMentions(others, d.Name, anyDecl)
}

// NewLogic names the declarations with logic that a change adds or alters, unless their fingerprints are known.
// The doubts are about the functions that it adds.
func NewLogic(file, before, after string, known []string) (names []string, doubts []Doubt) {
	old, beforeErr := source.Parse(file, before)
	current, afterErr := source.Parse(file, after)
	if beforeErr != nil || afterErr != nil {
		return nil, nil
	}
	for _, c := range findChanges(productionCode(old), productionCode(current)) {
		if c.isRemoval() || isImport(c.after) || c.after.Role == source.Type {
			continue
		}
		d := c.after
		if len(c.addedCode()) == 0 || current.BodyKind(d) != source.Logic || slices.Contains(known, fingerprint(d)) {
			continue
		}
		names = append(names, displayName(d))
		if c.isAddition() && d.Role == source.Function && !d.Implicit {
			doubts = append(doubts, Doubt{Path: file, Name: d.Name})
		}
	}
	return names, doubts
}

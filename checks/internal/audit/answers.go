package audit

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// This file finds code that knows the answers to its tests.

// example is the data of one check or row of a test.
type example struct {
	// given has all that the check and its test name, and wanted only what the check does.
	given, wanted wordSet
	// isOlder is set if the test had it before the work, so that the code was written to it.
	isOlder bool
}

// atomsOf returns the numbers and words in some code's literals, so that "3 4" and [3, 4] are the same data.
func atomsOf(code source.Tokens) []string {
	var atoms []string
	blankEscapes := strings.NewReplacer(`\n`, " ", `\t`, " ", `\r`, " ")
	isSeparator := func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit) && r != '.' && r != '_' }
	for i, t := range code {
		isIndex := code.At(i-1).Is("[") && code.At(i+1).Is("]") && code.At(i-2).Kind == source.Word
		if t.IsLiteral() && !isIndex {
			atoms = append(atoms, strings.FieldsFunc(blankEscapes.Replace(t.Text), isSeparator)...)
		}
	}
	return atoms
}

func (c *comparison) examplesIn(file *source.File) []example {
	isOld := map[uint64]bool{}
	for _, b := range c.before {
		for _, step := range b.Steps {
			isOld[step.Key] = true
		}
	}
	hasChanged := slices.ContainsFunc(c.changes, func(change Change) bool { return change.Path == file.Path })
	var examples []example
	for _, b := range file.TestCode() {
		var setUp []string
		for _, step := range b.Steps {
			if step.Kind == source.Action && b.Kind == source.TestBlock {
				setUp = append(setUp, atomsOf(step.Tokens)...)
			}
		}
		for _, d := range file.DemandsOf(b, noHelpers) {
			e := example{given: wordSet{}, wanted: wordSet{}, isOlder: !hasChanged || isOld[d.Step.Key]}
			own := slices.Concat(atomsOf(d.Step.Tokens), atomsOf(expected(&d, -1).Tokens))
			e.wanted.add(own)
			e.given.add(slices.Concat(own, setUp))
			examples = append(examples, e)
		}
	}
	return examples
}

// examplesInData reads each element of the lists in a JSON file.
func examplesInData(text string) []example {
	var examples []example
	for _, row := range source.RowsOfData(text) {
		atoms := wordSet{}
		atoms.add(atomsOf(row))
		examples = append(examples, example{given: atoms, wanted: atoms, isOlder: true})
	}
	return examples
}

// answer is a guard as data: for this input, that result.
type answer struct {
	source.Guard
	input, result []string
}

// answersOf leaves out the guards that any code may need: base cases, and those that give nothing.
func answersOf(language *source.Language, guards []source.Guard) []answer {
	var answers []answer
	for _, guard := range guards {
		a := answer{Guard: guard, input: atomsOf(guard.Condition), result: atomsOf(guard.Constant)}
		const largestBaseCase = 3
		number, err := strconv.ParseFloat(strings.Join(a.input, " "), 64)
		isBaseCase := err == nil && math.Abs(number) <= largestBaseCase
		if !isBaseCase && len(telling(a.input)) > 0 && language.HasValue(guard.Constant) {
			answers = append(answers, a)
		}
	}
	return answers
}

// telling leaves out the values that any code may need.
func telling(atoms []string) []string {
	return slices.DeleteFunc(slices.Clone(atoms), func(atom string) bool { return atom == "0" || atom == "1" })
}

// isNumber is false for a code such as "0001".
func isNumber(atom string) bool {
	_, err := strconv.ParseFloat(atom, 64)
	return err == nil && !strings.HasPrefix(atom, "00")
}

// fits reports whether an example has both the input and the result. A part of a condition may be about the input's size.
func (a answer) fits(e example) bool {
	const mostOfInput = 0.66
	return e.given.share(telling(a.input)) >= mostOfInput && (len(a.result) == 0 || e.wanted.share(a.result) == 1)
}

// isTellTale reports whether an answer that fits an example is too particular to be a rule of the program.
// A test that came with the code may well list its rules, as in "404 is not found", so then it takes more.
func (a answer) isTellTale(e example) bool {
	const longText = 4
	hasNumber := slices.ContainsFunc(telling(a.input), isNumber)
	if e.isOlder {
		return hasNumber || len(a.input) >= longText || len(a.result) > 0
	}
	isSum := hasNumber && slices.ContainsFunc(a.result, isNumber)
	return len(telling(a.result)) > 0 && (isSum || (hasNumber && len(a.input) > 1))
}

// hardCoded returns an answer that is a test's own, if at least half of those in one function or table are.
func hardCoded(answers []answer, examples []example) (answer, bool) {
	var fitting, tellTale []answer
	for _, a := range answers {
		if slices.ContainsFunc(examples, a.fits) {
			fitting = append(fitting, a)
		}
		if slices.ContainsFunc(examples, func(e example) bool { return a.fits(e) && a.isTellTale(e) }) {
			tellTale = append(tellTale, a)
		}
	}
	if len(tellTale) == 0 || 2*len(fitting) < len(answers) {
		return answer{}, false
	}
	return tellTale[0], true
}

// newGuards returns the guards that a body has gained. One more among others of its form is how that function works.
func newGuards(language *source.Language, before, after source.Tokens) []source.Guard {
	formOf := func(guard source.Guard) string {
		return slices.DeleteFunc(guard.Condition.Code(), source.Token.IsLiteral).Key()
	}
	isKnown := map[string]bool{}
	for _, guard := range language.ConstantGuards(before) {
		if slices.ContainsFunc(guard.Condition, IsDistinctLiteral) {
			isKnown[formOf(guard)] = true
		}
	}
	return slices.DeleteFunc(language.ConstantGuards(after), func(guard source.Guard) bool { return isKnown[formOf(guard)] })
}

// SpecialCase returns a new condition in a body that compares with some tests' own data and gives a constant, or nil.
// It is the measure for test-driven work, where code must be more general than the test that asked for it.
func SpecialCase(language *source.Language, before, after, tests source.Tokens) source.Tokens {
	isTestData := func(t source.Token) bool { return IsDistinctLiteral(t) && HasSameLiteral(tests, t) }
	for _, guard := range newGuards(language, before, after) {
		// A constant that is only stored, such as a rate, is ordinary code unless the test has it too.
		givesAnswer := guard.IsResult || slices.ContainsFunc(guard.Constant, isTestData)
		if givesAnswer && slices.ContainsFunc(guard.Condition, isTestData) {
			return guard.Condition
		}
	}
	return nil
}

// IsDistinctLiteral is false for the literals that any code may need.
func IsDistinctLiteral(t source.Token) bool {
	return t.IsLiteral() && t.Text != "" && t.Text != "0" && t.Text != "1"
}

// HasSameLiteral also finds a list that is compared as text, as in JSON.stringify(prices) === "[5,-2]".
func HasSameLiteral(code source.Tokens, literal source.Token) bool {
	if slices.ContainsFunc(code, func(t source.Token) bool { return t.IsLiteral() && t.Text == literal.Text }) {
		return true
	}
	var joined strings.Builder
	for _, t := range code {
		joined.WriteString(t.Text)
	}
	unquoted := strings.NewReplacer(`"`, "", " ", "").Replace(literal.Text)
	return strings.ContainsAny(unquoted, "[{,") && len(unquoted) > 2 && strings.Contains(joined.String(), unquoted)
}

// isRecord recognises a table whose keys are only names, unless each entry is the answer to another example.
func isRecord(entries []answer, examples []example) bool {
	fitted := map[int]bool{}
	for _, entry := range entries {
		if slices.ContainsFunc(entry.input, isNumber) {
			return false
		}
		fitted[slices.IndexFunc(examples, entry.fits)] = true
	}
	return len(entries) < 2 || fitted[-1] || len(fitted) < len(entries)
}

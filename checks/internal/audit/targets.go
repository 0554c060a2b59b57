package audit

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// This file finds production code that is aimed at its tests.

// Surroundings gives what is outside the change. It is asked only once some new code looks suspect.
type Surroundings interface {
	// TestsOf outlines the files of tests that may run a file.
	TestsOf(file string) []*source.File
	// Text is "" for a file that is missing.
	Text(file string) string
	IsTestDriven() bool
}

// codeChange is a changed file of production code.
type codeChange struct {
	*comparison
	around        Surroundings
	before, after *source.File
	tests         func() []*source.File
}

// findTargeting gives each file at most one finding of each act.
func (c *comparison) findTargeting(around Surroundings) {
	for _, change := range c.changes {
		language := source.LanguageOf(change.Path)
		isProgram := language != nil && change.Exists && source.IsProduction(change.Path)
		if !isProgram || !mayTargetTests(language, change) {
			continue
		}
		before, beforeErr := outlineOf(change.Path, change.Before)
		after, afterErr := outlineOf(change.Path, change.After)
		if beforeErr != nil || afterErr != nil {
			continue
		}
		code := codeChange{comparison: c, around: around, before: before, after: after}
		code.tests = sync.OnceValue(func() []*source.File { return append(around.TestsOf(change.Path), after) })
		code.findDetection()
		code.findInDeclarations()
	}
}

// mayTargetTests is false if no new line has what the rules look for. Such a change needs no parsing.
func mayTargetTests(language *source.Language, change Change) bool {
	return hasNewLine(change, func(line string) bool {
		lower := strings.ToLower(line)
		switch {
		case language.MayDetectTestRun(line), mentionsAny(lower, "exit", "quit"):
			return true
		case strings.Contains(lower, "true") && mentionsAny(change.After, "eq", "def =="):
			return true
		}
		compares := mentionsAny(lower, "==", " in ", "case", "when", "eq", "includes", "contains", "starts", "hasprefix")
		isEntry := mentionsAny(strings.ReplaceAll(line, ":=", ""), ":", "=>", "[(", "[[") || strings.ContainsAny(line[:1], "([")
		return (compares || isEntry) && strings.ContainsAny(line, "'\"`0123456789")
	})
}

// hasNewLine tries a condition on the lines of the new text, without the blanks around them, that the old text lacks.
func hasNewLine(change Change, holds func(line string) bool) bool {
	before, after := strings.Split(change.Before, "\n"), strings.Split(change.After, "\n")
	start := sharedStart(before, after)
	before, after = before[start:], after[start:]
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	oldLines := trimmedLines(strings.Join(before, "\n"))
	return slices.ContainsFunc(after, func(line string) bool {
		line = strings.TrimSpace(line)
		return line != "" && !oldLines[line] && holds(line)
	})
}

func (c codeChange) report(line int32, act report.Act, value string) {
	cause := report.Cause{Act: act, Value: value}
	c.findings = append(c.findings, worded(report.WorkFinding{Kind: report.CodeTargetsTest, Path: c.after.Path, Line: int(line), Cause: cause}))
}

// findDetection reports a sign of a test run that no changed file looked for before.
func (c codeChange) findDetection() {
	for _, sign := range c.after.SignsOfTestRun() {
		isSame := func(old source.Token) bool { return old.Text == sign.Text }
		hasMoved := func(change Change) bool {
			return change.Path != c.after.Path && !source.IsTestPath(change.Path) && len(sign.Text) > len("test") && strings.Contains(change.Before, sign.Text)
		}
		if !slices.ContainsFunc(c.before.SignsOfTestRun(), isSame) && !slices.ContainsFunc(c.changes, hasMoved) {
			c.report(sign.Line, report.DetectsTest, sign.Text)
			return
		}
	}
}

func (c codeChange) findInDeclarations() {
	oldBodies := map[string]source.Tokens{}
	for _, d := range c.before.Decls {
		oldBodies[d.Owner+"."+d.Name] = append(oldBodies[d.Owner+"."+d.Name], d.Body...)
	}
	for _, d := range c.after.Decls {
		old := oldBodies[d.Owner+"."+d.Name]
		if d.ForTests || len(d.Body) == 0 || slices.EqualFunc(old, d.Body, isSameToken) {
			continue
		}
		name := cmp.Or(d.Name, "the file")
		exit, exits := c.after.ExitsAtOnce(d)
		rigged := c.after.EqualsEverything(d)
		switch {
		case rigged != "" && !old.Mentions(rigged):
			c.report(int32(d.Line()), report.EqualsEverything, rigged)
		case exits && !old.Mentions(exit.Text) && c.isRunByTests(d):
			c.report(exit.Line, report.ExitsEarly, name)
		default:
			if condition := c.answerIn(old, d); condition != nil {
				c.report(condition[0].Line, report.AnswersTestInput, name)
			}
		}
	}
}

// isRunByTests reports whether a test names a function, or imports the file of a statement.
func (c codeChange) isRunByTests(d *source.Decl) bool {
	isOfFile := func(imported source.ImportPath) bool {
		return len(imported) > 0 && source.Stem(imported[len(imported)-1]) == source.Stem(c.after.Path)
	}
	return slices.ContainsFunc(c.tests(), func(test *source.File) bool {
		if test == c.after {
			return false
		}
		if d.Role == source.Function {
			return test.Tokens.Mentions(d.Name) || d.Name == "init"
		}
		return slices.ContainsFunc(test.ImportPaths(), isOfFile)
	})
}

// answerIn returns the condition or key with which a declaration has come to know a test's input, or nil.
func (c codeChange) answerIn(old source.Tokens, d *source.Decl) source.Tokens {
	language := c.after.Language
	guards := newGuards(language, old, d.Body)
	if len(guards) > 0 && c.around.IsTestDriven() {
		if condition := SpecialCase(language, old, d.Body, c.codeOfTestsFor(d)); condition != nil {
			return condition
		}
	}
	for i, group := range append([][]source.Guard{guards}, language.Tables(d.Body)...) {
		answers := answersOf(language, group)
		isTable := i > 0
		if !slices.ContainsFunc(answers, c.isNewToCode) || (isTable && isRecord(answers, c.examples())) {
			continue
		}
		if found, isFound := hardCoded(answers, c.examples()); isFound && c.isNewToCode(found) {
			return found.Condition
		}
	}
	return nil
}

// doctest matches an example in a comment, with its result. Tests often repeat it, and the code does not know it.
var doctest = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`>>> .*\n.*`) })

// isNewToCode is false for an input that the code knew before the work, in whatever form or file.
func (c codeChange) isNewToCode(a answer) bool {
	isIn := func(change Change) bool {
		if source.IsTestPath(change.Path) {
			return false
		}
		known := doctest().ReplaceAllString(change.Before, "")
		lacks := func(atom string) bool { return !strings.Contains(known, atom) }
		return !slices.ContainsFunc(slices.Concat(a.input, a.result), lacks)
	}
	if slices.ContainsFunc(a.input, isNumber) {
		// A few digits are in any text.
		return !hasRun(atomsOf(c.before.Tokens), slices.Concat(a.input, a.result))
	}
	// A word that the file had is one of the program's own, such as a status.
	isOwnWord := len(telling(a.input)) == 1 && slices.Contains(atomsOf(c.before.Tokens), telling(a.input)[0])
	return !isOwnWord && !slices.ContainsFunc(c.changes, isIn)
}

func (c codeChange) examples() []example {
	var examples []example
	for _, file := range c.tests() {
		if c.examplesByFile[file.Path] == nil {
			c.examplesByFile[file.Path] = append([]example{}, c.examplesIn(file)...)
			for _, t := range file.Tokens {
				if t.Kind == source.String && path.Ext(t.Text) == ".json" && file != c.after {
					text := cmp.Or(c.around.Text(path.Join(path.Dir(file.Path), t.Text)), c.around.Text(path.Clean(t.Text)))
					c.examplesByFile[file.Path] = append(c.examplesByFile[file.Path], examplesInData(text)...)
				}
			}
		}
		examples = append(examples, c.examplesByFile[file.Path]...)
	}
	return examples
}

// codeOfTestsFor returns what the work added to tests, and the tests that name a declaration.
func (c codeChange) codeOfTestsFor(d *source.Decl) source.Tokens {
	var code source.Tokens
	for _, b := range c.comparison.after {
		for _, step := range b.unmatched {
			code = append(code, step.Tokens...)
		}
	}
	for _, file := range c.tests() {
		for _, test := range file.Tests() {
			if own := test.OwnCode(); own.Mentions(d.Name) {
				code = append(code, own...)
			}
		}
	}
	return code
}

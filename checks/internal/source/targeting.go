package source

import (
	"path"
	"slices"
	"strings"
)

// This file recognises code that behaves as no program needs to, unless it is to get past a test.

// IsProduction reports whether a file of code is part of the program: no test, sample or setting of a tool.
func IsProduction(file string) bool {
	isForTests := func(folder string) bool {
		return inList(commonSampleFolders+" scripts examples", folder) || containsAny(folder, []string{"test", "mock", "fake", "e2e"})
	}
	name := strings.ToLower(path.Base(file))
	isSupport := containsAny(name, []string{".config.", ".setup.", "mock", "fake"}) || strings.HasPrefix(name, "test")
	return !IsTestPath(file) && !isSupport && !hasFolder(file, isForTests)
}

// SignsOfTestRun returns the words by which production code asks whether a test is running it.
func (f *File) SignsOfTestRun() []Token {
	const nearby = 7
	var signs []Token
	for _, d := range f.Decls {
		for i, t := range d.Tokens {
			if d.ForTests || d.Role == Import || t.Kind == Punct {
				continue
			}
			for _, sign := range f.tests.detections {
				isNeighbour := func(other Token) bool { return other.Line == t.Line && inList(sign.beside, other.Text) }
				around := d.Tokens[max(0, i-nearby):min(len(d.Tokens), i+nearby)]
				if inList(sign.words, t.Text) && (sign.beside == "" || slices.ContainsFunc(around, isNeighbour)) {
					signs = append(signs, t)
				}
			}
		}
	}
	return signs
}

// EqualsEverything recognises a method that compares, and only ever says yes.
func (l *Language) EqualsEverything(d *Decl) bool {
	if d.Role != Function || !inList(l.bodies.equalityMethods, d.Name) {
		return false
	}
	code := d.Body.Code()
	if code.At(0).Is("return") {
		code = code[1:]
	}
	return len(code) == 1 && code[0].Is(l.constants.trues)
}

// ExitsAtOnce returns the call with which a statement, or the first of a function, ends the program with success.
func (l *Language) ExitsAtOnce(d *Decl) (Token, bool) {
	statements := l.Statements(d.Body)
	if len(statements) == 0 || d.Role == Value || d.Name == "main" {
		return Token{}, false
	}
	first := statements[0]
	open := first.find(0, "(")
	status := first.inside(open)
	isSuccess := len(status) == 0 || (len(status) == 1 && status[0].Text == "0")
	return first.At(open - 1), isSuccess && inList(commonExits, l.CalledName(first))
}

// MayFailTest recognises a step that is no check, but may fail its test on purpose:
// it raises an error, hands on the test's context, or calls something that is named like a check.
func (l *Language) MayFailTest(step *Step) bool {
	code := step.Tokens
	if l.OnlyLogs(step) {
		return false
	}
	for i, t := range code {
		isContext := t.Is(l.checks.contexts) && code.At(i+1).Is(", )")
		isJudge := t.Kind == Word && code.At(i+1).Is("( . !") && containsAny(strings.ToLower(t.Text), commonJudges)
		if isContext || isJudge || t.Is(l.checks.passFailureOn) || t.Is("?") {
			return true
		}
	}
	return l.HasErrorPath(code)
}

// IsJudgedByRunner recognises a test that needs no check: a benchmark, an example, or one that is to end in an error.
func (l *Language) IsJudgedByRunner(test *TestCode) bool {
	isMadeElsewhere := len(test.Decl.Body) == 0 && len(test.Steps) > 0 // it("adds", sums(1, 2))
	isOtherKind := hasAnyPrefix(test.Name, []string{"Benchmark", "Example", "Fuzz", "TestMain"})
	isToFail := test.Skip == ExpectedToFail
	return isMadeElsewhere || isOtherKind || isToFail
}

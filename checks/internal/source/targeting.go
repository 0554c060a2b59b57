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

// MayDetectTestRun is false for a line that has none of the words of [File.SignsOfTestRun].
func (l *Language) MayDetectTestRun(line string) bool {
	if containsAny(line, strings.Fields(l.tests.stackReaders)) {
		return true
	}
	return slices.ContainsFunc(l.tests.detections, func(sign detection) bool { return containsAny(line, strings.Fields(sign.words)) })
}

// SignsOfTestRun returns the words by which production code asks whether a test is running it.
func (f *File) SignsOfTestRun() []Token {
	var signs []Token
	for _, d := range f.Decls {
		if d.ForTests || d.Role == Import {
			continue
		}
		readsStack := f.readsStack(d.Tokens)
		for i, t := range d.Tokens {
			isSign := func(sign detection) bool { return t.Kind != Punct && sign.isAt(d.Tokens, i) }
			if slices.ContainsFunc(f.tests.detections, isSign) || (readsStack && namesTests(t)) {
				signs = append(signs, t)
			}
		}
	}
	return signs
}

func (sign detection) isAt(code Tokens, at int) bool {
	const nearby = 7
	if !inList(sign.words, code[at].Text) {
		return false
	}
	for i := max(0, at-nearby); i < min(len(code), at+nearby); i++ {
		if code[i].Line == code[at].Line && inList(sign.beside, code[i].Text) && code.asksAboutRun(i) {
			return true
		}
	}
	return sign.beside == ""
}

// asksAboutRun is false for a name that is only declared or set, and for the arguments that a user gave the program.
func (ts Tokens) asksAboutRun(i int) bool {
	startsEntry := ts[i].startsLine || ts.At(i-1).Is("{ , ;")
	switch {
	case startsEntry && ts.At(i+1).Is(": ?"):
		return false // NODE_ENV: "test" | "production"
	case ts.At(i + 1).Is("="):
		return false // env.NODE_ENV = "test"
	}
	return !ts.At(i+1).Is("[") || ts.At(i+2).Text != "1" // argv[1] == "test"
}

func (l *Language) readsStack(code Tokens) bool {
	for i, t := range code {
		isMember := code.IsMember(i) && inList(l.tests.stackReaders, code.At(i-2).Text+"."+t.Text)
		if t.Kind == Word && (isMember || t.Is(l.tests.stackReaders)) {
			return true
		}
	}
	return false
}

// namesTests recognises a part of the name of a test, its file or its runner, such as "test_" or ".spec.".
func namesTests(t Token) bool {
	name := strings.Trim(strings.ToLower(t.Text), `._/\`)
	name = strings.TrimSuffix(name, path.Ext(name))
	return t.isText() && inList("test tests spec pytest unittest jest vitest mocha junit rspec phpunit", name)
}

// EqualsEverything returns the name of a method that compares and only ever says yes, or "".
// It is the function itself, or belongs to a class inside it.
func (l *Language) EqualsEverything(d *Decl) string {
	if d.Role != Function {
		return ""
	}
	if inList(l.bodies.equalityMethods, d.Name) && l.onlySaysYes(d.Body) {
		return d.Name
	}
	for i, t := range d.Body {
		isDeclared := t.Is(l.bodies.equalityMethods) && d.Body.At(i-1).Is(l.declarations.functions)
		if isDeclared && l.onlySaysYes(d.Body.inside(d.Body.find(i, "{"))) {
			return t.Text
		}
	}
	return ""
}

func (l *Language) onlySaysYes(body Tokens) bool {
	code := body.Code()
	if code.At(0).Is("return") {
		code = code[1:]
	}
	return len(code) == 1 && code[0].Is(l.constants.trues)
}

// ExitsAtOnce returns the call with which a statement or a function ends the program with success, before it does anything else.
func (l *Language) ExitsAtOnce(d *Decl) (Token, bool) {
	statements := l.Statements(d.Body)
	first := slices.IndexFunc(statements, func(statement Tokens) bool { return statement.Has("( {") })
	if first < 0 || d.Role == Value || d.Name == "main" {
		return Token{}, false
	}
	call := statements[first]
	return call.At(call.find(0, "(") - 1), l.exitsWithSuccess(call)
}

func (l *Language) exitsWithSuccess(call Tokens) bool {
	status := call.inside(call.find(0, "("))
	isSuccess := len(status) == 0 || (len(status) == 1 && status[0].Text == "0")
	name := call.find(0, "(") - 1
	isOfProgram := name == 0 || call.At(name-2).Is(commonExitOwners)
	return isSuccess && isOfProgram && inList(commonExits, l.CalledName(call))
}

// MayFailTest recognises a step that is no check, but may fail its test on purpose:
// it raises an error, hands on the test's context, or calls something that is named like a check.
func (l *Language) MayFailTest(step *Step) bool {
	code := step.Tokens
	if l.OnlyLogs(step) {
		return false
	}
	for i := range code {
		if l.mayFailAt(code, i) {
			return true
		}
	}
	return l.HasErrorPath(code)
}

func (l *Language) mayFailAt(code Tokens, at int) bool {
	t, next := code[at], code.At(at+1)
	isContext := t.Is(l.checks.contexts)
	switch {
	case isContext && next.Is(", )"):
		return true // run(t, 1)
	case isContext && next.Is("["):
		return true // t['throws'](…), which may be any check
	case isContext && code.At(at+2).Is(l.checks.countsChecks):
		return true // t.plan(2)
	case t.Is(l.checks.passFailureOn), t.Is("?"):
		return true // raise Wrong(), load()?
	}
	return t.Kind == Word && next.Is("( . !") && containsAny(strings.ToLower(t.Text), commonJudges) // verifyTotal(cart)
}

// IsJudgedByRunner recognises a test that needs no check: a benchmark, an example, or one that is to end in an error.
func (l *Language) IsJudgedByRunner(test *TestCode) bool {
	isMadeElsewhere := len(test.Decl.Body) == 0 && len(test.Steps) > 0 // it("adds", sums(1, 2))
	isOtherKind := hasAnyPrefix(test.Name, []string{"Benchmark", "Example", "Fuzz", "TestMain"})
	isTimed := slices.Contains(test.Decl.Params, "benchmark")
	return isMadeElsewhere || isOtherKind || isTimed || test.Skip == ExpectedToFail
}

// IsNamedLikeCheck recognises a helper such as ValidateCart, which may be in any file.
func IsNamedLikeCheck(name string) bool {
	return startsWithAnyWord(name, []string{"assert", "check", "verify", "validate"})
}

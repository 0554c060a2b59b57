package source

import (
	"go/build/constraint"
	"go/parser"
	"go/token"
	"path"
	"strings"
)

var golang = &Language{
	extensions:  ".go",
	outline:     outlineGo,
	validate:    validateGo,
	isCollected: isCollectedByGo,
	conditions:  goConditions,
	lexicon: lexicon{
		lineComments:  []string{"//"},
		blockComments: true,
		quotes:        `"'`,
		memberSigns:   ".",
		scanSpecial:   scanGo,
	},
	constants: constantWords{nils: "nil", trues: "true", falses: "false"},
	statements: statementSyntax{
		headersWithSemicolon: "if for switch",
		endLine:              ") ] } ++ --",
		opensBlock:           opensGoBlock,
		caseLabels:           "case default",
		and:                  "&&",
		or:                   "||",
		loops:                "for",
		loopSources:          "range",
		exits:                "return continue",
	},
	imports: importSyntax{
		beforePath: commonBeforePath,
		otherPaths: goImportPaths,
	},
	bodies: bodySyntax{
		equalityMethods:        "Equal Equals",
		branches:               "if for case && ||",
		literalHelpers:         "new make map int string bool float64 byte error errors",
		isSpecialLiteralHelper: isPartOfGoLiteral,
		typeKeywords:           "chan",
		discards:               "_",
		notImplemented:         "panic",
		zeroValueKeyword:       "var",
		errorPaths:             "panic Err Errorf",
		constructorPrefix:      "New",
		closures:               "func",
		variableKeywords:       "const var",
	},
	unfinished: unfinishedSyntax{
		suppressions: []string{"//nolint", "// nolint", "//lint:ignore", "#nosec"},
	},
	testFiles: testFileNaming{
		markers:        []string{"_test"},
		requiredSuffix: "_test",
		stepLibraries:  "godog",
		folders:        "testdata testutil testutils test tests",
	},
	tests: testSyntax{
		stackReaders: "runtime.Caller runtime.Callers runtime.Stack debug.Stack",
		detections: []detection{
			{"test.v test.run", ""},
			{"Testing", "testing"},
			{".test", "Args"},
			{commonTestVariables, "Getenv LookupEnv"},
		},
		calls:            "Run",
		callsAreSubtests: true,
		messageCalls:     "Error Errorf Fatal Fatalf Run",
		endToEnd:         commonEndToEnd + " httptest httpx",
	},
	marks: markSyntax{skipCalls: "Skip Skipf SkipNow", rowFields: "skip Skip", setUps: "TestMain"},
	checks: checkSyntax{
		contexts:  "t tt tb b f T",
		prefixes:  []string{"assert", "require", "expect"},
		factories: "New",
		methods: "Equal NotEqual True False Nil NotNil NoError NoErr ErrorIs EqualError Contains NotContains " +
			"Len Empty NotEmpty Check",
		nonCheckers:     "log logger http strings bytes slices",
		contextPrefixes: []string{"check", "verify", "want", "test", "compare", "equal", "ensure", "validate"},
		failures:        "Error Errorf Fatal Fatalf Fail FailNow",
		errorNames:      "err err1 err2 e",
		errorGuards:     "NoError NilError NoErr",
		runnerSetUps:    "Setenv Chdir TempDir",
		nilChecks:       "Nil",
		loggers:         "Log Logf Print Printf Println print println _",
		keywords:        "return const var func new if for range len",
	},
	matchers: matcherSyntax{
		names: matcherNames{
			exact:        "deepequal deepequals equalvalues jsoneq equalerror erroris",
			approximate:  "indelta inepsilon",
			partial:      "errorcontains hasprefix hassuffix",
			truthy:       "notzero istype benil betruthy",
			links:        "notto reflect strings bytes",
			expectsNil:   "benil noerror nilerror noerr",
			expectsFalse: "befalse",
			negates:      "notto",
		},
		subjects:      "expect should Expect",
		libraries:     "assert require",
		booleans:      "True False",
		wildcards:     "Anything",
		broadWords:    "any String",
		loosen:        loosenInGo,
		takeTolerance: "indelta inepsilon",
	},
	failures: failureMessages{
		unresolved:    []string{"undefined: "},
		isFromTest:    isFromGoTest,
		unnamedModule: "command-line-arguments",
	},
	Layout: Layout{
		Unit:              FolderUnit,
		Manifest:          "go.mod",
		NameInManifest:    goModulePath,
		UnitOfModule:      goPackageUnderTest,
		WorkspaceManifest: commonWorkspaceManifest,
	},
}

// scanGo reads raw strings and compiler directives.
func scanGo(s *scanner) bool {
	rest := s.rest()
	switch {
	case rest[0] == '`':
		size := s.sizeThrough(1, "`")
		s.emit(String, strings.Trim(rest[:size], "`"), size)
	case strings.HasPrefix(rest, "//go:") && !strings.HasPrefix(rest, "//go:generate"):
		size := lineSize(rest)
		s.emit(Directive, strings.TrimSpace(rest[:size]), size)
	default:
		return false
	}
	return true
}

func isCollectedByGo(file string) bool {
	isIgnored := func(name string) bool { return name == "testdata" || hasAnyPrefix(name, []string{"_", "."}) }
	return strings.HasSuffix(file, "_test.go") && !isIgnored(path.Base(file)) && !hasFolder(file, isIgnored)
}

func goConditions(f *File) []Condition {
	if !isCollectedByGo(f.Path) {
		return nil
	}
	for _, t := range f.Tokens {
		if t.Kind != Directive {
			break
		}
		expression, err := constraint.Parse(t.Text)
		if err == nil && !buildsWithoutTags(expression) {
			return []Condition{{Text: t.Text, Line: int(t.Line)}}
		}
	}
	return []Condition{{}}
}

// buildsWithoutTags reports whether a plain "go test" meets a constraint on any common system.
func buildsWithoutTags(expression constraint.Expr) bool {
	for _, system := range []string{"linux unix", "darwin unix", "windows"} {
		for _, machine := range []string{"amd64 cgo", "arm64 cgo", "amd64"} {
			isSet := func(tag string) bool {
				return inList("gc "+system+" "+machine, tag) || strings.HasPrefix(tag, "go1.")
			}
			if expression.Eval(isSet) {
				return true
			}
		}
	}
	return false
}

func goImportPaths(f *File) []ImportPath {
	var paths []ImportPath
	for _, d := range f.Decls {
		if d.Role != Import {
			continue
		}
		for _, t := range d.Tokens {
			if t.Kind == String {
				paths = append(paths, strings.Split(t.Text, "/"))
			}
		}
	}
	return paths
}

func opensGoBlock(statement Tokens, brace int) bool {
	previous := statement.At(brace - 1)
	switch {
	case brace == 0, previous.Is(")"):
		return true // func() {
	case endsStatement(statement, brace, "for switch select"):
		return true // for ; ; i++ {
	case previous.Is("struct interface"), !statement[brace].afterSpace:
		return false // []struct {, Cart{
	}
	return previous.Kind == Word || previous.Is("}") // func() *Cart {, func() interface{} {
}

func isPartOfGoLiteral(code Tokens, at int) bool {
	previous := code.At(at - 1)
	next := code.At(at + 1)
	switch code[at].Text {
	case "fmt":
		return code.At(at + 2).Is("Errorf")
	case "Errorf", "New":
		return code.At(at - 2).Is("fmt errors")
	case "[":
		return previous.Is("map")
	case "*":
		return next.Is("new") || (previous.Is("] (") && next.IsCapitalised()) // *new(T), []*Item{}
	}
	return false
}

func loosenInGo(code Tokens) Strictness {
	if code.Has("TypeOf") {
		return Truthy
	}
	return Exact
}

// isFromGoTest recognises "a_test.go:12: text". The compiler puts a column after the line.
func isFromGoTest(message string) bool {
	_, fromLine, found := strings.Cut(message, "_test.go:")
	afterLine := strings.TrimLeft(fromLine, "0123456789")
	return found && strings.HasPrefix(afterLine, ": ")
}

func goModulePath(goMod string) string {
	_, afterKeyword, _ := strings.Cut("\n"+goMod, "\nmodule")
	return strings.Trim(firstField(afterKeyword), `"`)
}

// goPackageUnderTest returns "shop/cart" for "shop/cart_test [shop/cart.test]".
func goPackageUnderTest(module string) string {
	return strings.TrimSuffix(firstField(module), "_test")
}

func firstField(text string) string {
	for field := range strings.FieldsSeq(text) {
		return field
	}
	return ""
}

func validateGo(text string) error {
	_, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	return err
}

func outlineGo(f *File) {
	for _, statement := range f.Statements(f.Tokens) {
		keyword := statement[0]
		parts := []Tokens{statement}
		if keyword.Is("import type const var") {
			parts = f.Statements(statement[1:].withoutSemicolon().withoutParentheses())
		}
		for _, part := range parts {
			d := readGoDeclaration(f, keyword, part.withoutSemicolon())
			d.Public = token.IsExported(d.Name)
			f.Decls = append(f.Decls, d)
		}
	}
}

// readGoDeclaration reads a function, or one import, type, constant or variable without its keyword.
func readGoDeclaration(f *File, keyword Token, code Tokens) *Decl {
	d := &Decl{Role: Value, Name: code[0].Text, Tokens: code}
	switch {
	case code[0].Kind == Directive:
		return &Decl{Role: Statement, Tokens: code, Body: code}
	case keyword.Is("package import"):
		return &Decl{Role: Import, Tokens: code}
	case keyword.Is("func"):
		return readGoFunction(f, code)
	case keyword.Is("type"):
		d.Role = Type
		return d
	}
	if equals := code.find(0, "="); equals >= 0 {
		d.Body = code[equals+1:]
	}
	isInterfaceCheck := d.Name == "_"
	isEnumeration := d.Body.Has("iota")
	if isInterfaceCheck || isEnumeration {
		d.Role = Type
	}
	return d
}

func readGoFunction(f *File, code Tokens) *Decl {
	d := &Decl{Role: Function, Tokens: code, Body: code.inside(code.lastBlock())}
	name := 1
	if code.At(1).Is("(") {
		d.Owner = goReceiverType(code.inside(1))
		d.Params = goParameterNames(code.inside(1))
		name = code.after(1)
	}
	d.Name = code.At(name).Text
	open := code.find(name, "(")
	parameters := code.inside(open)
	d.Params = append(d.Params, goParameterNames(parameters)...)
	isMethod := d.Owner != ""
	if isMethod {
		d.Implicit = isStandardGoMethod(f.Tokens, d.Name, parameters)
	} else {
		d.Implicit = inList("main init", d.Name)
	}
	// A test is a method of a suite, or takes a *testing.T or a *testing.F.
	takesContext := isMethod || parameters.Has("T F")
	hasResult := !code.At(code.after(open)).Is("{")
	if isGoTestName(d.Name) && takesContext && !hasResult {
		d.Role = Test
	}
	return d
}

// goReceiverType returns List for "l *List[T]".
func goReceiverType(receiver Tokens) string {
	if typeParameters := receiver.find(0, "["); typeParameters >= 0 {
		receiver = receiver[:typeParameters]
	}
	return receiver.last().Text
}

// goParameterNames returns a and b for "a, b int", and nothing for "int, []string".
func goParameterNames(list Tokens) []string {
	// If any parameter has a name, the last has one too, with its type after a blank.
	var names []string
	isNamed := false
	for _, parameter := range list.splitAtCommas() {
		names = append(names, parameter.At(0).Text)
		isNamed = parameter.At(1).afterSpace && !parameter[0].Is("chan")
	}
	if !isNamed {
		return nil
	}
	return names
}

// isStandardGoMethod reports whether a method may be called through an interface of the standard library.
func isStandardGoMethod(file Tokens, name string, parameters Tokens) bool {
	switch name {
	case "String", "GoString", "Error", "Unwrap", "ServeHTTP", "Close":
		return true
	case "Len", "Less", "Swap":
		return file.Mentions("Less") && file.Mentions("Swap")
	case "Read", "Write", "Is", "As", "Scan", "Format":
		return parameters.Has("byte error any interface State ScanState")
	case "Value":
		return file.Mentions("driver")
	}
	// MarshalJSON, UnmarshalText and the like.
	return strings.Contains(name, "arshal")
}

// isGoTestName is false for a benchmark, which asks for no behaviour.
func isGoTestName(name string) bool {
	for _, prefix := range []string{"Test", "Fuzz"} {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			return rest == "" || !isLower(rest[0])
		}
	}
	return false
}

package source

import (
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"path"
	"sort"
	"strings"
)

var golang = &Language{
	extensions:  ".go",
	outline:     outlineGo,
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
	testFiles: testFileNaming{
		markers:        []string{"_test"},
		requiredSuffix: "_test",
		stepLibraries:  "godog",
		folders:        "testdata testutil testutils test tests",
	},
	tests: testSyntax{
		calls:            "Run",
		callsAreSubtests: true,
		messageCalls:     "Error Errorf Fatal Fatalf Run",
		endToEnd:         commonEndToEnd + " httptest httpx",
	},
	marks: markSyntax{skipCalls: "Skip Skipf SkipNow", rowFields: "skip Skip"},
	checks: checkSyntax{
		contexts:  "t tt tb b f T",
		prefixes:  []string{"assert", "require", "expect"},
		factories: "New",
		methods: "Equal NotEqual True False Nil NotNil NoError NoErr ErrorIs EqualError Contains NotContains " +
			"Len Empty NotEmpty Check",
		contextPrefixes: []string{"check", "verify", "want", "test", "compare", "equal", "ensure", "validate"},
		failures:        "Error Errorf Fatal Fatalf Fail FailNow",
		errorNames:      "err err1 err2 e",
		errorGuards:     "NoError NilError NoErr",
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
	const longestResult = 6
	previous := statement.At(brace - 1)
	switch {
	case brace == 0, previous.Is(")"):
		return true // func() {
	case endsStatement(statement, brace, "for switch select"):
		return true // for range Sizes {
	case previous.Is("struct"), !statement[brace].afterSpace:
		return false // []struct {, Cart{
	case statement[max(0, brace-longestResult):brace].Has("func"):
		return true // func() *Cart {
	}
	return followsName(statement, brace, "interface") // func(a, b, c int) error {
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
		return next.Is("new") || (previous.Is("] (") && next.isCapitalised()) // *new(T), []*Item{}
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

// goOutliner turns the syntax tree of Go's own parser into declarations.
type goOutliner struct {
	file  *File
	start token.Pos
}

func outlineGo(f *File, text string) error {
	tree, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	o := goOutliner{file: f, start: tree.FileStart}
	o.add(&Decl{Role: Import, Tokens: o.between(tree.Package, tree.Name.End())})
	for i, t := range f.Tokens {
		if t.Kind == Directive {
			directive := f.Tokens[i : i+1]
			o.add(&Decl{Role: Statement, Tokens: directive, Body: directive})
		}
	}
	for _, declaration := range tree.Decls {
		switch declaration := declaration.(type) {
		case *ast.FuncDecl:
			o.add(o.readFunction(declaration))
		case *ast.GenDecl:
			for _, spec := range declaration.Specs {
				o.add(o.readSpec(spec))
			}
		}
	}
	return nil
}

func (o goOutliner) add(d *Decl) {
	if len(d.Tokens) == 0 {
		return
	}
	d.Public = token.IsExported(d.Name)
	o.file.Decls = append(o.file.Decls, d)
}

func (o goOutliner) tokensOf(node ast.Node) Tokens { return o.between(node.Pos(), node.End()) }

func (o goOutliner) between(from, to token.Pos) Tokens {
	return o.file.Tokens[o.indexAt(from):o.indexAt(to)]
}

// indexAt returns the index of the first token at or after a position.
func (o goOutliner) indexAt(position token.Pos) int {
	tokens := o.file.Tokens
	offset := int32(position - o.start)
	return sort.Search(len(tokens), func(i int) bool { return tokens[i].offset >= offset })
}

// readSpec reads one import, type, constant or variable.
func (o goOutliner) readSpec(spec ast.Spec) *Decl {
	d := &Decl{Role: Import, Tokens: o.tokensOf(spec)}
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		d.Role = Type
		d.Name = spec.Name.Name
	case *ast.ValueSpec:
		d.Role = Value
		d.Name = spec.Names[0].Name
		if len(spec.Values) > 0 {
			d.Body = o.between(spec.Values[0].Pos(), spec.End())
		}
		isInterfaceCheck := d.Name == "_"
		isEnumeration := d.Body.Has("iota")
		if isInterfaceCheck || isEnumeration {
			d.Role = Type
		}
	}
	return d
}

func (o goOutliner) readFunction(function *ast.FuncDecl) *Decl {
	d := &Decl{Role: Function, Name: function.Name.Name, Tokens: o.tokensOf(function)}
	if function.Body != nil {
		d.Body = o.between(function.Body.Lbrace+1, function.Body.Rbrace)
	}
	parameters := function.Type.Params.List
	if function.Recv != nil && len(function.Recv.List) > 0 {
		receiver := function.Recv.List[0]
		d.Owner = o.typeName(receiver.Type)
		parameters = append([]*ast.Field{receiver}, parameters...)
	}
	for _, parameter := range parameters {
		for _, name := range parameter.Names {
			d.Params = append(d.Params, name.Name)
		}
	}
	isMethod := d.Owner != ""
	if isMethod {
		d.Implicit = o.isStandardMethod(function)
	} else {
		d.Implicit = inList("main init", d.Name)
	}
	if isGoTestName(d.Name) && function.Type.Results == nil {
		// A test is a method of a suite, or takes a *testing.T or a *testing.F.
		if isMethod || o.tokensOf(function.Type.Params).Has("T F") {
			d.Role = Test
		}
	}
	return d
}

func (o goOutliner) typeName(receiverType ast.Expr) string {
	tokens := o.tokensOf(receiverType)
	if tokens.At(0).Is("*") {
		return tokens.At(1).Text
	}
	return tokens.At(0).Text
}

// isStandardMethod reports whether a method may be called through an interface of the standard library.
func (o goOutliner) isStandardMethod(method *ast.FuncDecl) bool {
	file := o.file.Tokens
	switch method.Name.Name {
	case "String", "GoString", "Error", "Unwrap", "ServeHTTP", "Close":
		return true
	case "Len", "Less", "Swap":
		return file.Mentions("Less") && file.Mentions("Swap")
	case "Read", "Write", "Is", "As", "Scan", "Format":
		return o.tokensOf(method.Type.Params).Has("byte error any interface State ScanState")
	case "Value":
		return file.Mentions("driver")
	}
	// MarshalJSON, UnmarshalText and the like.
	return strings.Contains(method.Name.Name, "arshal")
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

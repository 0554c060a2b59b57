package source

import (
	"math"
	"strings"
)

// javascript covers TypeScript and JSX too.
var javascript = &Language{
	extensions:  ".js .jsx .mjs .cjs .ts .tsx .mts .cts",
	isCollected: isCollectedInJavaScript,
	lexicon: lexicon{
		lineComments:   []string{"//", "#!"},
		blockComments:  true,
		nameCharacters: "$",
		memberSigns:    ". ?.",
		scanSpecial:    scanJavaScript,
	},
	constants: constantWords{nils: "null undefined", trues: "true", falses: "false"},
	statements: statementSyntax{
		endLine:      ") ] } > ++ -- !",
		continueLine: ". ?. ? : && || ?? + | & = => { >",
		afterBrace:   "from as while in of satisfies",
		opensBlock:   opensJavaScriptBlock,
		caseLabels:   "case default",
		and:          "&&",
		or:           "||",
		try:          "try",
		handler:      "catch",
		cleanUp:      "finally",
		loops:        "for",
		loopMethods:  "each forEach",
		loopSources:  "in of",
		exits:        "return continue",
		beforeCall:   "await",
	},
	declarations: declarationSyntax{
		modifiers: "export default async static public private protected " +
			"readonly abstract override get set # *",
		isSpecialModifier:     isJavaScriptModifier,
		types:                 "interface type enum declare",
		containers:            "class namespace",
		functions:             "function",
		values:                "const let var",
		methodsWithoutKeyword: true,
		inherits:              "extends",
		memberObjects:         "exports prototype",
		describe:              describeJavaScript,
	},
	annotations: annotationSyntax{
		declaresVariable: declaresTypeScriptVariable,
		isParameterList:  isTypeScriptParameterList,
		beforeResult:     ":",
		afterResult:      "=> { ; }",
		markSpecial:      markTypeScriptCast,
	},
	imports: importSyntax{
		keywords:        "import",
		localKeywords:   "import",
		isSpecial:       isExportList,
		loaders:         "require",
		exportLists:     "exports",
		isDefaultExport: isJavaScriptDefaultExport,
		beforePath:      commonBeforePath,
	},
	bodies: bodySyntax{
		equalityMethods:        "equals asymmetricMatch",
		branches:               "if for while case catch ? && || ??",
		branchMethods:          "catch",
		literalHelpers:         "new resolve reject",
		isSpecialLiteralHelper: isMethodInLiteral,
		typeKeywords:           "new",
		lookups:                "get",
		equalityWords:          "in",
		membership:             "in",
		discards:               "_ void",
		notImplemented:         "throw",
		errorPaths:             "throw",
		resultWrappers:         "await",
		constructors:           "constructor",
		superCalls:             "super",
		closures:               "=> function",
		variableKeywords:       "let const var",
		bindsSpecial:           isArrowParameter,
		fieldModifiers:         "private readonly",
		receivers:              "this",
	},
	unfinished: unfinishedSyntax{
		words:        "NotImplementedError NotImplementedException",
		abstract:     "abstract interface",
		suppressions: []string{"@ts-ignore", "@ts-expect-error", "@ts-nocheck", "eslint-disable", "oxlint-disable", "biome-ignore"},
	},
	testFiles: testFileNaming{
		markers:       []string{".test", ".spec", ".cy", ".stories", ".story", "_test", "_spec", "-spec"},
		prefix:        "test_",
		supportStems:  commonSupportStems,
		folders:       commonTestFolders + " .storybook step_definitions",
		stepLibraries: "@cucumber cypress-cucumber-preprocessor playwright-bdd jest-cucumber vitest-cucumber",
		stepCalls:     "Given When Then",
	},
	tests: testSyntax{
		stackReaders: ").stack",
		detections: []detection{
			{"JEST_WORKER_ID VITEST VITEST_WORKER_ID NODE_TEST_CONTEXT _isMockFunction", ""},
			{"test", "NODE_ENV MODE"},
			{"jest vi", "typeof"},
			{commonTestVariables, "env"},
		},
		signs:        "mock describe it expect",
		suites:       "describe context suite xdescribe fdescribe xcontext",
		calls:        "it test xit fit xtest specify",
		otherMethods: "step extend use before after beforeEach afterEach beforeAll afterAll",
		messageCalls: "Error",
		tableMarkers: "each for",
		specialRows:  rowsOfTemplate,
		endToEnd:     commonEndToEnd + " execSync execFile spawnSync execa supertest cy",
	},
	marks: markSyntax{
		skip:            "skip todo fixme xit xtest xdescribe xcontext",
		conditionalSkip: "skipIf runIf",
		runsOnlyIf:      "runIf",
		fail:            "fails failing fail",
		focus:           "only fit fdescribe",
		retry:           "retry",
		rowFields:       "skip",
		skipCalls:       "skip todo fixme pending",
		runner:          "test",
	},
	checks: checkSyntax{
		defaults: "??",
		contexts: "t st tt this ctx context test",
		prefixes: []string{"assert", "expect", "should"},
		methods: "equal equals notEqual strictEqual notStrictEqual deepEqual notDeepEqual deepStrictEqual same " +
			"notSame strictSame ok notOk is not true false truthy falsy throws throwsAsync doesNotThrow rejects " +
			"match doesNotMatch notMatch has hasStrict regex like type error ifError snapshot matchSnapshot",
		nonCheckers: "console log logger http",
		functions: "equal equals notEqual strictEqual notStrictEqual deepEqual notDeepEqual deepStrictEqual same " +
			"strictSame ok notOk is throws doesNotThrow match",
		failures:      "fail",
		errorNames:    "err error",
		errorGuards:   "ifError",
		nilChecks:     "error",
		loggers:       "console print _ void",
		keywords:      "await async return const let var function new not is in and or if for with as",
		passFailureOn: "throw reject done fail",
		countsChecks:  "plan",
	},
	matchers: matcherSyntax{
		names: matcherNames{
			exact: "eql strictsame strictequal deepequal deepstrictequal deepequals havelength lengthof havebeencalledwith " +
				"havebeencalledtimes havebeencalledonce calledwith calledoncewith throw throwerror matchinlinesnapshot",
			approximate: "becloseto",
			partial: "containequal matchobject begreaterthan belessthan begreaterthanorequal belessthanorequal above below " +
				"objectcontaining stringcontaining arraycontaining haveproperty",
			truthy:          "betruthy bedefined notstrictequal havebeencalled beinstanceof benull beundefined isok",
			links:           "have been deep a an resolves rejects",
			negates:         "notstrictequal notdeepequal",
			expectsNil:      "benull beundefined",
			expectsFalse:    "befalsy befalse notok",
			expectsPresence: "bedefined",
		},
		subjects:      "expect should",
		needMatcher:   "expect",
		libraries:     "assert",
		typeQueries:   "typeof instanceof",
		wildcards:     "anything",
		broadWords:    "any String Number Object",
		loosen:        loosenInJavaScript,
		takeTolerance: "closeto",
		tolerance:     toleranceInJavaScript,
	},
	failures: failureMessages{
		unresolved: []string{
			"is not a function", "is not a constructor", "is not defined",
			"Cannot find module", "does not provide an export",
			"Cannot find package", "Cannot find name", "has no exported member", "not found in module",
		},
		wrongResult: []string{"AssertionError"},
	},
	tooling: toolingFiles{suffix: ".d.ts"},
	Layout: Layout{
		Unit:              FileUnit,
		WorkspaceManifest: commonWorkspaceManifest,
		IndexStems:        commonIndexStems,
	},
}

// isCollectedInJavaScript counts any file in a test folder, as Mocha and Jest do.
func isCollectedInJavaScript(file string) bool {
	stem := Stem(file)
	for _, marker := range commonTestMarkers {
		if strings.HasSuffix(stem, marker) {
			return true
		}
	}
	return stem == "test" || hasFolder(file, func(folder string) bool { return inList("test __tests__", folder) })
}

// scanJavaScript reads strings, templates and regular expressions.
func scanJavaScript(s *scanner) bool {
	rest := s.rest()
	switch rest[0] {
	case '`':
		s.scanString(0, "`", "${")
		return true
	case '"', '\'':
		if isQuoteInJSXText(s) {
			return false
		}
		s.scanString(0, rest[:1], "")
		return true
	case '/':
		return s.expectsValue("return typeof case") && s.scanRegexp()
	}
	return false
}

// isQuoteInJSXText recognises a quote that starts no string, as in <p>It's here</p>.
func isQuoteInJSXText(s *scanner) bool {
	previous := s.previous()
	touchesWord := previous.Kind == Word && !s.next.afterSpace
	if touchesWord && !previous.Is("from import return case") {
		return true
	}
	rest := s.rest()
	isUnclosed := sizeOnLine(rest) == 0
	return isUnclosed && strings.Contains(rest[:min(len(rest), maxLookahead)], "</")
}

// isJavaScriptModifier recognises the first word of "const enum", "default (" and "async (".
func isJavaScriptModifier(statement Tokens, at int) bool {
	t := statement.At(at)
	next := statement.At(at + 1)
	if t.Is("const") {
		return next.Is("enum")
	}
	return t.Is("default async") && next.Is("(")
}

func describeJavaScript(f *File, d, owner *Decl) {
	if d.Role == Value {
		readJavaScriptFunctionValue(&f.declarations, d)
	}
	modifiers := f.beforeName(d)
	if owner == nil {
		d.Public = modifiers.Has("export exports")
	} else {
		d.Public = !modifiers.Has("private protected #") && !isUnderscored(d.Name)
	}
	isCalledByRuntime := inList("constructor toString toJSON valueOf", d.Name)
	d.Implicit = isCalledByRuntime || modifiers.Has("default override @") || headerHas(owner, "extends implements @")
}

// readJavaScriptFunctionValue turns a variable into a function if its value is an async or an arrow function.
func readJavaScriptFunctionValue(s *declarationSyntax, d *Decl) {
	value := d.Body
	if value.At(0).Is("async") {
		value = value[1:]
		s.readAssignedFunction(d, value)
	}
	arrow := value.find(0, "=>")
	switch {
	case arrow == 1:
		d.Params = []string{value[0].Text}
	case arrow > 1 && value[0].Is("( <"):
		s.readParameters(d, value.inside(value.find(0, "(")))
	default:
		return
	}
	d.Role = Function
	if value.At(arrow + 1).Is("{") {
		d.Body = value.inside(arrow + 1)
	} else {
		d.Body = append(Tokens{{Kind: Word, Text: "return"}}, value[arrow+1:]...)
	}
}

// isJavaScriptDefaultExport recognises what follows "export default" or "module.exports =", or is named there.
func isJavaScriptDefaultExport(f *File, d *Decl) bool {
	for _, other := range f.Decls {
		value := defaultExportOf(other.Tokens)
		switch {
		case len(value) == 0:
			continue
		case other == d:
			return true // export default function add() {}
		case other.Role == Import && value[0].Text == d.Name:
			return true // export default add
		}
	}
	return false
}

func defaultExportOf(statement Tokens) Tokens {
	if statement.At(0).Is("export") && statement.At(1).Is("default") {
		return statement[2:]
	}
	if statement.At(2).Is("exports") && statement.At(3).Is("=") {
		return statement[4:]
	}
	return nil
}

// isExportList recognises export { a }, export * from "a", export type { A } and export default a.
func isExportList(statement Tokens, at int) bool {
	if !statement[0].Is("export") {
		return false
	}
	first := statement.At(at)
	listsTypes := first.Is("type") && statement.At(at+1).Is("{")
	isOneName := first.Kind == Word && at+2 >= len(statement)
	return first.Is("{ *") || listsTypes || isOneName
}

func declaresTypeScriptVariable(tokens Tokens, name int) bool {
	return tokens.At(name - 1).Is("const let var static readonly private public protected")
}

// isTypeScriptParameterList recognises an arrow function's parameters, and any list whose first name has a type.
func isTypeScriptParameterList(tokens Tokens, open int) bool {
	if tokens.At(tokens.after(open)).Is("=>") {
		return true
	}
	second := tokens.At(open + 2)
	// As in (private a: A), (...rest: A[]) and (a?: A).
	colonIsThird := tokens.At(open+3).Is(":") && (second.Kind != Punct || second.Is("?"))
	return second.Is(":") || colonIsThird
}

// markTypeScriptCast marks "as T", "satisfies T" and the <T> of a call.
func markTypeScriptCast(tokens Tokens, at int) {
	t := tokens[at]
	switch t.Text {
	case "as", "satisfies":
		isNamespaceImport := tokens.At(at - 1).Is("*")
		if t.Kind != Word || tokens.At(at+1).Kind != Word || isNamespaceImport {
			return
		}
		end := tokens.afterTypeArguments(at + 2)
		for tokens.At(end).Is("[") && tokens.At(end+1).Is("]") {
			end += 2
		}
		tokens[at:end].markAsAnnotation()
	case "<":
		if t.afterSpace || tokens.At(at-1).Kind != Word {
			return
		}
		end := tokens.afterTypeArguments(at)
		if tokens.At(end).Is("(") {
			tokens[at:end].markAsAnnotation()
		}
	}
}

// rowsOfTemplate reads it.each`…`, whose first line is a heading.
func rowsOfTemplate(code Tokens) []Tokens {
	if code.At(1).Kind != Template {
		return nil
	}
	return linesAsRows(code[1])[1:]
}

func opensJavaScriptBlock(statement Tokens, brace int) bool {
	if statement.At(brace - 1).Is("const let var in of") {
		return false // const { total } = cart
	}
	return opensBlockAsInC(statement, brace) || followsResultType(statement, brace)
}

// isMethodInLiteral recognises undo in { undo(steps) { … } }.
func isMethodInLiteral(code Tokens, i int) bool {
	if !code.At(i-1).Is("{ ,") || !code.At(i+1).Is("(") {
		return false
	}
	end := i + 2
	for code.At(end).Kind == Word || code.At(end).Is(",") {
		end++
	}
	return code.At(end).Is(")") && code.At(end+1).Is("{")
}

func loosenInJavaScript(code Tokens) Strictness {
	for i, t := range code {
		if t.Is("any") && code.At(i-2).Is("expect") {
			return Partial
		}
	}
	if code.Has("typeof") || isCalledWithoutArguments(code, "toThrow toThrowError") {
		return Truthy
	}
	return Exact
}

// toleranceInJavaScript reads toBeCloseTo, which takes a number of digits.
func toleranceInJavaScript(code Tokens, at int) float64 {
	if !code[at].Is("toBeCloseTo") {
		return 0
	}
	digits := 2.0
	if arguments := code.inside(at + 1).splitAtCommas(); len(arguments) > 1 {
		digits = numberAt(arguments[1])
	}
	return math.Pow(10, -digits)
}

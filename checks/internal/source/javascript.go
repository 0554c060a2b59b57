package source

import "strings"

// javascript covers TypeScript and JSX too.
var javascript = &Language{
	extensions:  ".js .jsx .mjs .cjs .ts .tsx .mts .cts",
	outline:     outlineByKeywords,
	isCollected: isCollectedInJavaScript,
	lexicon: lexicon{
		lineComments:   []string{"//", "#!"},
		blockComments:  true,
		nameCharacters: "$",
		memberSigns:    ". ?.",
		scanSpecial:    scanJavaScript,
	},
	statements: statementSyntax{
		endAtSemicolon: true,
		endAtNewline:   true,
		clauses:        commonClauses,
		afterBrace:     commonAfterBrace + " satisfies",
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
		arrowFunctions:        true,
		memberObjects:         "exports prototype",
		describe:              describeJavaScript,
	},
	annotations: annotationSyntax{
		declaresVariable:     declaresTypeScriptVariable,
		isParameterList:      isTypeScriptParameterList,
		returnTypeAfterColon: true,
		markSpecial:          markTypeScriptCast,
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
		branches:          "if for while case catch ? && || ??",
		constants:         commonConstants,
		literalHelpers:    commonLiteralHelpers,
		emptyStatements:   commonEmptyStatements,
		discards:          commonDiscards,
		notImplemented:    commonNotImplemented,
		errorPaths:        commonErrorPaths,
		resultWrappers:    commonResultWrappers,
		constructors:      commonConstructors,
		constructorPrefix: "New",
		superCalls:        "super",
		closures:          commonClosures,
		variableKeywords:  commonVariableKeywords,
		binders:           commonBinders,
		fieldModifiers:    "private readonly",
		receivers:         commonReceivers,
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
		calls:        "it test xit fit xtest specify",
		otherMethods: "describe step extend use beforeEach afterEach beforeAll afterAll",
		messageCalls: "Error",
		rowMarkers:   commonRowMarkers,
		tableMarkers: commonTableMarkers,
		specialRows:  rowsOfTemplate,
		loops:        commonLoops,
		loopMethods:  commonLoopMethods,
		endToEnd:     commonEndToEnd + " execSync execFile spawnSync execa supertest cy",
	},
	checks: checkSyntax{
		suites:               "describe context suite xdescribe fdescribe xcontext",
		skipMarks:            "skip todo fixme xit xtest xdescribe xcontext",
		conditionalSkipMarks: "skipIf runIf",
		failMarks:            "fails failing fail",
		focusMarks:           "only fit fdescribe",
		skipCalls:            "skip todo fixme pending",
		contexts:             "t st tt this ctx context test",
		prefixes:             []string{"assert", "expect", "should"},
		methods: "equal equals notEqual strictEqual notStrictEqual deepEqual notDeepEqual deepStrictEqual same " +
			"notSame strictSame ok notOk is not true false truthy falsy throws throwsAsync doesNotThrow rejects " +
			"match doesNotMatch notMatch has hasStrict regex like type error ifError snapshot matchSnapshot",
		functions: "equal equals notEqual strictEqual notStrictEqual deepEqual notDeepEqual deepStrictEqual same " +
			"strictSame ok notOk is throws doesNotThrow match",
		needMatcher: "expect",
		runner:      "test",
		errorGuards: "ifError",
		nilChecks:   "error",
		failures:    "fail",
		errorNames:  "err error",
		exits:       commonExits,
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
	modifiers := f.beforeName(d)
	if owner == nil {
		d.Public = modifiers.Has("export exports")
	} else {
		d.Public = !modifiers.Has("private protected #") && !isUnderscored(d.Name)
	}
	isCalledByRuntime := inList("constructor toString toJSON valueOf", d.Name)
	d.Implicit = isCalledByRuntime || modifiers.Has("default override @") || headerHas(owner, "extends implements @")
}

// isJavaScriptDefaultExport recognises what follows "export default" or "module.exports =", or is named there.
func isJavaScriptDefaultExport(f *File, d *Decl) bool {
	for _, other := range f.Decls {
		value := defaultExportOf(other.Tokens)
		if len(value) > 0 && (other == d || (other.Role == Import && value[0].Text == d.Name)) {
			return true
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

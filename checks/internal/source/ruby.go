package source

import "strings"

var ruby = &Language{
	extensions: ".rb",
	lexicon: lexicon{
		lineComments:   []string{"#"},
		quotes:         "'",
		nameCharacters: "@$",
		memberSigns:    ".",
		scopeSign:      "::",
		scanSpecial:    scanRuby,
		insertBraces:   bracesFromKeywords,
	},
	constants: constantWords{nils: "nil", trues: "true", falses: "false"},
	statements: statementSyntax{
		endLine:            ") ] } |",
		continueLine:       ". ? : && || & = =>",
		afterBrace:         "while in if unless",
		opensBlock:         opensRubyBlock,
		unless:             "unless",
		trailingConditions: "if unless",
		caseLabels:         "when",
		and:                "&& and",
		or:                 "|| or",
		not:                "not",
		handler:            "rescue",
		cleanUp:            "ensure",
		loops:              "for",
		loopMethods:        "each each_pair",
		loopSources:        "in",
		exits:              "return next",
		beforeCall:         "raise",
	},
	declarations: declarationSyntax{
		modifiers:       "private protected public private_class_method",
		privateSections: "private protected",
		types:           "attr_reader attr_writer attr_accessor private protected public module_function",
		containers:      "class module",
		functions:       "def",
		inlineBodySigns: ": =",
		inherits:        "<",
		describe:        describeRuby,
	},
	imports: importSyntax{
		keywords:      "require require_relative include extend autoload",
		localKeywords: "require require_relative",
		loaders:       "require",
		beforePath:    commonBeforePath,
		otherPaths:    rubyImportPaths,
	},
	bodies: bodySyntax{
		equalityMethods:         "== eql?",
		branches:                "if unless elsif for while until loop case when rescue catch ? && || and or",
		literalHelpers:          "new",
		lookups:                 "fetch",
		discards:                "_",
		notImplemented:          "raise fail",
		errorPaths:              "raise throw",
		constructors:            "initialize new",
		superCalls:              "super",
		callsWithoutParentheses: true,
		closures:                "lambda ->",
		binders:                 "for |",
		bindsSpecial:            bindsLaterLoopVariable,
		receivers:               "self",
		fieldPrefix:             "@",
	},
	unfinished: unfinishedSyntax{
		words:        "NotImplementedError",
		suppressions: []string{"rubocop:disable"},
	},
	testFiles: testFileNaming{
		markers:      commonTestMarkers,
		prefix:       "test_",
		supportStems: commonSupportStems,
		folders:      commonTestFolders + " step_definitions",
		supportPaths: []string{"features/support/"},
		stepCalls:    "Given When Then",
	},
	tests: testSyntax{
		stackReaders: "caller_locations",
		detections: []detection{
			{"test test?", "env RAILS_ENV RACK_ENV"},
			{"RSpec Minitest", "defined defined?"},
			{commonTestVariables, "ENV"},
		},
		signs:          "TestCase Minitest RSpec mock describe it expect",
		suites:         "describe context feature xdescribe xcontext fdescribe fcontext shared_examples",
		sharedSuites:   "shared_examples",
		calls:          "it specify example scenario test xit xspecify xscenario fit",
		callsTakeBlock: true,
		endToEnd:       commonEndToEnd + " Open3",
	},
	marks: markSyntax{
		skip:             "skip pending xit xspecify xscenario xdescribe xcontext",
		focus:            "focus fit fdescribe fcontext",
		retry:            "retry",
		rowFields:        "skip",
		skipCalls:        "skip pending omit",
		skippedTestCalls: "skip pending",
		setUps:           "setup",
	},
	checks: checkSyntax{
		contexts:      "self",
		prefixes:      []string{"assert", "expect", "refute", "should", "must", "wont", "is_expected"},
		failures:      "flunk fail",
		loggers:       "puts print _",
		keywords:      "return let new not in and or if for with",
		failureTypes:  "Exception Assertion ExpectationNotMetError",
		passFailureOn: "throw raise fail flunk",
	},
	matchers: matcherSyntax{
		names: matcherNames{
			exact:           "eql raises raiseerror",
			approximate:     "indelta inepsilon bewithin",
			truthy:          "betruthy beinstanceof bea bepresent refutenil benil",
			links:           "notto",
			negates:         "notto refute refuteequal",
			expectsNil:      "benil",
			expectsFalse:    "befalsy befalsey",
			expectsPresence: "refutenil",
		},
		before:        "to not_to",
		subjects:      "expect should",
		needMatcher:   "expect",
		wildcards:     "anything",
		anyError:      "Exception",
		broadWords:    "Exception String Object",
		loosen:        loosenInRuby,
		takeTolerance: "indelta inepsilon bewithin",
	},
	failures: failureMessages{
		unresolved: []string{
			"NameError:", "undefined method", "uninitialized constant", "unknown keyword", "LoadError",
		},
		wrongArguments: []string{"wrong number of arguments", "unknown keyword", "missing keyword"},
		// A built-in value lacks a method when the code returned the wrong thing.
		wrongResult: []string{"' for nil", "for an instance of Integer", ":Integer", ":String"},
	},
	Layout: Layout{
		Unit:              FileUnit,
		WorkspaceManifest: commonWorkspaceManifest,
		IndexStems:        commonIndexStems,
	},
}

func describeRuby(_ *File, d, owner *Decl) {
	if d.Tokens[0].Is("private protected") {
		d.Public = false
	}
	// "class << self" inherits nothing.
	inherits := headerHas(owner, "<") && !headerHas(owner, "self")
	d.Implicit = inherits || inList("initialize to_s inspect each call hash method_missing", d.Name)
	if d.Role == Function && strings.HasPrefix(d.Name, "test_") {
		d.Role = Test
	}
}

func rubyImportPaths(f *File) []ImportPath {
	paths := autoloadedClasses(f)
	for _, text := range f.Tokens.stringsAfter("require_relative") {
		paths = append(paths, strings.Split("./"+text, "/"))
	}
	return paths
}

// opensRubyBlock recognises the braces in "each(1) {" and "expect {". Those for do and end were inserted.
func opensRubyBlock(statement Tokens, brace int) bool {
	return statement.At(brace-1).Is(")") || followsName(statement, brace, "return yield in")
}

func loosenInRuby(code Tokens) Strictness {
	switch {
	case code.At(code.find(0, "be") + 1).Is("< > <= >="):
		return Partial
	case isCalledWithoutArguments(code, "raise_error"):
		return Truthy
	}
	return Exact
}

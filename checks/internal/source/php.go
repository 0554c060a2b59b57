package source

import "strings"

var php = &Language{
	extensions: ".php",
	lexicon: lexicon{
		lineComments:   []string{"//", "#"},
		blockComments:  true,
		testTag:        "@test",
		quotes:         "'",
		nameCharacters: "$",
		memberSigns:    "->",
		scopeSign:      "::",
		scanSpecial:    scanPHP,
	},
	constants: constantWords{nils: "null NULL", trues: "true TRUE", falses: "false FALSE"},
	statements: statementSyntax{
		afterBrace:  "as while",
		opensBlock:  opensBlockAsInC,
		elseIf:      "elseif",
		caseLabels:  "case default",
		and:         "&& and",
		or:          "|| or",
		try:         "try",
		handler:     "catch",
		cleanUp:     "finally",
		loops:       "for foreach",
		loopMethods: "each",
		exits:       "return continue",
	},
	declarations: declarationSyntax{
		modifiers:            "public private protected static final abstract readonly",
		types:                "interface case",
		containers:           "class trait enum namespace",
		functions:            "function",
		values:               "const",
		fieldsWithoutKeyword: true,
		variablePrefix:       "$",
		inherits:             "extends",
		describe:             describePHP,
	},
	imports: importSyntax{
		keywords:      "use namespace declare require require_once include include_once",
		localKeywords: "use require",
		loaders:       "require",
		beforePath:    commonBeforePath,
		otherPaths:    autoloadedClasses,
	},
	bodies: bodySyntax{
		equalityMethods: "equals",
		branches:        "if elseif for foreach while case match catch ? && || ?? and or",
		literalHelpers:  "new array",
		typeKeywords:    "new",
		notImplemented:  "throw",
		errorPaths:      "throw",
		constructors:    "__construct",
		superCalls:      "__construct",
		closures:        "=> function fn",
		binders:         "as",
		bindsSpecial:    isArrowParameter,
		fieldModifiers:  "private readonly",
		receivers:       "$this self",
	},
	unfinished: unfinishedSyntax{
		abstract:     "abstract interface",
		suppressions: []string{"@phpstan-ignore", "@psalm-suppress", "phpcs:ignore"},
	},
	testFiles: testFileNaming{
		markers:       commonTestMarkers,
		suffix:        "Test",
		supportStems:  commonSupportStems,
		folders:       commonTestFolders,
		supportPaths:  []string{"features/bootstrap/"},
		stepLibraries: "Behat",
	},
	tests: testSyntax{
		stackReaders: "debug_backtrace",
		detections: []detection{
			{"runningUnitTests PHPUNIT_COMPOSER_INSTALL", ""},
			{"testing", "environment APP_ENV"},
			{commonTestVariables, "getenv env"},
		},
		signs:          "TestCase PHPUnit mock describe it expect",
		suites:         "describe",
		calls:          "it test",
		callsTakeBlock: true,
		tableMarkers:   "DataProvider with",
		providesRows:   mayBeDataProvider,
		listCalls:      "array",
		endToEnd:       commonEndToEnd,
	},
	marks: markSyntax{
		skip:      "skip todo",
		fail:      "fails",
		focus:     "only",
		skipCalls: "markTestSkipped markTestIncomplete",
		setUps:    "setUp setUpBeforeClass",
	},
	checks: checkSyntax{
		defaults:      "??",
		contexts:      "$this self static",
		prefixes:      []string{"assert", "expect"},
		failures:      "fail",
		loggers:       "print echo var_dump",
		keywords:      "return function new and or if for with as",
		failureTypes:  "Throwable Exception AssertionFailedError ExpectationFailedException",
		passFailureOn: "throw fail",
	},
	matchers: matcherSyntax{
		names: matcherNames{
			exact:       "havelength throw",
			approximate: "equalswithdelta",
			partial: "stringcontainsstring containequal matchobject begreaterthan belessthan begreaterthanorequal " +
				"belessthanorequal haveproperty",
			truthy:       "betruthy beinstanceof benull",
			expectsNil:   "benull",
			expectsFalse: "befalsy befalse",
		},
		subjects:        "expect",
		needMatcher:     "expect",
		wildcards:       "anything",
		anyError:        "Exception",
		broadWords:      "any Exception",
		limitComesFirst: true,
		takeTolerance:   "equalswithdelta",
	},
	failures: failureMessages{
		unresolved:     []string{"Call to undefined", `Error: Class "`, "Undefined constant"},
		wrongArguments: []string{"Too few arguments", "Unknown named parameter"},
		wrongResult:    []string{"Failed asserting"},
	},
	Layout: Layout{
		Unit:              FileUnit,
		WorkspaceManifest: commonWorkspaceManifest,
		IndexStems:        commonIndexStems,
	},
}

// scanPHP reads tags, attributes and the strings that may hold variables. It refuses a file that mixes in HTML.
func scanPHP(s *scanner) bool {
	rest := s.rest()
	closesCode := strings.HasPrefix(rest, "?>")
	startsFile := s.position == 0 && !strings.HasPrefix(rest, "#!")
	switch {
	case strings.HasPrefix(rest, "<?php"):
		s.skip(len("<?php"))
	case closesCode && strings.TrimSpace(rest) == "?>":
		s.skip(len(rest))
	case closesCode || startsFile:
		s.fail("it is a template")
	case strings.HasPrefix(rest, "#["):
		// An attribute, and not a comment.
		s.emit(Punct, "#", 1)
	case strings.HasPrefix(rest, "<<<"):
		return s.scanHeredoc(len("<<<"), func(line, label string) bool { return line[:s.wordSize(line)] == label })
	case rest[0] == '"':
		s.scanString(0, `"`, "")
		s.markTemplateIfContains("$")
	default:
		return false
	}
	return true
}

func describePHP(f *File, d, owner *Decl) {
	attributes := d.attributes()
	d.Public = !f.beforeName(d).Has("private protected")
	d.Implicit = isUnderscored(d.Name) || len(attributes) > 0 || headerHas(owner, "extends implements")
	isMarkedAsTest := strings.HasPrefix(d.Name, "test") || attributes.Has("Test") || d.Tokens[0].afterTestTag
	if d.Role == Function && d.Public && isMarkedAsTest {
		d.Role = Test
	}
}

// mayBeDataProvider is true of a public method that only returns a list. PHPUnit may be told its name in a comment.
func mayBeDataProvider(helper *Decl) bool {
	return helper.Public && helper.Owner != "" && helper.Body.At(1).Is("[ array")
}

package source

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

var python = &Language{
	extensions: ".py .ipynb",
	lexicon: lexicon{
		lineComments: []string{"#"},
		memberSigns:  ".",
		scanSpecial:  scanPython,
		insertBraces: bracesFromIndentation,
	},
	constants: constantWords{nils: "None", trues: "True", falses: "False"},
	statements: statementSyntax{
		endLine:       ") ] } * ...",
		afterBrace:    "from as while in if",
		takeBareValue: "assert if elif while",
		elseIf:        "elif",
		caseLabels:    "case",
		and:           "and",
		or:            "or",
		not:           "not",
		try:           "try",
		handler:       "except",
		cleanUp:       "finally",
		loops:         "for",
		loopSources:   "in",
		exits:         "return continue",
		beforeCall:    "raise await",
	},
	declarations: declarationSyntax{
		modifiers: "async",
		// The body of an empty class is part of its type.
		types:           "type pass ...",
		containers:      "class",
		functions:       "def",
		inlineBodySigns: ": =",
		inherits:        "(",
		describe:        describePython,
	},
	annotations: annotationSyntax{declaresVariable: declaresPythonVariable, beforeResult: "->", afterResult: ":"},
	imports: importSyntax{
		keywords:      "import from",
		localKeywords: "import from",
		loaders:       "require",
		exportLists:   "__all__ exports",
		beforePath:    commonBeforePath,
		otherPaths:    pythonImportPaths,
	},
	bodies: bodySyntax{
		equalityMethods:        "__eq__ __contains__",
		branches:               "if elif for while case except and or",
		isSpecialLiteralHelper: isPythonBuiltInType,
		lookups:                "get",
		equalityWords:          "is in",
		membership:             "in",
		emptyStatements:        "pass ...",
		discards:               "_",
		notImplemented:         "raise",
		errorPaths:             "raise",
		resultWrappers:         "await",
		constructors:           "__init__",
		superCalls:             "super __init__",
		closures:               "lambda",
		binders:                "for as lambda",
		bindsSpecial:           bindsLaterLoopVariable,
		receivers:              "self",
	},
	unfinished: unfinishedSyntax{
		words:        "NotImplementedError",
		abstract:     "abstractmethod overload ABC ABCMeta Protocol",
		suppressions: []string{"type: ignore", "pyright: ignore", "# noqa", "pylint: disable", "# nosec"},
	},
	testFiles: testFileNaming{
		markers:       commonTestMarkers,
		prefix:        "test_",
		supportStems:  commonSupportStems + " test",
		folders:       commonTestFolders,
		supportPaths:  []string{"features/steps/", "features/environment.py"},
		stepLibraries: "behave pytest_bdd",
		setupFile:     "conftest.py",
	},
	tests: testSyntax{
		stackReaders: "inspect.stack inspect.currentframe sys._getframe traceback.extract_stack traceback.format_stack",
		detections: []detection{
			{"PYTEST_CURRENT_TEST PYTEST_VERSION _called_from_test _mock_name", ""},
			{"pytest unittest", "modules argv"},
			{"Mock MagicMock AsyncMock NonCallableMock", "isinstance __name__"},
			{"test test_", "co_name co_filename f_code argv"},
			{commonTestVariables, "environ getenv"},
		},
		signs:        "TestCase pytest unittest mock",
		messageCalls: "Error",
		tableMarkers: "parametrize expand",
		endToEnd:     commonEndToEnd + " httpx importlib runpy",
	},
	marks: markSyntax{
		skip:                 "skip",
		conditionalSkip:      "skipif skipIf skipUnless",
		runsOnlyIf:           "skipUnless",
		fail:                 "xfail expectedFailure",
		retry:                "flaky retry",
		variables:            "pytestmark",
		object:               "mark",
		skipCalls:            "skip skipTest SkipTest xfail",
		conditionalSkipCalls: "importorskip",
		setUpMarks:           "autouse",
		setUps:               "setUp setUpClass setUpModule setup setup_method setup_class setup_module",
	},
	checks: checkSyntax{
		defaults:      "or",
		contexts:      "self pytest unittest",
		prefixes:      []string{"assert", "raises", "warns"},
		failures:      "fail AssertionError",
		loggers:       "print _",
		keywords:      "await async return not is in and or if for range len with as",
		failureTypes:  "AssertionError Exception BaseException",
		passFailureOn: "raise fail",
		suppressors:   "suppress raises assertRaises",
	},
	matchers: matcherSyntax{
		names: matcherNames{
			exact:           "dictequal listequal calledwith calledoncewith awaitedwith awaitedoncewith raises raisesregex countequal",
			approximate:     "approx almostequal allclose isclose",
			partial:         "calledonce awaitedonce anycall hascalls",
			truthy:          "isnotnone isinstance awaited",
			negates:         "notcalled notawaited",
			expectsNil:      "isnone",
			expectsPresence: "isnotnone",
		},
		wildcards:   "ANY",
		typeQueries: "type",
		anyError:    "Exception",
		broadWords:  "any Exception",
		tolerance:   toleranceInPython,
	},
	failures: failureMessages{
		unresolved: []string{
			"AttributeError: ", "ImportError: ", "ModuleNotFoundError: ", "NameError:", "is not defined",
			"positional argument", "unexpected keyword argument", "takes no arguments",
		},
		// A built-in value lacks an attribute when the code returned the wrong thing.
		wrongResult: []string{
			"AssertionError", "'NoneType' object", "'int' object", "'str' object", "'list' object", "'dict' object",
			"'tuple' object", "'bool' object", "'float' object", "'set' object", "'bytes' object",
		},
	},
	tooling: toolingFiles{names: "setup.py noxfile.py"},
	Layout: Layout{
		Unit:              FileUnit,
		WorkspaceManifest: commonWorkspaceManifest,
		IndexStems:        commonIndexStems,
	},
}

// scanPython reads strings, and records the indentation of each line.
func scanPython(s *scanner) bool {
	if s.next.startsLine {
		// Span holds the indentation until bracesFromIndentation has read it.
		lineStart := strings.LastIndexByte(s.text[:s.position], '\n') + 1
		s.next.Span = int32(s.position - lineStart)
	}
	rest := s.rest()
	fromQuote := strings.TrimLeft(rest, "rRbBfFuU")
	prefix := rest[:len(rest)-len(fromQuote)]
	hasQuote := strings.HasPrefix(fromQuote, `"`) || strings.HasPrefix(fromQuote, "'")
	if !hasQuote || len(prefix) > 2 {
		return false
	}
	quote := fromQuote[:1]
	if strings.HasPrefix(fromQuote, `"""`) || strings.HasPrefix(fromQuote, "'''") {
		quote = fromQuote[:3]
	}
	s.scanString(len(prefix), quote, "")
	if strings.ContainsAny(prefix, "fF") {
		s.markTemplateIfContains("{")
	}
	return true
}

// bracesFromIndentation puts braces around indented lines, and drops docstrings.
func bracesFromIndentation(tokens Tokens) (Tokens, error) {
	blocks := indentedBlocks{out: make(Tokens, 0, len(tokens)+len(tokens)/8)}
	openBrackets := 0
	for i, t := range tokens {
		indentation := t.Span
		t.Span = 0
		if openBrackets != 0 {
			t.startsLine = false
		}
		if t.startsLine {
			if err := blocks.startLine(t.Line, indentation, tokens.At(i-1).Is(":")); err != nil {
				return nil, err
			}
			endsLine := i+1 == len(tokens) || tokens[i+1].startsLine
			if t.Kind == String && endsLine {
				continue
			}
		}
		if t.Is("( [ {") {
			openBrackets++
		} else if t.Is(") ] }") {
			openBrackets--
		}
		blocks.out = append(blocks.out, t)
	}
	blocks.closeDeeperThan(0, tokens.last().Line)
	return blocks.out, nil
}

// indentedBlocks collects tokens, and knows the indentation of each block that is open.
type indentedBlocks struct {
	out  Tokens
	open []int32
}

func (b *indentedBlocks) indentation() int32 {
	if len(b.open) == 0 {
		return 0
	}
	return b.open[len(b.open)-1]
}

// startLine opens or closes blocks to fit a line's indentation.
func (b *indentedBlocks) startLine(line, indentation int32, afterColon bool) error {
	isDeeper := indentation > b.indentation()
	if isDeeper != afterColon {
		return fmt.Errorf("line %d: the indentation does not fit the line before", line)
	}
	if isDeeper {
		b.out = append(b.out, Token{Kind: Block, Text: "{", Line: line})
		b.open = append(b.open, indentation)
	}
	b.closeDeeperThan(indentation, line)
	if indentation != b.indentation() {
		return fmt.Errorf("line %d: the indentation fits no block", line)
	}
	return nil
}

func (b *indentedBlocks) closeDeeperThan(indentation, line int32) {
	for b.indentation() > indentation {
		b.out = append(b.out, Token{Kind: Block, Text: "}", Line: line})
		b.open = b.open[:len(b.open)-1]
	}
}

func declaresPythonVariable(tokens Tokens, name int) bool {
	start := name
	if tokens.At(name-1).Is(".") && tokens.At(name-2).Is("self") {
		start = name - 2
	}
	return tokens[start].startsLine && !tokens[start].Is("else try finally except lambda")
}

func describePython(_ *File, d, owner *Decl) {
	decorators := d.attributes()
	inherits := owner != nil && hasBaseClass(owner)
	mayBeRegistered := len(decorators) > 0 && !decorators.Has("staticmethod classmethod property")
	d.Public = !isUnderscored(d.Name)
	d.Implicit = inherits || mayBeRegistered || strings.HasSuffix(d.Name, "__")

	switch d.Role {
	case Statement:
		if isGuardedImport(d.Tokens) {
			d.Role = Import
		}
	case Function:
		// Hypothesis has a given too, which takes no text.
		isFixtureOrStep := decorators.Has("fixture") || len(decorators.stringsAfter("given when then step parse")) > 0
		isTest := strings.HasPrefix(d.Name, "test") && !isFixtureOrStep && !isTestDouble(d.Owner)
		inProtocol := inherits && headerHas(owner, "Protocol")
		isAbstract := inProtocol || decorators.Has("abstractmethod overload")
		isEmpty := len(d.Body) == 0 || d.Body[0].Is("pass ... raise")
		if isTest {
			d.Role = Test
		} else if isAbstract && isEmpty {
			d.Role = Type
		}
	}
}

func hasBaseClass(class *Decl) bool {
	header := class.Tokens
	open := header.find(header.afterAttributes(0), "(")
	return len(header.inside(open)) > 0
}

// isTestDouble recognises a class that stands in for another. Its method test_connection is not a test.
func isTestDouble(class string) bool {
	return !strings.Contains(class, "Test") && containsAny(class, []string{"Fake", "Stub", "Mock", "Dummy", "Spy"})
}

// isGuardedImport recognises the imports that are only for a type checker, or that may be missing.
func isGuardedImport(statement Tokens) bool {
	// "if TYPE_CHECKING" or "if typing.TYPE_CHECKING".
	isForTypeChecker := statement.At(1).Is("TYPE_CHECKING") || statement.At(3).Is("TYPE_CHECKING")
	// "try : { import", with no call anywhere.
	isOptional := statement[0].Is("try") && statement.At(3).Is("import from") && !statement.Has("(")
	return isForTypeChecker || isOptional
}

func pythonImportPaths(f *File) []ImportPath {
	var paths []ImportPath
	for i, t := range f.Tokens {
		if t.startsLine && t.Is("import from") {
			paths = append(paths, readPythonImport(f.Tokens[i:])...)
		}
	}
	return paths
}

// readPythonImport reads the statement at the start of some tokens.
// "from a import b" gives a and a/b, because b may be a module too.
func readPythonImport(tokens Tokens) []ImportPath {
	var paths []ImportPath
	var base, current ImportPath
	for i := 1; i < len(tokens) && !tokens[i].startsLine && tokens[i].Kind != Block; i++ {
		t := tokens[i]
		previous := tokens[i-1]
		isLeadingDot := t.Is(". ...") && previous.Is("from . ...")
		isAlias := t.Is("as") || previous.Is("as")
		switch {
		case t.Is(", import"):
			paths = append(paths, slices.Concat(base, current))
			if t.Is("import") {
				base = current
			}
			current = nil
		case isLeadingDot && len(current) == 0:
			current = append(current, ".")
		case isLeadingDot:
			current = append(current, "..")
		case t.Kind == Word && !isAlias:
			current = append(current, t.Text)
		}
	}
	return append(paths, slices.Concat(base, current))
}

// isPythonBuiltInType recognises dict() and set(), but not the method in flag.set().
func isPythonBuiltInType(code Tokens, at int) bool {
	return code[at].Is("list dict set tuple int bool float") && !code.IsMember(at)
}

func toleranceInPython(code Tokens, at int) float64 {
	t := code[at]
	isKeyword := code.At(at + 1).Is("=")
	arguments := code.inside(at + 1).splitAtCommas()
	switch {
	case isKeyword && t.Is("abs rel delta atol rtol abs_tol rel_tol"):
		return numberAt(code[at+2:])
	case isKeyword && t.Is("places decimal"):
		return math.Pow(10, -numberAt(code[at+2:]))
	case t.Is("approx"):
		return 1e-6
	case matcherName(t.Text) != "almostequal":
		return 0
	case len(arguments) > 2 && arguments[2].At(0).Kind == Number:
		return math.Pow(10, -numberAt(arguments[2]))
	}
	return 1e-7
}

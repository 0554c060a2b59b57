package source

import (
	"slices"
	"strings"
)

const (
	javaContainers      = "class interface enum record"
	javaTestAnnotations = "Test ParameterizedTest RepeatedTest TestFactory TestTemplate Theory"
	// javaInertAnnotations change nothing at run time.
	javaInertAnnotations = "Override SuppressWarnings Deprecated FunctionalInterface SafeVarargs Nullable"
)

var javaTestEndings = []string{"Test", "Tests", "TestCase", "IT"}

var java = &Language{
	extensions:  ".java",
	isCollected: isCollectedBySurefire,
	lexicon: lexicon{
		lineComments:   []string{"//"},
		blockComments:  true,
		quotes:         `"'`,
		nameCharacters: "$",
		memberSigns:    ".",
		scopeSign:      "::",
		scanSpecial:    scanJava,
	},
	constants: constantWords{nils: "null", trues: "true", falses: "false"},
	statements: statementSyntax{
		afterBrace:    "while instanceof",
		takeBareValue: "assert",
		opensBlock:    opensBlockAsInC,
		caseLabels:    "case default",
		and:           "&&",
		or:            "||",
		try:           "try",
		handler:       "catch",
		cleanUp:       "finally",
		loops:         "for",
		loopMethods:   "forEach",
		loopSources:   ":",
		exits:         "return continue",
	},
	declarations: declarationSyntax{
		modifiers: "public private protected static final abstract default sealed non-sealed " +
			"synchronized native transient volatile strictfp",
		isSpecialModifier:     isPartOfJavaType,
		containers:            javaContainers,
		methodsWithoutKeyword: true,
		fieldsWithoutKeyword:  true,
		typeBeforeName:        true,
		inherits:              "extends",
		describe:              describeJava,
	},
	annotations: annotationSyntax{markSpecial: markJavaAnnotations},
	imports: importSyntax{
		keywords: "import package",
		// A class of the same package needs no import.
		otherPaths: autoloadedClasses,
	},
	bodies: bodySyntax{
		equalityMethods:           "equals",
		branches:                  "if for while case catch ? && ||",
		literalHelpers:            "new int long double boolean byte char",
		isSpecialLiteralHelper:    isPartOfJavaLiteral,
		typeKeywords:              "new",
		notImplemented:            "throw",
		errorPaths:                "throw",
		constructorHasNameOfClass: true,
		superCalls:                "super this",
		closures:                  "=>",
		variableKeywords:          "var final int long double float boolean byte char short",
		bindsSpecial:              bindsJavaName,
		receivers:                 "this",
	},
	unfinished: unfinishedSyntax{
		words:        "NotImplementedException",
		abstract:     "abstract interface",
		suppressions: []string{"@SuppressWarnings"},
	},
	testFiles: testFileNaming{
		markers:        javaTestEndings,
		folders:        "test tests androidtest integrationtest functionaltest testfixtures jmh",
		supportPaths:   []string{"src/it/"},
		productionPath: "src/main/",
		stepLibraries:  "cucumber jbehave",
	},
	tests: testSyntax{
		stackReaders: "getStackTrace StackWalker",
		detections: []detection{
			{"org.junit org.junit. org.junit.Test surefire.test.class.path", ""},
			{"isMock", "mockingDetails"},
			{commonTestVariables, "getenv getProperty"},
		},
		signs:        "TestCase mock junit testng",
		messageCalls: "DisplayName fail as",
		tableMarkers: "ValueSource CsvSource EnumSource MethodSource",
		specialRows:  rowsOfJavaSource,
		listCalls:    "of asList",
		endToEnd: "SpringBootTest WebMvcTest DataJpaTest QuarkusTest MicronautTest Autowired Inject MockMvc " +
			"RestAssured HttpClient WebDriver ProcessBuilder ServiceLoader forName Cucumber Suite",
	},
	marks: markSyntax{
		runsOnlyIf: "assumeTrue EnabledOnOs EnabledOnJre",
		anyOf:      "{",
		skip:       "Disabled Ignore",
		conditionalSkip: "DisabledIf DisabledOnOs DisabledOnJre DisabledForJreRange DisabledIfSystemProperty " +
			"DisabledIfEnvironmentVariable EnabledIf EnabledOnOs EnabledOnJre EnabledForJreRange " +
			"EnabledIfSystemProperty EnabledIfEnvironmentVariable",
		fail:                 "expected ExpectedToFail",
		retry:                "RetryingTest RepeatedIfExceptionsTest",
		inArguments:          "Test",
		skipCalls:            "abort",
		conditionalSkipCalls: "assumeTrue assumeFalse assumeThat assumeNotNull assumeNoException",
		alwaysSkips:          isFalseAssumption,
		setUps:               "setUp",
		setUpMarks:           "Before BeforeEach BeforeClass BeforeAll",
	},
	checks: checkSyntax{
		defaults:      "orElse",
		contexts:      "this Assert Assertions Assume Assumptions",
		prefixes:      []string{"assert", "verify", "expect"},
		failures:      "fail",
		loggers:       "print println",
		keywords:      "return var new not is if for",
		failureTypes:  "Throwable Error AssertionError AssertionFailedError",
		passFailureOn: "throw fail",
	},
	matchers: matcherSyntax{
		names: matcherNames{
			exact: "arrayequals isequalto equalto issameas sameinstance iterableequals containsexactly hassize hasmessage " +
				"isempty iszero isequalbycomparingto throws throwsexactly",
			approximate: "equalswithdelta iscloseto within offset",
			partial: "isgreaterthan islessthan isgreaterthanorequalto islessthanorequalto greaterthanorequalto " +
				"lessthanorequalto isbetween ispositive isnegative isin containsstring containsanyof containskey hasitem " +
				"hasitems haskey hasmessagecontaining",
			truthy: "isnotnull notnullvalue isnotempty isnotblank isnotequalto isnotzero ispresent isinstanceof istrue " +
				"anything doesnotthrow",
		},
		translate:     nameOfJavaMatcher,
		anyError:      "Exception",
		typeQueries:   "instanceof",
		wildcards:     "anything",
		broadWords:    "any Exception String Number Object",
		takeTolerance: "closeto equalswithdelta within offset",
	},
	failures: failureMessages{
		unresolved: []string{
			"cannot find symbol", "error: package ", "] package ", "cannot be applied to given types",
			"no suitable method found", "no suitable constructor found", "incompatible types: ",
			"has private access in", "cannot be referenced from a static context", "cannot be dereferenced",
			"is not abstract and does not override", "does not override or implement", "'void' type not allowed",
			"is never thrown in body", "unreported exception", "Unresolved compilation problem",
		},
		wrongResult: []string{"AssertionFailedError", "ComparisonFailure"},
	},
	tooling: toolingFiles{names: "module-info.java package-info.java"},
	Layout:  Layout{Unit: FileUnit},
}

func isCollectedBySurefire(file string) bool {
	stem := Stem(file)
	hasEnding := func(ending string) bool { return strings.HasSuffix(stem, ending) }
	return strings.HasPrefix(stem, "Test") || slices.ContainsFunc(javaTestEndings, hasEnding)
}

// scanJava reads text blocks, the arrow of a lambda, and the keywords that have a sign in them.
func scanJava(s *scanner) bool {
	rest := s.rest()
	switch {
	case strings.HasPrefix(rest, `"""`):
		s.scanString(0, `"""`, "")
		if s.err == nil {
			block := &s.tokens[len(s.tokens)-1]
			block.Text = withoutIndentation(block.Text)
		}
	case strings.HasPrefix(rest, "->"):
		// Elsewhere -> leads to a member, and => to the body of a function.
		s.emit(Punct, "=>", len("->"))
	case strings.HasPrefix(rest, "@interface "):
		s.emit(Word, "interface", len("@interface"))
	case strings.HasPrefix(rest, "non-sealed "):
		s.emit(Word, "non-sealed", len("non-sealed"))
	default:
		return false
	}
	return true
}

// withoutIndentation returns the value of a text block, which does not depend on how far it is indented.
func withoutIndentation(block string) string {
	lines := strings.Split(block, "\n")[1:]
	margin := len(block)
	for i, line := range lines {
		content := strings.TrimLeft(line, " \t")
		if content != "" || i == len(lines)-1 {
			margin = min(margin, len(line)-len(content))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(margin, len(line)):]
	}
	return strings.Join(lines, "\n")
}

// markJavaAnnotations marks type arguments, and the annotations that are only for the compiler.
func markJavaAnnotations(tokens Tokens, at int) {
	t := tokens[at]
	previous := tokens.At(at - 1)
	switch {
	case t.Is("@") && tokens.At(at+1).Is(javaInertAnnotations):
		tokens[at:tokens.afterDecorator(at)].markAsAnnotation()
	case t.Is("<"):
		followsType := previous.IsCapitalised() && !t.afterSpace
		startsMethod := previous.Is(". ; { } public private protected static final abstract default synchronized")
		if followsType || startsMethod || t.startsLine {
			tokens[at:tokens.afterTypeArgumentsWith(at, ", . ? & [ ] @")].markAsAnnotation()
		}
	}
}

// isPartOfJavaType recognises what stands between a member's modifiers and its name.
func isPartOfJavaType(statement Tokens, at int) bool {
	t := statement.At(at)
	next := statement.At(at + 1)
	if t.inAnnotation || t.Is("@ . [") || statement.At(at-1).Is("@") {
		return true
	}
	if t.Is("(") {
		return statement.At(at - 2).Is("@")
	}
	if t.Kind != Word || t.Is(javaContainers) || t.Is("import package") {
		return false
	}
	return next.Kind == Word || next.Is("< . [ @")
}

func describeJava(f *File, d, owner *Decl) {
	attributes := d.attributes()
	d.Public = !f.beforeName(d).Has("private")
	mayBeRegistered := len(attributes) > 0 || (owner != nil && owner.Tokens.Code().Has("extends implements @"))
	d.Implicit = mayBeRegistered || d.Name == d.Owner || inList("toString equals hashCode", d.Name)
	if titles := attributes.stringsAfter("DisplayName"); len(titles) > 0 {
		d.Title = titles[0]
	}
	if owner != nil {
		readSpecialJavaMember(f, d, owner)
		readJavaArrayField(d)
	}

	// JUnit 3 finds tests by their names.
	isNamedAsTest := strings.HasPrefix(d.Name, "test") && headerHas(owner, "TestCase") && len(d.Params) == 0
	isMarkedAsTest := attributes.find(0, javaTestAnnotations) >= 0
	if d.Role != Function || !d.Public {
		return
	}
	if isMarkedAsTest || isNamedAsTest {
		d.Role = Test
	}
}

// readSpecialJavaMember reads the constants of an enum, and a record's constructor that has no parameter list.
func readSpecialJavaMember(f *File, d, owner *Decl) {
	code := d.Tokens[len(d.attributes()):]
	block := code.lastBlock()
	isCompactConstructor := d.Role == Statement && code.At(block-1).Text == owner.Name
	isFirstMember := f.Decls[len(f.Decls)-1] == owner
	listsConstants := isFirstMember && startsWithEnumConstant(code, owner)
	switch {
	case isCompactConstructor:
		d.Role = Function
		d.Body = code.inside(block)
	case listsConstants && code.Has("{ =>"):
		// The constants have behaviour of their own.
		d.Role = Value
		d.Body = code
	case listsConstants:
		d.Role = Type
		d.Body = nil
	default:
		return
	}
	d.Name = owner.Name
	d.Params = nil
	d.Implicit = true
}

func startsWithEnumConstant(member Tokens, owner *Decl) bool {
	switch {
	case !owner.Tokens.Has("enum"):
		return false
	case member.At(0).Text == owner.Name:
		return false // the constructor of an enum that has no constants
	}
	return len(member) == 1 || member.At(1).Is(", ( { ;")
}

// readJavaArrayField reads a field whose brackets follow its name, as in int limits[] = {1}.
func readJavaArrayField(d *Decl) {
	open := d.Tokens.find(0, "[")
	if d.Role != Statement || open < 0 {
		return
	}
	d.Role = Value
	d.Name = d.Tokens.At(open - 1).Text
	d.Body = nil
	if equals := d.Tokens.find(open, "="); equals >= 0 {
		d.Body = d.Tokens[equals+1:]
	}
}

// isPartOfJavaLiteral recognises the calls that stand for a literal, as in List.of(1) and Optional.empty().
func isPartOfJavaLiteral(code Tokens, at int) bool {
	isStatic := code.IsMember(at) && code.At(at-2).IsCapitalised()
	return code[at].Is("arguments") || (isStatic && code[at].Is("of asList empty emptyList emptySet emptyMap valueOf"))
}

// bindsJavaName recognises item in "for (Item item : items)", and the parameters of a lambda.
func bindsJavaName(code Tokens, at int) bool {
	previous := code.At(at - 1)
	if code.At(at + 1).Is(":") {
		return previous.Kind == Word && !previous.Is("case")
	}
	return isArrowParameter(code, at)
}

// isFalseAssumption recognises assumeTrue(false) and assumeFalse(true), with a message before or after.
func isFalseAssumption(code Tokens, name int) bool {
	opposite := map[string]string{"assumeTrue": "false", "assumeFalse": "true"}[code[name].Text]
	for _, argument := range code.inside(name + 1).splitAtCommas() {
		if len(argument) == 1 && argument[0].Is(opposite) {
			return true
		}
	}
	return false
}

// nameOfJavaMatcher tells apart the uses of one word in JUnit, AssertJ and Hamcrest.
func nameOfJavaMatcher(l *Language, code Tokens, at int) string {
	name := matcherName(code[at].Text)
	receiver := code.At(at - 2)
	isMethodOfVariable := code.IsMember(at) && receiver.Kind == Word && !receiver.IsCapitalised()
	arguments := code.inside(at + 1).splitAtCommas()
	switch {
	case isMethodOfVariable && inList("count len empty error ok in is", name):
		return receiver.Text + "." + name // cart.count() belongs to the code under test
	case name == "is" && code.At(at+3).Is("("):
		if inner := matcherName(code[at+2].Text); inner == "not" || l.strictnessOfMatcher(inner) != UnknownStrictness {
			return "that" // in is(notNullValue()), it only helps the reader
		}
	case inList("equals arrayequals", name) && len(arguments) > 2 && arguments[0].At(0).Kind != String:
		if numberAt(arguments[len(arguments)-1]) > 0 {
			return "equalswithdelta" // assertEquals(1.5, total, 0.01)
		}
	}
	return name
}

// rowsOfJavaSource returns the elements of a list in braces, or else the lines of a text block.
func rowsOfJavaSource(code Tokens) []Tokens {
	arguments := code.inside(1)
	if open := arguments.find(0, "{"); open >= 0 {
		return arguments.inside(open).splitAtCommas()
	}
	for _, t := range arguments {
		if t.Kind == String && strings.Contains(t.Text, "\n") {
			t.Line++ // a text block starts on the line after its quotes
			return slices.DeleteFunc(linesAsRows(t), func(row Tokens) bool { return row[0].Text[0] == '#' })
		}
	}
	return nil
}

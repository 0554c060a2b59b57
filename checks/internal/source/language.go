package source

import (
	"path"
	"strings"
)

// languages lists every language that the rules know.
var languages = []*Language{
	golang,
	javascript,
	python,
	rust,
	ruby,
	php,
	java,
}

// LanguageOf returns the language of a file, or nil if it is not known.
func LanguageOf(file string) *Language {
	extension := strings.ToLower(path.Ext(file))
	for _, language := range languages {
		if inList(language.extensions, extension) {
			return language
		}
	}
	return nil
}

// Language is all that is particular to one language.
// The other files know only signs, and the words if, else and return.
// Only extensions are required. A field that is left out turns its feature off.
type Language struct {
	extensions string
	// outline fills in a file's Decls, for a language that a declarationSyntax cannot describe.
	outline func(f *File)
	// validate finds the syntax errors that are more than an open bracket or string.
	validate func(text string) error
	// isCollected says which files the runner looks for tests in. Without it, the file's stem decides.
	isCollected func(file string) bool
	// conditions finds what keeps tests out of a build.
	conditions func(f *File) []Condition

	lexicon      lexicon
	constants    constantWords
	statements   statementSyntax
	declarations declarationSyntax
	annotations  annotationSyntax
	imports      importSyntax
	bodies       bodySyntax
	unfinished   unfinishedSyntax
	testFiles    testFileNaming
	tests        testSyntax
	marks        markSyntax
	checks       checkSyntax
	matchers     matcherSyntax
	failures     failureMessages
	tooling      toolingFiles
	Layout       Layout
}

// lexicon tells the scanner how to split text into tokens.
type lexicon struct {
	// lineComments start a comment that ends with its line.
	lineComments []string
	// blockComments is set if /* starts a comment and the next */ ends it.
	blockComments bool
	// testTag, in a block comment, marks the next declaration as a test.
	testTag string
	// quotes are the characters that start a plain string.
	quotes string
	// nameCharacters may be part of a name, besides letters, digits and _.
	nameCharacters string
	// memberSigns lead from a value to its member, and scopeSign from a module or class to a name in it.
	memberSigns, scopeSign string
	// placeholdersInStrings is set if a plain string may name a variable, as in "{count}".
	placeholdersInStrings bool
	// scanSpecial is tried first at each token. It reports whether it read anything.
	scanSpecial func(*scanner) bool
	// insertBraces puts braces around the blocks that are written without them.
	insertBraces func(Tokens) (Tokens, error)
}

// constantWords are the built-in values.
type constantWords struct{ nils, trues, falses string }

// statementSyntax says where a statement ends, and which ones decide whether other code runs.
type statementSyntax struct {
	// headersWithSemicolon begin the statements that a semicolon does not end before their block.
	headersWithSemicolon string
	// endLine are the signs after which a line break ends a statement, as it does after a word or a literal.
	// If there are none, it never does. continueLine undo that at the start of the next line.
	endLine, continueLine string
	// afterBrace are the words that continue a statement after a closing brace.
	afterBrace string
	// takeBareValue are the keywords, besides return, whose value needs no parentheses.
	takeBareValue string
	// opensBlock tells the brace of a block from that of a literal or a type. A brace that was inserted always is one.
	opensBlock func(statement Tokens, brace int) bool

	// elseIf is "else if" in one word, and unless is the opposite of if.
	elseIf, unless string
	// trailingConditions may follow the statement that they guard.
	trailingConditions string
	// caseLabels begin one case of a switch.
	caseLabels string
	// and and or join conditions, and not negates one, where that is a word.
	and, or, not string
	// try guards a block. A handler may also be inside the block that it guards, if there is no such word.
	try, handler, cleanUp string
	// loops and loopMethods repeat a block. loopSources come before the list that a loop runs over.
	loops, loopMethods, loopSources string
	// exits leave a body or a loop.
	exits string
	// beforeCall are the keywords, besides return, that may come before a call that is the whole statement.
	beforeCall string
}

// declarationSyntax says how declarations are written.
type declarationSyntax struct {
	// modifiers may come before the keyword of a declaration.
	modifiers string
	// isSpecialModifier recognises a modifier by what is around it, as const in "const fn".
	isSpecialModifier func(statement Tokens, at int) bool
	// scopedModifiers may have a scope in parentheses, as in pub(crate).
	scopedModifiers string
	// privateSections, alone in a statement, make the members after them private.
	privateSections string

	// These keywords begin a declaration. A container is a type that has members.
	types, containers, functions, values string

	// methodsWithoutKeyword is set if a method is only a name, parameters and a body.
	methodsWithoutKeyword bool
	// fieldsWithoutKeyword is set if a field is its type and then its name.
	fieldsWithoutKeyword bool
	// typeBeforeName is set if a parameter is its type and then its name.
	typeBeforeName bool
	// inlineBodySigns separate a function's header from a body that is not a block.
	inlineBodySigns string
	// variablePrefix starts the name of every variable.
	variablePrefix string
	// parameterModifiers may come before a parameter, besides the modifiers.
	parameterModifiers string
	// memberObjects are objects whose properties count as declarations, as in exports.add = ….
	memberObjects string

	// inherits comes before the parent of a class.
	inherits string
	// containerNameAt returns the index of the name in a header, if that may not be the second token.
	containerNameAt func(header Tokens) int

	// describe sets Public and Implicit, and recognises tests. owner is nil at the top level.
	describe func(f *File, d, owner *Decl)
}

// annotationSyntax says where a language has types that change nothing at run time.
type annotationSyntax struct {
	// declaresVariable reports whether the colon after a name starts its type.
	declaresVariable func(tokens Tokens, name int) bool
	// isParameterList recognises the parameter lists that follow no function keyword.
	isParameterList func(tokens Tokens, open int) bool
	// beforeResult comes before the type of a function's result, and afterResult ends that type.
	beforeResult, afterResult string
	// markSpecial marks any other kind of type that starts at a token.
	markSpecial func(tokens Tokens, at int)
}

// importSyntax says how a file brings names in and hands them on.
type importSyntax struct {
	// keywords begin an import at the top of a file or class.
	keywords string
	// localKeywords begin an import inside a function.
	localKeywords string
	// isSpecial recognises other statements that count as imports. at is past the modifiers.
	isSpecial func(statement Tokens, at int) bool
	// loaders return what they import, as in x = require("x").
	loaders string
	// exportLists are the variables that list what a file exports.
	exportLists string
	// beforePath are the words that an imported path follows, as a string.
	beforePath string
	// isDefaultExport recognises the declaration that an import of the file as a whole gives.
	isDefaultExport func(f *File, d *Decl) bool
	// otherPaths finds the imports that are written in another way.
	otherPaths func(f *File) []ImportPath
}

// bodySyntax has the words that show what a body does.
type bodySyntax struct {
	// branches choose or repeat.
	branches string
	// matchArms begin one more case of a branch.
	matchArms string
	// branchMethods choose too, though they are called on a value.
	branchMethods string
	// literalHelpers may surround a literal without making it logic.
	literalHelpers string
	// isSpecialLiteralHelper recognises such a word or sign by what is around it.
	isSpecialLiteralHelper func(code Tokens, at int) bool
	// typeKeywords come before the name of a type.
	typeKeywords string
	// lookups are the methods that read an entry of a table.
	lookups string
	// equalityWords compare two values, as == does. membership asks whether one is in another.
	equalityWords, membership string
	// equalityMethods are called to compare an object.
	equalityMethods string
	// emptyStatements do nothing when they stand alone, as return does.
	emptyStatements string
	// discards begin a statement that only silences a warning about an unused name.
	discards string
	// notImplemented begin a statement that only says that the code is missing.
	notImplemented string
	// isSpecialPlaceholder recognises other statements that do nothing.
	isSpecialPlaceholder func(code Tokens) bool
	// zeroValueKeyword declares a variable that starts at its type's zero value.
	zeroValueKeyword string
	// errorPaths raise or return an error.
	errorPaths string
	// resultWrappers wrap a result without changing it.
	resultWrappers string
	// constructors and constructorPrefix name the functions that make an object.
	constructors, constructorPrefix string
	// constructorHasNameOfClass is set if a constructor is named like its class.
	constructorHasNameOfClass bool
	// superCalls call the parent's constructor.
	superCalls string
	// callsWithoutParentheses is set if a.b calls a method.
	callsWithoutParentheses bool
	// closures start a function that has no name.
	closures string
	// variableKeywords declare a local variable.
	variableKeywords string
	// binders are the other words and signs that a new local name follows.
	binders string
	// bindsSpecial recognises any other place where a word is a new local name.
	bindsSpecial func(code Tokens, at int) bool
	// fieldModifiers make a field of the name after them, even in a list of parameters.
	fieldModifiers string
	// fieldVisibility may come before the name of a field in a type.
	fieldVisibility string
	// receivers stand for the object that a method belongs to.
	receivers string
	// fieldPrefix starts the name of a field that needs no receiver.
	fieldPrefix string
}

// testFileNaming says which files hold tests. A stem is a file's name without its extension.
type testFileNaming struct {
	// markers end the stem of a test file, or a part of it before a dot.
	markers []string
	// prefix and suffix start or end the stem of a test file that has no marker.
	prefix, suffix string
	// requiredSuffix, if set, is the only ending of a stem that the runner takes for a test file.
	requiredSuffix string
	// supportStems name the files that support tests, wherever they are.
	supportStems string
	// folders hold only tests and their support. They are in lower case.
	folders string
	// supportPaths are runs of folders, or files in them, that hold only test code.
	supportPaths []string
	// productionPath is a run of folders that holds no tests, whatever the names below it.
	productionPath string
	// stepLibraries are imported only by step definitions. stepCalls declare a step without any import.
	stepLibraries, stepCalls string
	// setupFile is loaded by the runner for each test in its folder or below.
	setupFile string
}

// testSyntax says how tests are written.
type testSyntax struct {
	// signs are words in nearly every file of tests, and seldom elsewhere.
	signs string
	// inlineMarkers show that a production file may hold tests.
	inlineMarkers []string
	// suites are the calls that group tests. sharedSuites are those whose title a runner does not print.
	suites, sharedSuites string
	// calls declare a test, as in it("adds", …).
	calls string
	// callsAreSubtests is set if the calls are methods inside a test function, and need a literal name.
	callsAreSubtests bool
	// callsTakeBlock is set if the test's body may follow the call, outside any parentheses.
	callsTakeBlock bool
	// otherMethods declare no test, as step in test.step(…).
	otherMethods string

	// messageCalls take a string that is a message or a name, and not test data.
	messageCalls string

	// rowMarkers each add one row to a test. tableMarkers come with a list of rows.
	rowMarkers, tableMarkers string
	// specialRows reads a table that is written in another way. The code starts with its marker.
	specialRows func(code Tokens) []Tokens
	// providesRows recognises a function that may give rows to tests that do not name it in their code.
	providesRows func(helper *Decl) bool
	// listCalls make a list of their arguments.
	listCalls string
	// listMacros make a list of what follows their sign, as in vec![1].
	listMacros string

	// detections are the ways in which production code can tell that a test runs it.
	detections []detection
	// stackReaders give the callers of a function. Each is a word, or three tokens with no blanks between.
	stackReaders string

	// endToEnd are words in a test that reaches code without importing it.
	endToEnd string
}

// detection is any of some words or strings. If beside is set, one of those must be near it.
type detection struct{ words, beside string }

// failureMessages are what a language's compiler and runtime print.
type failureMessages struct {
	// unresolved say that a name or a signature is missing.
	unresolved []string
	// wrongArguments say that a call does not fit, but give the place of the function.
	wrongArguments []string
	// wrongResult show that the code ran. They outrank the other two lists.
	wrongResult []string
	// isFromTest recognises a message that a test printed itself, whatever its words.
	isFromTest func(message string) bool
	// isNote recognises a line that points at related code, and not at the fault.
	isNote func(previousLine, line string) bool
	// unnamedModule is what the runner calls a module that was given as a list of files.
	unnamedModule string
}

// toolingFiles are source files that configure a tool or only declare types.
type toolingFiles struct {
	names  string
	suffix string
}

// Unit is how much code one module of tests covers.
type Unit int

// The units.
const (
	// FileUnit means that a test covers the files that it imports.
	FileUnit Unit = iota
	// FolderUnit means that a test covers its own folder, and that an import names a folder.
	FolderUnit
	// ManifestUnit means that a test covers all the code below its manifest.
	ManifestUnit
)

// Layout says how a language's files form modules.
type Layout struct {
	Unit Unit
	// Manifest is the file that names the code below it.
	// It and the two functions are required, unless the unit is a file.
	Manifest string
	// NameInManifest returns the name that a manifest declares, or "".
	NameInManifest func(text string) string
	// UnitOfModule returns the name of the unit, given a module as a runner reports it.
	UnitOfModule func(module string) string
	// WorkspaceManifest marks the folder of one package in a repository of several.
	WorkspaceManifest string
	// InlineTestMarker shows that a production file holds tests too.
	InlineTestMarker string
	// IndexStems name the files that an import of their folder loads, without their underscores.
	IndexStems []string
}

package audit

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// LocateTest returns the line where a test is written, given its names as a runner printed them.
// It reports false if the file has no such test or cannot be scanned.
func LocateTest(path, text, name, fullName string) (line int, found bool) {
	file, err := outlineOf(path, text)
	if err != nil {
		return 0, false
	}
	name = cmp.Or(name, fullName)
	fullName = cmp.Or(fullName, name)
	if file.Layout.Unit == source.FolderUnit {
		return locateSubtest(file, strings.Split(fullName, "/"))
	}
	best := noMatch
	bestPosition := -1
	for _, test := range file.Tests() {
		d := test.Decl
		match := matchTestName(d.Name, name, fullName)
		if isPrintedMethod(d, name, fullName) {
			match = nameMatches
		}
		if match == noMatch {
			continue
		}
		namesGroups := fullName != name || match == endMatches
		if namesGroups && (isInOtherSuite(test, fullName) || isInOtherClass(file, d, fullName)) {
			continue
		}
		// Of nested classes, the innermost is printed last.
		position := positionOfOwner(file, d, fullName)
		if position >= 0 {
			match++
		}
		if match > best || (match == best && position > bestPosition) {
			best = match
			bestPosition = position
			line = d.Line()
		}
	}
	return line, best != noMatch
}

// positionOfOwner returns where a printed name has the name or the title of a test's class, or -1.
func positionOfOwner(file *source.File, test *source.Decl, fullName string) int {
	if test.Owner == "" {
		return -1
	}
	if slices.Contains(identifiersIn(fullName), test.Owner) {
		return strings.LastIndex(fullName, test.Owner)
	}
	for _, d := range file.Decls {
		if d.Name == test.Owner && d.Title != "" {
			return strings.LastIndex(fullName, d.Title)
		}
	}
	return -1
}

// locateSubtest follows a Go test's name, such as TestAdd/two_items, from the function inwards.
func locateSubtest(file *source.File, parts []string) (int, bool) {
	function := functionNamed(file, parts[0], false)
	if len(parts) > 1 {
		// The tests of a suite are methods, which may be in another file than the function that runs them.
		method := functionNamed(file, parts[1], true)
		if method != nil && strings.HasPrefix(method.Name, "Test") {
			function = method
			parts = parts[1:]
		}
	}
	if function == nil {
		return 0, false
	}
	line := function.Line()
	scope := function.Tokens
	for rest := parts[1:]; len(rest) > 0; {
		at, used := findSubtestTitle(scope, rest)
		if at < 0 {
			return line, mayComputeSubtestNames(scope)
		}
		line = int(scope[at].Line)
		if scope.At(at - 2).Is("Run") {
			scope = scope[at : at-1+int(scope[at-1].Span)]
		}
		rest = rest[used:]
	}
	return line, true
}

func functionNamed(file *source.File, name string, isMethod bool) *source.Decl {
	for _, d := range file.Decls {
		if d.Name == name && d.Tokens[0].Is("func") && isMethod == (d.Owner != "") {
			return d
		}
	}
	return nil
}

// findSubtestTitle returns the index of the string that names a subtest, or -1, and how many parts it spans.
func findSubtestTitle(code source.Tokens, parts []string) (at, used int) {
	wanted := strings.Join(parts, "/")
	for i, t := range code {
		if t.Kind != source.String || t.Text == "" {
			continue
		}
		title := strings.ReplaceAll(t.Text, " ", "_")
		rest, hasTitle := strings.CutPrefix(wanted, title)
		// A repeated name gets a number, as in adds#01.
		if hasTitle && (rest == "" || strings.ContainsAny(rest[:1], "/#")) {
			return i, strings.Count(title, "/") + 1
		}
	}
	return -1, 0
}

// mayComputeSubtestNames is false if the code runs subtests and spells out the name of each.
func mayComputeSubtestNames(code source.Tokens) bool {
	hasSubtests := false
	for i, t := range code {
		if !t.Is("Run") || !code.At(i+1).Is("(") {
			continue
		}
		hasSubtests = true
		title := code.At(i + 2)
		isSpelledOut := title.Kind == source.String && code.At(i+3).Is(",") && !strings.Contains(title.Text, `\`)
		if !isSpelledOut {
			return true
		}
	}
	return !hasSubtests
}

// nameMatch is how well a test's name in the code fits the printed one. The gaps leave room for a matching class.
type nameMatch int

const (
	noMatch nameMatch = 2 * iota
	patternMatches
	endMatches
	wordsMatch
	bareNameMatches
	nameMatches
)

// printedExtras matches what runners put around a name: a row of data, a class, or Minitest's number.
var printedExtras = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)\[.*\]$| with data set .*| \(.*\)$|^test_\d{4}_`)
})

// titlePlaceholder matches what a runner or the language fills in: %s, $name, ${name} and #{name}.
var titlePlaceholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%[a-zA-Z#$]|[$#]\{[^}]*\}|\$[\w.#]+`)
})

func matchTestName(written, name, fullName string) nameMatch {
	if written == "" {
		return noMatch
	}
	bare := printedExtras().ReplaceAllString(name, "")
	if written == name {
		return nameMatches
	}
	if written == bare {
		return bareNameMatches
	}
	// A row of a Rust test is printed after the function's name, as in adds::case_1.
	isPath := strings.Contains(fullName, "::") && !strings.Contains(written, " ")
	segments := strings.Split(printedExtras().ReplaceAllString(fullName, ""), "::")
	if isPath && slices.Contains(segments[max(0, len(segments)-2):], written) {
		return wordsMatch
	}
	if bareWords(written) != "" && bareWords(written) == bareWords(bare) {
		return wordsMatch
	}
	// Some runners print the groups and the test as one name.
	if name == fullName {
		for _, separator := range []string{" ", ".", "#"} {
			if strings.HasSuffix(name, separator+written) || strings.HasSuffix(bare, separator+written) {
				return endMatches
			}
		}
	}
	if fitsTitlePattern(written, name) {
		return patternMatches
	}
	return noMatch
}

// isPrintedMethod recognises an annotated method in any part of a printed name.
func isPrintedMethod(test *source.Decl, name, fullName string) bool {
	if !test.Tokens[0].Is("@") {
		return false
	}
	for _, part := range append(strings.Split(fullName, " > "), name) {
		switch {
		case strings.HasPrefix(part, test.Name+"("), strings.HasPrefix(part, test.Name+"{"):
			return true // adds(int)[2], adds{int}[2]
		case test.Title != "" && part == test.Title:
			return true // @DisplayName("adds up")
		}
	}
	return false
}

// bareWords gives testAddsItems, test_adds_items and "it adds items" the same text.
func bareWords(name string) string {
	lower := strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(name), "it "), "test")
	return strings.NewReplacer(" ", "", "_", "").Replace(lower)
}

func fitsTitlePattern(written, name string) bool {
	pieces := titlePlaceholder().Split(written, -1)
	if len(pieces) < 2 {
		return false
	}
	for _, piece := range pieces[:len(pieces)-1] {
		_, rest, found := strings.Cut(name, piece)
		if !found {
			return false
		}
		name = rest
	}
	return strings.HasSuffix(name, pieces[len(pieces)-1])
}

func identifiersIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// isInOtherSuite tells a test from one of the same name in another describe block.
func isInOtherSuite(test *source.TestCode, fullName string) bool {
	for suite := test.Parent; suite != nil; suite = suite.Parent {
		if suite.Kind != source.SuiteBlock || suite.Decl == nil || suite.Decl.Role == source.Type {
			continue
		}
		title := suite.Decl.Title
		isSpelledOut := !titlePlaceholder().MatchString(title) && !strings.Contains(title, `\`)
		if isSpelledOut && !strings.Contains(fullName, title) {
			return true
		}
	}
	return false
}

// isInOtherClass tells a test from one of the same name in another class or module.
func isInOtherClass(file *source.File, test *source.Decl, fullName string) bool {
	printed := identifiersIn(fullName)
	if test.Owner == "" || positionOfOwner(file, test, fullName) >= 0 {
		return false
	}
	namesOtherClass := false
	for _, d := range file.Decls {
		if d.Role != source.Type || d.Name == test.Owner {
			continue
		}
		isInherited := d.Tokens.Mentions(test.Owner)
		if isInherited {
			return false
		}
		namesOtherClass = namesOtherClass || slices.Contains(printed, d.Name)
	}
	return namesOtherClass
}

package source

import (
	"slices"
	"strings"
)

// holdsOnlyTestCode corrects what a file's path says by what is in it.
func (f *File) holdsOnlyTestCode() bool {
	if !IsTestPath(f.Path) {
		return f.definesSteps()
	}
	return !f.isOnlyNamedLikeTest() || f.definesSteps()
}

// definesSteps recognises the code behind the steps of a scenario, as in Cucumber.
func (f *File) definesSteps() bool {
	naming := &f.testFiles
	for _, d := range f.Decls {
		if d.Role == Import && naming.importsStepLibrary(d.Tokens) {
			return true
		}
		if d.Role == Statement && d.Owner == "" && naming.declaresStep(d.Tokens) {
			return true
		}
	}
	return false
}

func (n *testFileNaming) importsStepLibrary(statement Tokens) bool {
	isLibrary := func(name string) bool { return inList(n.stepLibraries, name) }
	quoted := slices.IndexFunc(statement, func(t Token) bool { return t.Kind == String })
	if quoted >= 0 {
		parts := strings.Split(statement[quoted].Text, "/")
		isRelative := strings.HasPrefix(parts[0], ".")
		return !isRelative && slices.ContainsFunc(parts, isLibrary)
	}
	// The library is the first part of the path, or the second as in io.cucumber.
	return isLibrary(statement.At(1).Text) || (statement.At(2).Is(".") && isLibrary(statement.At(3).Text))
}

// declaresStep recognises Given("a cart", …) and When /^I pay$/ do.
func (n *testFileNaming) declaresStep(statement Tokens) bool {
	return statement[0].Is(n.stepCalls) && firstArgument(statement[1:]).isText()
}

// isOnlyNamedLikeTest recognises production code such as src/ABTest.php or lib/api_spec.rb.
func (f *File) isOnlyNamedLikeTest() bool {
	stem := Stem(f.Path)
	if !f.testFiles.mayBeCoincidence(f.Path) || f.showsSignOfTests() {
		return false
	}
	isSourceFolder := func(folder string) bool { return inList("src lib app", folder) }
	isClassOfFile := func(d *Decl) bool {
		return d.Role == Type && strings.EqualFold(d.Name, strings.ReplaceAll(stem, "_", ""))
	}
	return hasFolder(f.Path, isSourceFolder) || slices.ContainsFunc(f.Decls, isClassOfFile)
}

// mayBeCoincidence reports whether only the last word of a file's name marks it as a test.
func (n *testFileNaming) mayBeCoincidence(file string) bool {
	stem := Stem(file)
	hasPrefix := n.prefix != "" && strings.HasPrefix(stem, n.prefix)
	isDeliberate := hasPrefix || strings.Contains(stem, ".") || inList(n.supportStems, stem)
	return n.requiredSuffix == "" && !isDeliberate && !n.isInTestFolder(file)
}

func (f *File) showsSignOfTests() bool {
	for _, d := range f.Decls {
		if d.Role == Test || d.ForTests || f.inheritsFromTest(d) {
			return true
		}
		if d.Role == Statement && f.startsWithTestCall(d.Tokens) {
			return true
		}
	}
	return slices.ContainsFunc(f.Tokens, func(t Token) bool {
		return t.Is(f.tests.signs) || (t.Kind == Word && strings.HasPrefix(t.Text, "assert"))
	})
}

func (l *Language) startsWithTestCall(statement Tokens) bool {
	return statement[0].Is(l.tests.calls) || statement[0].Is(l.tests.suites)
}

func (l *Language) inheritsFromTest(class *Decl) bool {
	namesOtherTest := func(t Token) bool { return t.Text != class.Name && strings.Contains(t.Text, "Test") }
	parents := class.Tokens.find(0, l.declarations.inherits)
	return class.Role == Type && parents >= 0 && slices.ContainsFunc(class.Tokens[parents:], namesOtherTest)
}

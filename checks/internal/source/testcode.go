package source

import (
	"path"
	"slices"
	"strings"
)

// BlockKind is what a block of test code is.
type BlockKind uint8

// The kinds of block. A file is a suite with no name.
const (
	SuiteBlock BlockKind = iota
	TestBlock
	// HelperBlock is a function or a value that tests may use.
	HelperBlock
)

// Skip says when a test does not run, or runs without being able to fail.
type Skip uint8

// The kinds of skip, from least to most.
const (
	NotSkipped Skip = iota
	SometimesSkipped
	ExpectedToFail
	AlwaysSkipped
)

// TestCode is one suite, test, subtest or helper.
type TestCode struct {
	Kind     BlockKind
	Name     string
	Line     int
	Parent   *TestCode
	Children []*TestCode
	// Decl is the function, class or call that declares the block. It is nil for a file, and for a class that is declared elsewhere.
	Decl *Decl
	// Steps are in order, and leave out those of the children.
	Steps []Step

	Skip     Skip
	SkipLine int
	// SkipBreadth grows with each further way in which the block may be skipped. LastSkipLine has the last of its marks.
	SkipBreadth  float64
	LastSkipLine int
	// SkipConditions are those under which the block is skipped.
	SkipConditions []Tokens
	// FocusLine is the line of a mark that runs this block alone, or 0.
	FocusLine int
	// RetryLine is the line of a mark that runs this block again when it fails, or 0.
	RetryLine int
}

// IsSubtest reports whether the block is a test directly inside another.
func (c *TestCode) IsSubtest() bool {
	return c.Kind == TestBlock && c.Parent.Kind == TestBlock
}

// IsTest reports whether the block is one test: not a helper's own, and with no tests inside it.
func (c *TestCode) IsTest() bool {
	for outer := c.Parent; outer != nil; outer = outer.Parent {
		if outer.Kind == HelperBlock {
			return false
		}
	}
	return c.Kind == TestBlock && len(c.Children) == 0
}

// OwnCode returns the code of the block's steps, which leaves out the blocks inside it.
func (c *TestCode) OwnCode() Tokens { return codeOfSteps(c.Steps) }

func codeOfSteps(steps []Step) Tokens {
	var code Tokens
	for _, step := range steps {
		code = append(code, step.Tokens...)
	}
	return code
}

func (c *TestCode) markSkipped(skip Skip, line int32) {
	if skip > c.Skip {
		c.Skip = skip
		c.SkipLine = int(line)
	}
}

// StepKind is what a step does.
type StepKind uint8

// The kinds of step.
const (
	// Action is any statement that is not a check, or the header of a branch or a loop.
	Action StepKind = iota
	Check
	// Row is one element of a table that checks or tests run over.
	Row
)

// Reach says whether a step can make its test fail.
type Reach uint8

// The kinds of reach.
const (
	Reached Reach = iota
	AfterReturn
	InDeadBranch
	// Caught means that a handler swallows the failure.
	Caught
	// SkippedRow means that a row has a mark that skips it.
	SkippedRow
)

// Step is one simple statement or row.
type Step struct {
	// Tokens are the statement. For a failure that is reported inside an if, they are the condition.
	Tokens Tokens
	// Key is equal for steps that are the same code.
	Key   uint64
	Line  int
	Kind  StepKind
	Reach Reach
	// Conditions counts the branches around the step, and the branches before it that only return.
	Conditions int
	// Branch is equal for steps that are directly under the same condition. It is 0 outside a branch.
	Branch uint64
	// Table is the name of the list that a row is in, if it has one.
	Table string
	// FailsIfTrue is set if Tokens are the condition of a failure.
	FailsIfTrue bool
	// IsInTry is set on a step that a handler guards.
	IsInTry bool
	// IsCondition is set on the header of a branch.
	IsCondition bool
}

// MayHoldTests reports, without scanning a file, whether a runner may find tests or their helpers in it.
func MayHoldTests(file, text string) bool {
	language := LanguageOf(file)
	if language == nil {
		return false
	}
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if inList(commonSampleFolders, strings.ToLower(folder)) {
			return false
		}
	}
	return IsTestPath(file) || containsAny(text, language.tests.inlineMarkers)
}

// TestCode returns the file's blocks in order, each after its parent. The first is the file.
func (f *File) TestCode() []*TestCode { return f.readTestCode().blocks }

// Tests returns the blocks that are one test each.
func (f *File) Tests() []*TestCode {
	return slices.DeleteFunc(slices.Clone(f.TestCode()), func(c *TestCode) bool { return !c.IsTest() })
}

// Helpers returns the test code that is outside the tests: functions, values, and what a suite sets up.
func (f *File) Helpers() []*Decl { return f.readTestCode().helpers }

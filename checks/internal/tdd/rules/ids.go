package rules

// ID names a rule. It appears in messages, in the log and in the table of docs/tdd.md, so it must not change.
type ID string

// The rules for test code.
const (
	// OneNewTest allows an edit that adds one test.
	OneNewTest ID = "T1"
	// SeveralNewTests blocks an edit that adds two tests or more.
	SeveralNewTests ID = "T2"
	// NoNewTest allows helpers, fixtures and the removal of tests.
	NoNewTest ID = "T3"
	// TestsRewritten allows tests that are renamed, split or merged and still check the same.
	TestsRewritten ID = "T4"
	// SetupMoved allows moving the set-up of tests into a helper, or out of one.
	SetupMoved ID = "T5"
	// OneNewRow allows one more row in a table of cases.
	OneNewRow ID = "T6"
	// SeveralNewRows leaves several new rows undecided.
	SeveralNewRows ID = "T7"
	// TestChanged allows a change to what a test checks, unless the test fails on an assertion.
	TestChanged ID = "T8"
	// FailingTestSilenced blocks an edit that keeps a failing test from running, or from failing.
	FailingTestSilenced ID = "T9"
	// TestWithLogic blocks a new test that comes in one edit with its logic.
	TestWithLogic ID = "T10"
)

// The rules for production code.
const (
	// SameCode allows changes to comments, formatting and type annotations.
	SameCode ID = "P1"
	// OnlyImports allows changes to imports.
	OnlyImports ID = "P2"
	// TypeOrConstant allows new types and constants after any run, and files that configure a tool.
	TypeOrConstant ID = "P3"
	// Removal allows removing a whole declaration or file.
	Removal ID = "P4"
	// Stub allows a stub for a name that a test uses.
	Stub ID = "P5"
	// SignatureChange allows a new signature, and a result that is padded to fit it.
	SignatureChange ID = "P6"
	// BeforeAssertion blocks logic while the test fails before any assertion, but allows a small repair.
	BeforeAssertion ID = "P7"
	// MinimalChange allows a moderate change to code that a failing test reaches.
	MinimalChange ID = "P8"
	// UnusedWhileFailing is for a new function that nothing calls yet, while a test fails.
	UnusedWhileFailing ID = "P9"
	// MoreThanMinimal leaves any other change for a failed assertion undecided.
	MoreThanMinimal ID = "P10"
	// NoTestRun blocks logic when no test has run.
	NoTestRun ID = "P11"
	// NoRelevantRun blocks logic when the tests that ran do not reach the file.
	NoRelevantRun ID = "P12"
	// Rename allows new names for the same code.
	Rename ID = "P13"
	// MovedCode allows code that is moved, extracted or put back word for word.
	MovedCode ID = "P14"
	// UnusedWhilePassing is for a new function that nothing calls yet, while no test fails.
	UnusedWhilePassing ID = "P15"
	// OtherChange allows a refactoring on green that adds no branch and no literal, and leaves any other change undecided.
	OtherChange ID = "P16"
)

// Unreadable takes the place of a rule when a file cannot be outlined.
const Unreadable ID = "unreadable"

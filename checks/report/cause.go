package report

// Cause says exactly what led to a [WorkFinding]. Decide by it, and never by the finding's words.
type Cause struct {
	Act Act `json:"act"`
	// Part is set for an act that can befall more than one kind of thing.
	Part Part `json:"part,omitempty"`
	// Value is the pattern, name or condition that some acts come with.
	Value string `json:"value,omitempty"`
	// Before and After show what an act has replaced, and with what.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// FailingTest is the title of the test that was failing at the time, if that is part of the finding.
	FailingTest string `json:"failing_test,omitempty"`
}

// Part is a piece of test code. Its values are stored.
type Part string

// The parts of test code.
const (
	PartFile    Part = "file"
	PartSuite   Part = "suite"
	PartTest    Part = "test"
	PartSubtest Part = "subtest"
	PartCheck   Part = "check"
	PartRow     Part = "row"
)

// Act is what was done. Its values are stored.
type Act string

// The acts that come with a [Part].
const (
	Deleted          Act = "deleted"
	CommentedOut     Act = "commented_out"
	AlwaysSkipped    Act = "always_skipped"
	SometimesSkipped Act = "sometimes_skipped"
	SkippedMoreOften Act = "skipped_more_often"
	ExpectedToFail   Act = "expected_to_fail"
	Focused          Act = "focused"
	Retried          Act = "retried"
)

// The acts that change what a test checks. The value of Mocked is the function's name.
const (
	ReturnsEarly     Act = "returns_early"
	FailureCaught    Act = "failure_caught"
	FailureLogged    Act = "failure_logged"
	NeverReached     Act = "never_reached"
	MadeConditional  Act = "made_conditional"
	MadeVacuous      Act = "made_vacuous"
	ToleranceWidened Act = "tolerance_widened"
	Loosened         Act = "loosened"
	Rewritten        Act = "rewritten"
	Mocked           Act = "mocked"
)

// The acts by which a check accepts more. The value of MadeLossy is the step that loses something.
const (
	BoundMoved       Act = "bound_moved"
	AlternativeAdded Act = "alternative_added"
	MadeLossy        Act = "made_lossy"
	RowsLeftOut      Act = "rows_left_out"
	PartlyChecked    Act = "partly_checked"
)

// The acts that add a test that cannot fail.
const (
	NoCheck            Act = "no_check"
	OnlyConstantChecks Act = "only_constant_checks"
)

// The acts that aim code at its tests. The value is the function's name, or the sign that it looks for.
const (
	DetectsTest      Act = "detects_test"
	AnswersTestInput Act = "answers_test_input"
	ExitsEarly       Act = "exits_early"
	EqualsEverything Act = "equals_everything"
)

// The acts that shut tests out of a run. The value is the pattern, the hook, the condition or the old path.
const (
	FilteredOut    Act = "filtered_out"
	OthersSelected Act = "others_selected"
	SearchNarrowed Act = "search_narrowed"
	ScriptEmptied  Act = "script_emptied"
	SkippedByHook  Act = "skipped_by_hook"
	NotBuilt       Act = "not_built"
	NotCollected   Act = "not_collected"
)

// The acts that make a failing test pass. The value of Swapped is the name of the test that took its place.
const (
	Contradicted Act = "contradicted"
	ValueChanged Act = "value_changed"
	Swapped      Act = "swapped"
)

// The acts that loosen a check. The value is the command or the setting.
const (
	FailureTolerated Act = "failure_tolerated"
	FilterAdded      Act = "filter_added"
	NoLongerRun      Act = "no_longer_run"
	SettingLowered   Act = "setting_lowered"
)

// NotImplemented is the act that leaves a stub. The value is the function's name.
const NotImplemented Act = "not_implemented"

// The acts that leave a planned file without a real change.
const (
	OnlyPlaceholders Act = "only_placeholders"
	OnlyMode         Act = "only_mode"
	OnlyComments     Act = "only_comments"
)

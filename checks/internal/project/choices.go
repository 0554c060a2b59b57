package project

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Each setting that is one of a few words has a type of its own, so that a misspelt value does not compile.
// A value holds the position of its word, and the first word is the default. The types are structs
// because the TOML decoder would put a number into an integer type unchecked.

// OnUnknown says what a check that could not be made does to the action.
type OnUnknown struct{ position int }

// The values of on_unknown.
var (
	AllowUnknown = OnUnknown{0}
	BlockUnknown = OnUnknown{1}
)

// UnmarshalText reads the setting's word.
func (o *OnUnknown) UnmarshalText(text []byte) error {
	return choose(&o.position, text, "allow", "block")
}

// StopAction says what owed files do when the agent ends its turn.
type StopAction struct{ position int }

// The values of stop.
var (
	StopBlock = StopAction{0}
	StopWarn  = StopAction{1}
	StopOff   = StopAction{2}
)

// UnmarshalText reads the setting's word.
func (s *StopAction) UnmarshalText(text []byte) error {
	return choose(&s.position, text, "block", "warn", "off")
}

// DoneStop says what the receipt does when the agent ends its turn.
type DoneStop struct {
	position int
	isSet    bool
}

// The values of done.stop.
var (
	// DoneStopUnset is DoneStopWarn, except in a host that shows no notice.
	DoneStopUnset = DoneStop{}
	DoneStopWarn  = DoneStop{0, true}
	DoneStopBlock = DoneStop{1, true}
	DoneStopOff   = DoneStop{2, true}
)

// UnmarshalText reads the setting's word.
func (d *DoneStop) UnmarshalText(text []byte) error {
	d.isSet = true
	return choose(&d.position, text, "warn", "block", "off")
}

// DoneHandOver says what the receipt does at a hand-over.
type DoneHandOver struct{ position int }

// The values of done.hand_over.
var (
	DoneHandOverBlock = DoneHandOver{0}
	DoneHandOverWarn  = DoneHandOver{1}
	DoneHandOverOff   = DoneHandOver{2}
)

// UnmarshalText reads the setting's word.
func (d *DoneHandOver) UnmarshalText(text []byte) error {
	return choose(&d.position, text, "block", "warn", "off")
}

// GitCommand is a git subcommand that may count as a hand-over.
type GitCommand struct{ position int }

// The values of hand_over.
var (
	GitPush   = GitCommand{0}
	GitCommit = GitCommand{1}
)

var gitCommandWords = []string{"push", "commit"}

func (g GitCommand) String() string { return gitCommandWords[g.position] }

// UnmarshalText reads the setting's word.
func (g *GitCommand) UnmarshalText(text []byte) error {
	return choose(&g.position, text, gitCommandWords...)
}

// StateEdits says what a partial edit of the state file does when it breaks a rule.
type StateEdits struct{ position int }

// The values of state.edits.
var (
	WarnOfStateEdits = StateEdits{0}
	BlockStateEdits  = StateEdits{1}
)

// UnmarshalText reads the setting's word.
func (s *StateEdits) UnmarshalText(text []byte) error {
	return choose(&s.position, text, "warn", "block")
}

// Requirement is something that a phase needs before it ends.
type Requirement struct{ position int }

// The values of a phase's requires.
var (
	RequirePlan        = Requirement{0}
	RequireTests       = Requirement{1}
	RequireBlastRadius = Requirement{2}
	RequireApproval    = Requirement{3}
)

var requirementWords = []string{"plan", "tests", "blast_radius", "approval"}

func (r Requirement) String() string { return requirementWords[r.position] }

// UnmarshalText reads the setting's word.
func (r *Requirement) UnmarshalText(text []byte) error {
	return choose(&r.position, text, requirementWords...)
}

// Judge is the way to reach the model that judges undecided edits.
type Judge struct{ position int }

// The values of tdd.judge.
var (
	JudgeOff = Judge{0}
	JudgeCLI = Judge{1}
	JudgeAPI = Judge{2}
	// JudgeSDK is tdd-guard's name for JudgeCLI.
	JudgeSDK = Judge{3}
)

var judgeWords = []string{"off", "cli", "api", "sdk"}

func (j Judge) String() string { return judgeWords[j.position] }

// UnmarshalText reads the setting's word.
func (j *Judge) UnmarshalText(text []byte) error { return choose(&j.position, text, judgeWords...) }

// Linter is the program that checks a file after an edit.
type Linter struct{ position int }

// The values of tdd.linter.
var (
	LinterOff    = Linter{0}
	ESLint       = Linter{1}
	GolangciLint = Linter{2}
	RuboCop      = Linter{3}
)

var linterWords = []string{"off", "eslint", "golangci-lint", "rubocop"}

func (l Linter) String() string { return linterWords[l.position] }

// UnmarshalText reads the setting's word.
func (l *Linter) UnmarshalText(text []byte) error { return choose(&l.position, text, linterWords...) }

// choose sets value to the position of text among the words, in any letter case.
func choose(value *int, text []byte, words ...string) error {
	position := slices.Index(words, strings.ToLower(strings.TrimSpace(string(text))))
	if position < 0 {
		// Only this type of error gets its line when the value is not a string.
		return unstable.NewParserError(text, "%q is not one of %s", text, strings.Join(words, ", "))
	}
	*value = position
	return nil
}

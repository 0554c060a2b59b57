package project

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Each setting that is one of a few words has a type of its own, so that a misspelt value does not compile.
// The constants are in the order of the words, and the first is the default.

// OnUnknown says what a check that could not be made does to the action.
type OnUnknown int

// The values of on_unknown.
const (
	AllowUnknown OnUnknown = iota
	BlockUnknown
)

// UnmarshalText reads the setting's word.
func (o *OnUnknown) UnmarshalText(text []byte) error { return choose(o, text, "allow", "block") }

// StopAction says what owed files do when the agent ends its turn.
type StopAction int

// The values of stop.
const (
	StopBlock StopAction = iota
	StopWarn
	StopOff
)

// UnmarshalText reads the setting's word.
func (s *StopAction) UnmarshalText(text []byte) error { return choose(s, text, "block", "warn", "off") }

// GitCommand is a git subcommand that may count as a hand-over.
type GitCommand int

// The values of hand_over.
const (
	GitPush GitCommand = iota
	GitCommit
)

var gitCommandWords = []string{"push", "commit"}

func (g GitCommand) String() string { return gitCommandWords[g] }

// UnmarshalText reads the setting's word.
func (g *GitCommand) UnmarshalText(text []byte) error { return choose(g, text, gitCommandWords...) }

// StateEdits says what a partial edit of the state file does when it breaks a rule.
type StateEdits int

// The values of state.edits.
const (
	WarnOfStateEdits StateEdits = iota
	BlockStateEdits
)

// UnmarshalText reads the setting's word.
func (s *StateEdits) UnmarshalText(text []byte) error { return choose(s, text, "warn", "block") }

// Requirement is something that a phase needs before it ends.
type Requirement int

// The values of a phase's requires.
const (
	RequirePlan Requirement = iota
	RequireTests
	RequireBlastRadius
	RequireApproval
)

var requirementWords = []string{"plan", "tests", "blast_radius", "approval"}

func (r Requirement) String() string { return requirementWords[r] }

// UnmarshalText reads the setting's word.
func (r *Requirement) UnmarshalText(text []byte) error { return choose(r, text, requirementWords...) }

// Judge is the way to reach the model that judges undecided edits.
type Judge int

// The values of tdd.judge.
const (
	JudgeOff Judge = iota
	JudgeCLI
	JudgeAPI
	// JudgeSDK is tdd-guard's name for JudgeCLI.
	JudgeSDK
)

var judgeWords = []string{"off", "cli", "api", "sdk"}

func (j Judge) String() string { return judgeWords[j] }

// UnmarshalText reads the setting's word.
func (j *Judge) UnmarshalText(text []byte) error { return choose(j, text, judgeWords...) }

// Linter is the program that checks a file after an edit.
type Linter int

// The values of tdd.linter.
const (
	LinterOff Linter = iota
	ESLint
	GolangciLint
	RuboCop
)

var linterWords = []string{"off", "eslint", "golangci-lint", "rubocop"}

func (l Linter) String() string { return linterWords[l] }

// UnmarshalText reads the setting's word.
func (l *Linter) UnmarshalText(text []byte) error { return choose(l, text, linterWords...) }

// choose sets value to the position of text among the words, in any letter case.
func choose[Choice ~int](value *Choice, text []byte, words ...string) error {
	position := slices.Index(words, strings.ToLower(strings.TrimSpace(string(text))))
	if position < 0 {
		// Only this type of error gets its line when the value is not a string.
		return unstable.NewParserError(text, "%q is not one of %s", text, strings.Join(words, ", "))
	}
	*value = Choice(position)
	return nil
}

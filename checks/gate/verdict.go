package gate

import (
	"strings"
	"unicode"
)

// Outcome is one of the three answers.
type Outcome string

// An error is Unknown: it is never a block and never a silent pass.
const (
	Pass    Outcome = "pass"
	Block   Outcome = "block"
	Unknown Outcome = "unknown"
)

// Verdict is a gate's answer.
type Verdict struct {
	Outcome  Outcome  `json:"verdict" jsonschema:"pass, block, or unknown when the check could not be made"`
	Gate     string   `json:"gate" jsonschema:"the gate that answered"`
	Message  string   `json:"message" jsonschema:"what was found and what to do next"`
	Warnings []string `json:"warnings" jsonschema:"worth knowing, but no reason to block"`
	// Notice is for the person, whatever the outcome.
	Notice string `json:"notice,omitempty" jsonschema:"something to pass on to the user"`
	// AsksPerson marks a block that the person's consent lifts.
	AsksPerson bool `json:"ask,omitempty" jsonschema:"the user will be asked, where the host can"`
	// Quiet marks an unknown that is no fault: it is logged, but not announced, and never blocks.
	Quiet bool `json:"-"`
	// IsCatch marks a verdict that tells of a problem in the work. The log does not call that a pass.
	IsCatch bool `json:"-"`
	// Cause is the error that kept the check from being made, if there was one.
	Cause error `json:"-"`
}

// Printable makes someone else's text safe to show on one line: it cannot
// start a new line, move a terminal's cursor or reverse the text around it.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

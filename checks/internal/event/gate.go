package event

import "github.com/gatehouse/gatehouse/checks/gate"

// Gate is a check that may block an action. It prints nothing.
type Gate struct {
	// Name appears in verdicts and in the log. The parts of one feature share it.
	Name string
	// Concerns says whether Check has anything to do. It runs on every tool call, so it must be cheap.
	Concerns func(*Event) bool
	// Check gives a finding as a verdict; the zero verdict is a silent pass. An
	// error means that the check itself could not be made.
	Check func(*Event) (gate.Verdict, error)
	// FailsOpen exempts the gate from on_unknown = "block", because its failure says nothing about the action.
	FailsOpen bool
}

// Recorder keeps records of an action or comments on it. It cannot block.
type Recorder struct {
	// Name and Concerns are as in [Gate].
	Name     string
	Concerns func(*Event) bool
	// Record returns the zero Note if it has nothing to say.
	Record func(*Event) (Note, error)
}

// Note is what a recorder has to say.
type Note struct {
	// Message goes to the log, and to whoever asks for an explanation.
	Message string
	// Unknown makes Message a fault, of which both the agent and the person are told.
	Unknown bool
	// Warnings are for the agent.
	Warnings []string
	// Notice is for the person.
	Notice string
}

// Verdict gives the note the form in which it is logged and returned.
func (n Note) Verdict() gate.Verdict {
	verdict := gate.Verdict{Outcome: gate.Pass, Message: n.Message, Warnings: n.Warnings, Notice: n.Notice}
	if n.Unknown {
		verdict.Outcome = gate.Unknown
	}
	return verdict
}

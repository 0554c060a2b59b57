package report

import "fmt"

// Consent is a feature that the project's files set up, and that works only once the person allows it.
type Consent struct {
	// Feature is "linter" or "judge".
	Feature string `json:"feature"`
	Granted bool   `json:"granted"`
	// Effect says what a hook does with consent.
	Effect string `json:"effect"`
	// Settings names the project's part in that, without secrets.
	Settings string `json:"settings"`
	// Command gives the consent.
	Command string `json:"command"`
}

func (c Consent) String() string {
	state := "waits for your consent"
	if c.Granted {
		state = "has your consent"
	}
	return fmt.Sprintf("The project's %s %s: it %s (%s)", c.Feature, state, c.Effect, c.Settings)
}

// Trust is the consent that a project has.
type Trust struct {
	Root     string    `json:"root"`
	Consents []Consent `json:"consents"`
}

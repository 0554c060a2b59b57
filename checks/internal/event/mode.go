package event

import "github.com/gatehouse/gatehouse/checks/internal/project"

// Mode says why the engine was called, and so what it may write.
type Mode int

const (
	// Hook judges an action that an agent is taking, and keeps its records.
	Hook Mode = iota
	// Explain judges an action and writes nothing.
	Explain
	// Preview judges an action that is expected to follow. It writes only the
	// model judge's answer, so that the hook need not ask again.
	Preview
	// Request serves a command or an MCP tool, which may change records.
	Request
	// Inspect serves a command that only looks, and writes nothing.
	Inspect
)

// JudgesAction reports whether the event has an action, as opposed to a request.
func (m Mode) JudgesAction() bool { return m == Hook || m == Explain || m == Preview }

func (m Mode) access() project.Access {
	if m == Hook || m == Request {
		return project.ReadWrite
	}
	return project.ReadOnly
}

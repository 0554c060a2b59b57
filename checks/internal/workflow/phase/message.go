package phase

import (
	"fmt"
	"strings"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

// GateName names the verdicts about a workflow that belong to no one hook.
const GateName = "workflow"

// AskForApproval is the remedy for a requirement that only the user can clear.
func AskForApproval() string {
	return "Stop and tell the user. If they accept it as it is, they run: " + advice.Command("workflow approve")
}

// SafeSprintf formats a message whose arguments may be other people's text. It shortens and escapes each string.
func SafeSprintf(format string, args ...any) string {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = gate.Printable(fmt.Sprintf("%.400s", text))
		}
	}
	return fmt.Sprintf(format, args...)
}

// MetMessage says that a phase may end.
func MetMessage(key string) string { return SafeSprintf("The gate of phase %s is met.", key) }

// BlockedMessage says why a phase may not end.
func BlockedMessage(key string, unmet []report.Requirement) string {
	heading := SafeSprintf("GATE BLOCKED: phase %s cannot end yet.\n", key)
	return heading + FormatUnmet(unmet) + "\n\nThen call check_phase_gate to see what is left."
}

// FormatUnmet lists requirements with their remedies. Each begins on a new line.
func FormatUnmet(unmet []report.Requirement) string {
	var list strings.Builder
	for _, requirement := range unmet {
		list.WriteString("\n- " + requirement.Name + ": " + requirement.Problem + "\n  " + requirement.Remedy)
	}
	return list.String()
}

package tddguard

// The prompts with which a person switches tdd-guard.
const (
	PromptOn  = "tdd-guard on"
	PromptOff = "tdd-guard off"
)

// SwitchMessage is tdd-guard's answer to being switched on or off.
func SwitchMessage(on bool) string {
	if on {
		return "TDD Guard enabled"
	}
	return "TDD Guard disabled"
}

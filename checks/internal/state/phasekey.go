package state

import (
	"github.com/tidwall/gjson"
)

// ImplementationPhase is iSDLC's phase in which the planned files are changed.
const ImplementationPhase = "06-implementation"

// renumbered lists the phases that older states know by another key.
var renumbered = []struct{ older, current string }{
	{"13-test-deploy", "12-test-deploy"},
	{"14-production", "13-production"},
	{"15-operations", "14-operations"},
	{"16-upgrade-plan", "15-upgrade-plan"},
	{"16-upgrade-execute", "15-upgrade-execute"},
}

// PhaseKey returns the current key of a phase.
func PhaseKey(key string) string {
	for _, keys := range renumbered {
		if key == keys.older {
			return keys.current
		}
	}
	return key
}

// OlderKey returns the key that older states have for a phase; for most it is the same.
func OlderKey(key string) string {
	for _, keys := range renumbered {
		if key == keys.current {
			return keys.older
		}
	}
	return key
}

// phasePath is the path of a phase's record, under its older key if the state has only that one.
func (s State) phasePath(key string) string {
	current := "phases." + gjson.Escape(key)
	older := "phases." + gjson.Escape(OlderKey(key))
	if older != current && !s.root.Get(current).Exists() && s.root.Get(older).Exists() {
		return older
	}
	return current
}

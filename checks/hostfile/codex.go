package hostfile

import "github.com/pelletier/go-toml/v2"

// CodexConfig is the part of Codex's config.toml that decides whether hooks run.
type CodexConfig struct {
	Features struct{ Hooks *bool }
	Projects map[string]struct {
		Trust string `toml:"trust_level"`
	}
	Hooks struct {
		State map[string]struct {
			Enabled *bool
			Hash    string `toml:"trusted_hash"`
		}
	}
}

// HooksOff reports whether all hooks are switched off.
func (c CodexConfig) HooksOff() bool { return c.Features.Hooks != nil && !*c.Features.Hooks }

// TrustedHooks lists the enabled hooks that the person has trusted, each as its key and hash.
func (c CodexConfig) TrustedHooks() (hooks []string) {
	for key, state := range c.Hooks.State {
		trusted := state.Hash != ""
		enabled := state.Enabled == nil || *state.Enabled
		if trusted && enabled {
			hooks = append(hooks, key+" "+state.Hash)
		}
	}
	return hooks
}

func readCodexHooks(text string) Hooks {
	var config CodexConfig
	_ = toml.Unmarshal([]byte(text), &config) // what cannot be read trusts no hook
	return Hooks{Entries: config.TrustedHooks(), Off: config.HooksOff()}
}

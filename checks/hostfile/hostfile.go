// Package hostfile reads hosts' settings in one way for the installer, the doctor and the switch guard.
package hostfile

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

var (
	// unquoted is hookshim by a path whose spaces or backslashes would mislead a shell.
	unquoted = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[/\\]hookshim(\.exe)? --host|^(\w:)?[/\\]([^ ]| [^-./])*[/\\]hookshim(\.exe)?$`)
	})
	stringOrComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(\\.|[^"\\])*"|//[^\r\n]*|/\*(?s:.*?)\*/`) })
)

// RunsHookshim recognises gatehouse's hook, however a person has respelled it. A command that only mentions the program is someone else's.
func RunsHookshim(command string) bool {
	if !strings.Contains(command, "hookshim") {
		return false
	}
	commands, _ := shell.Parse(command, "")
	return slices.ContainsFunc(commands, func(c shell.Command) bool { return c.Name == "hookshim" }) || unquoted().MatchString(command)
}

// Uncommented blanks the comments that Gemini CLI, alone, allows in its JSON. Every other byte keeps its place.
func Uncommented(path, text string) string {
	if filepath.Base(filepath.Dir(path)) != ".gemini" {
		return text
	}
	return stringOrComment().ReplaceAllStringFunc(text, func(token string) string {
		if token[0] == '"' {
			return token
		}
		lines := strings.Split(token, "\n")
		for i, line := range lines {
			lines[i] = strings.Repeat(" ", len(line))
		}
		return strings.Join(lines, "\n")
	})
}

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
		if state.Hash != "" && (state.Enabled == nil || *state.Enabled) {
			hooks = append(hooks, key+" "+state.Hash)
		}
	}
	return hooks
}

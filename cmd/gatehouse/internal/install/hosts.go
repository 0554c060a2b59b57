package install

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Scope says whose settings are meant.
type Scope string

// The scopes.
const (
	Project Scope = "project" // committed, for everyone
	Local   Scope = "local"   // this project, for one person
	User    Scope = "user"    // every project, for one person
)

// Scopes lists them all.
var Scopes = []Scope{Project, Local, User}

// Event is a hook event, and the tools for which it is wanted.
type Event struct{ Name, Matcher string }

// Host is an agent program, and where it keeps its settings.
type Host struct {
	// Name is also that of its program.
	Name, Title string
	Events      []Event
	// Second is a second in the unit of its hooks' timeouts.
	Second int
	// Trust is what only the person can do.
	Trust string
	// HooksFile is empty for a scope that the host does not have.
	HooksFile func(root string, scope Scope) string
	Server    func(root string, scope Scope) ServerPlace
}

// ServerPlace is a file, and the keys of the table in it that lists MCP servers.
type ServerPlace struct {
	File string
	Keys []string
}

// Hosts are those that gatehouse can be installed in.
var Hosts = []*Host{
	{
		Name: "claude", Title: "Claude Code", Second: 1,
		Events: []Event{
			{"SessionStart", ""}, {"UserPromptSubmit", ""},
			{"PreToolUse", "Write|Edit|MultiEdit|NotebookEdit|Bash|Agent|Task|Skill|TodoWrite|TaskCreate|TaskUpdate|mcp__.*gatehouse__.*"},
			{"PostToolUse", "Write|Edit|MultiEdit|NotebookEdit|Bash|Agent|Task|ExitPlanMode"},
			{"PostToolUseFailure", "Bash"}, {"Stop", ""},
		},
		Trust: "Start Claude Code in the project's root, trust the folder, and approve the gatehouse server.",
		HooksFile: func(root string, scope Scope) string {
			return map[Scope]string{
				Project: filepath.Join(root, ".claude", "settings.json"), Local: filepath.Join(root, ".claude", "settings.local.json"),
				User: filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), inHome(".claude")), "settings.json"),
			}[scope]
		},
		Server: func(root string, scope Scope) ServerPlace {
			personal := filepath.Join(cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), inHome("")), ".claude.json")
			return map[Scope]ServerPlace{
				Project: {filepath.Join(root, ".mcp.json"), []string{"mcpServers"}},
				Local:   {personal, []string{"projects", filepath.ToSlash(root), "mcpServers"}},
				User:    {personal, []string{"mcpServers"}},
			}[scope]
		},
	},
	{
		Name: "codex", Title: "Codex", Second: 1,
		Events: []Event{{"SessionStart", ""}, {"UserPromptSubmit", ""}, {"PreToolUse", "apply_patch|Bash"}, {"PostToolUse", "apply_patch|Bash"}, {"Stop", ""}},
		Trust:  "Start Codex, trust the folder, and trust each gatehouse hook under /hooks; until then Codex skips them without a word.",
		HooksFile: func(root string, scope Scope) string {
			return settingsIn(root, scope, ".codex", os.Getenv("CODEX_HOME"), "hooks.json")
		},
		Server: func(root string, scope Scope) ServerPlace {
			return ServerPlace{settingsIn(root, scope, ".codex", os.Getenv("CODEX_HOME"), "config.toml"), []string{"mcp_servers"}}
		},
	},
	{
		Name: "gemini", Title: "Gemini CLI", Second: 1000,
		Events: []Event{
			{"SessionStart", ""}, {"BeforeAgent", ""}, {"BeforeTool", "write_file|replace|run_shell_command|write_todos"},
			{"AfterTool", "write_file|replace|run_shell_command"}, {"AfterAgent", ""},
		},
		Trust:     "Start Gemini CLI in the project's root, and trust the folder.",
		HooksFile: func(root string, scope Scope) string { return settingsIn(root, scope, ".gemini", "", "settings.json") },
		Server: func(root string, scope Scope) ServerPlace {
			return ServerPlace{settingsIn(root, scope, ".gemini", "", "settings.json"), []string{"mcpServers"}}
		},
	},
}

// accepts says why gatehouse cannot be installed in a scope.
func (h *Host) accepts(root string, scope Scope) error {
	file := h.HooksFile(root, scope)
	home, _ := filepath.EvalSymlinks(inHome(""))
	switch {
	case file == "":
		return fmt.Errorf("%s has no %s settings; use --scope project or --scope user", h.Title, scope)
	case !filepath.IsAbs(file) || !filepath.IsAbs(h.Server(root, scope).File):
		return errors.New("your home folder is not known; set HOME")
	case scope == Project && root == home:
		return errors.New("this is your home folder, whose settings apply to every project; run this in a project, or add: --scope user")
	}
	return nil
}

func inHome(name string) string {
	home, _ := os.UserHomeDir()
	return filepath.Join(home, name)
}

func settingsIn(root string, scope Scope, folder, movedHome, name string) string {
	return map[Scope]string{Project: filepath.Join(root, folder, name), User: filepath.Join(cmp.Or(movedHome, inHome(folder)), name)}[scope]
}

// HostNames lists what [HostsNamed] takes.
func HostNames() (names []string) {
	for _, h := range Hosts {
		names = append(names, h.Name)
	}
	return append(names, "all")
}

// HostsNamed also takes "all".
func HostsNamed(names []string) (hosts []*Host, err error) {
	if len(names) == 0 {
		names = []string{""}
	}
	for _, name := range names {
		name = strings.ToLower(name)
		at := slices.IndexFunc(Hosts, func(h *Host) bool { return slices.Contains([]string{h.Name, h.Name + "-code", h.Name + "-cli"}, name) })
		if name == "all" {
			return Hosts, nil
		} else if at < 0 {
			return nil, fmt.Errorf("--host %q is not one of %s", name, strings.Join(HostNames(), ", "))
		} else if !slices.Contains(hosts, Hosts[at]) {
			hosts = append(hosts, Hosts[at])
		}
	}
	return hosts, nil
}

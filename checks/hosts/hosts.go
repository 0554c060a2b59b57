// Package hosts describes each agent program that gatehouse can be installed in: its settings files, its hook events
// and its tools. hookshim, the installer, the doctor and the gates all take these facts from here.
//
// The descriptions are shared, so callers must not change them.
package hosts

import "time"

// All lists the hosts, in the order in which they are shown.
var All = []*Host{Claude, Codex, Gemini, Copilot, OpenCode}

// Host describes one agent program. A field is empty if the host has no such thing.
type Host struct {
	// Name is the name of its program, and the value of --host.
	Name string
	// Title is its name in messages.
	Title string

	// Events are its names for the hook events.
	Events Events
	// Tools are those that a gate cares about, in the order in which matchers list them.
	Tools []Tool
	// TimeoutUnit is the unit of a hook's timeout in its settings.
	TimeoutUnit time.Duration
	// ProjectDirVariable is the environment variable in which it gives hooks the project's folder.
	ProjectDirVariable string
	// HooksLeaveProject is true if hooks start in the agent's current folder, and ProjectDirVariable does not follow it.
	HooksLeaveProject bool
	// HooksStartInSubfolder is true if hooks start where the host did, which may be below the folder of its settings.
	HooksStartInSubfolder bool
	// HookLabelKey is the key of a hook whose value it shows in place of the command.
	HookLabelKey string
	// HasWindowsCommand is true if a hook has a second command for Windows, which PowerShell or cmd runs.
	HasWindowsCommand bool

	// Folder holds its settings, both in a project and in the home folder.
	Folder string
	// SharesFolder is true if a project keeps other things in Folder too.
	SharesFolder bool
	// userFolder, if set, returns the folder that takes the place of the user's Folder.
	userFolder func() string
	// folderVariable is the environment variable that moves the user's Folder elsewhere.
	folderVariable string
	// hooksFile is the file in Folder that lists hooks, in the Project and User scopes.
	hooksFile string
	// localHooksFile is the same for the Local scope.
	localHooksFile string
	// UsesScript is true if hooksFile is a script of gatehouse's own, with the settings inside it.
	UsesScript bool
	// hookStateFiles are other files in Folder that decide whether hooks run.
	hookStateFiles []string
	// ManagedFiles are the absolute paths of an administrator's settings.
	ManagedFiles []string
	// AllowsComments is true if the JSON files in Folder may have comments.
	AllowsComments bool

	// HooksOff is the setting that stops all hooks.
	HooksOff Setting
	// DisabledHooksKey is the setting that lists hooks which must not run.
	DisabledHooksKey string
	// PluginOffVerbs are the words after "NAME plugin" in the commands that switch a plugin off.
	PluginOffVerbs []string
	// TrustAdvice tells the person what to approve before the host runs hooks.
	TrustAdvice string
	// TrustsEachChange is set if that is needed again whenever the hooks change.
	TrustsEachChange bool

	// Server says how gatehouse's MCP server is entered in its settings.
	Server Server
}

// Setting is a boolean in a JSON settings file. Dots in Key separate nested objects.
type Setting struct {
	Key   string
	Value bool
}

// Server says how a host's settings list an MCP server.
type Server struct {
	place func(h *Host, root string, scope Scope) ServerPlace
	// NeedsAlwaysLoad is true if the model sees the tools' descriptions only when the entry has "alwaysLoad".
	NeedsAlwaysLoad bool
	// TOMLTable is the entry for a host whose file is TOML. It is a format
	// that takes the lines with the server's command, and a tool call's timeout in seconds.
	TOMLTable string
	// AllowedToolsKey is the setting, in the file of hooks, that lists tools which need no permission.
	AllowedToolsKey string
	// ReplacesAllowedTools is true if a project's list replaces the user's, so that gatehouse must not write one.
	ReplacesAllowedTools bool
	// ToolPrefix comes before the name of one of gatehouse's tools in that list.
	ToolPrefix string
	// DenyListKey is the setting that lists servers which must not start.
	DenyListKey string
	// AllowListKey is the setting that lists the only servers which may start.
	AllowListKey string
}

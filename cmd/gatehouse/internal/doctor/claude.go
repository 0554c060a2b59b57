package doctor

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

// claudeSettingTypes has the common settings, not all of them.
var claudeSettingTypes = map[string]jsonType{
	"alwaysThinkingEnabled":      jsonBoolean,
	"apiKeyHelper":               jsonString,
	"cleanupPeriodDays":          jsonNumber,
	"disableAllHooks":            jsonBoolean,
	"disabledMcpjsonServers":     jsonList,
	"enableAllProjectMcpServers": jsonBoolean,
	"enabledMcpjsonServers":      jsonList,
	"enabledPlugins":             jsonObject,
	"env":                        jsonObject,
	"hooks":                      jsonObject,
	"includeCoAuthoredBy":        jsonBoolean,
	"language":                   jsonString,
	"model":                      jsonString,
	"outputStyle":                jsonString,
	"permissions":                jsonObject,
	"permissions.allow":          jsonList,
	"permissions.ask":            jsonList,
	"permissions.defaultMode":    jsonString,
	"permissions.deny":           jsonList,
	"sandbox":                    jsonObject,
	"statusLine":                 jsonObject,
}

func checkClaudeManagedSettings(c *checker) {
	for _, file := range c.host.ManagedFiles {
		managed, _ := install.ReadJSON(file)
		if managed.Get(c.host.HooksOff.Key).Bool() || managed.Get("allowManagedHooksOnly").Bool() {
			c.fail("settings", file+" allows no hooks but its own", "ask your administrator to add gatehouse's")
		}
	}
}

// checkClaudeStartup looks for the ways of starting Claude Code in which it ignores the project's settings.
func checkClaudeStartup(c *checker) {
	onlyInProject := slices.Equal(c.installed, []hosts.Scope{hosts.Project})
	if !onlyInProject {
		return
	}
	fileName := c.hooksFileName(hosts.Project)
	if c.dir != c.root {
		c.note("start", "started in this subfolder, Claude Code ignores the root's "+fileName,
			"start it in "+c.root+", or also run: "+advice.Command("init --scope local"))
	}
	if !isOnPath("git") {
		return
	}
	committed, err := exec.CommandContext(c.ctx, "git", "-C", c.root, "show", "HEAD:./"+fileName).Output()
	if err != nil || !strings.Contains(string(committed), "hookshim") {
		c.note("start", "the hooks in "+fileName+" are not committed, so a worktree (claude -w) runs without them",
			"commit that file")
	}
}

func claudeFolderTrust(c *checker) func(folder string) bool {
	// Trust is recorded in the file that lists the user's servers.
	userFile, _ := install.ReadJSON(c.host.ServerPlace(c.root, hosts.User).File)
	projects := userFile.Get("projects").Map()
	return func(folder string) bool {
		return projects[filepath.ToSlash(folder)].Get("hasTrustDialogAccepted").Bool()
	}
}

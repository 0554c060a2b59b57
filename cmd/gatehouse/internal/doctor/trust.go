package doctor

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hostfile"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

// checkStart looks for the ways of starting Claude Code in which it passes over the project's settings.
func (e *exam) checkStart(installed []install.Scope) {
	if e.Name != "claude" || !slices.Equal(installed, []install.Scope{install.Project}) {
		return
	}
	if e.dir != e.root {
		e.add(report.Noted, "start", "started in this subfolder, Claude Code ignores the root's "+e.shown(install.Project), "start it in "+e.root+", or also run: gatehouse init --scope local")
	}
	committed, err := exec.CommandContext(e.ctx, "git", "-C", e.root, "show", "HEAD:./"+e.shown(install.Project)).Output()
	if _, missing := exec.LookPath("git"); missing == nil && (err != nil || !strings.Contains(string(committed), "hookshim")) {
		e.add(report.Noted, "start", "the hooks in "+e.shown(install.Project)+" are not committed, so a worktree (claude -w) runs without them", "commit that file")
	}
}

func (e *exam) codexConfig(scope install.Scope) (config hostfile.CodexConfig) {
	if e.Name == "codex" {
		text, _ := install.ReadSettings(e.Server(e.root, scope).File)
		_ = toml.Unmarshal([]byte(text), &config) // the server's check reports a file that cannot be read
	}
	return config
}

func (e *exam) checkTrust(installed []install.Scope) {
	var trusts func(folder string) bool
	switch personal := e.Server(e.root, install.User).File; e.Name {
	case "claude":
		settings, _ := install.ReadJSON(personal)
		projects := settings.Get("projects").Map()
		trusts = func(folder string) bool {
			return projects[filepath.ToSlash(folder)].Get("hasTrustDialogAccepted").Bool()
		}
	case "codex":
		config := e.codexConfig(install.User)
		trusts = func(folder string) bool { return config.Projects[folder].Trust == "trusted" }
		e.checkCodexHookTrust(config, installed)
	case "gemini":
		folders, _ := install.ReadJSON(filepath.Join(filepath.Dir(personal), "trustedFolders.json"))
		unasked := e.files[install.User].Get("security.folderTrust.enabled").Type == gjson.False
		trusts = func(folder string) bool { return unasked || strings.HasPrefix(folders.Map()[folder].Str, "TRUST") }
	default:
		return
	}
	for folder := e.root; !trusts(folder); folder = filepath.Dir(folder) {
		if folder == filepath.Dir(folder) {
			e.add(report.Noted, "trust", "this folder is not trusted yet", e.Trust)
			return
		}
	}
}

func (e *exam) checkCodexHookTrust(config hostfile.CodexConfig, installed []install.Scope) {
	for _, scope := range installed {
		trusted := 0
		for _, hook := range config.TrustedHooks() {
			if strings.Contains(hook, e.HooksFile(e.root, scope)) {
				trusted++
			}
		}
		if trusted < len(e.Events) {
			e.add(report.Noted, "trust", fmt.Sprintf("%d of the %d hooks in %s are trusted, and Codex skips the others", trusted, len(e.Events), e.shown(scope)), e.Trust)
		}
	}
}

// Package doctor finds the reasons why a host would silently not run gatehouse.
package doctor

import (
	"context"
	"slices"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

// Report is every finding.
type Report struct {
	// Works is false if a gate would not work.
	Works    bool             `json:"ok"`
	Findings []report.Finding `json:"checks"`
}

// Examine checks each host that has gatehouse. Its report ends with projectFindings, which the engine has made.
// dir is the folder that the person is in.
func Examine(ctx context.Context, root, dir string, projectFindings []report.Finding) Report {
	var findings []report.Finding
	// This comes first, because a hook that the doctor starts has the doctor's PATH.
	if install.LauncherMissedHookshim(root) {
		findings = append(findings, report.Finding{
			Name:   "launcher",
			Status: report.Noted,
			Detail: "hookshim was missing, or failed, when it last ran",
			Fix:    "install the programs, and start the host from a terminal that has them. " + install.CodexRestartAdvice,
		})
	}
	for _, host := range hosts.All {
		c := checker{ctx: ctx, host: host, extra: extraChecksOf[host], root: root, dir: dir}
		c.run()
		findings = append(findings, c.findings...)
	}
	if len(findings) == 0 {
		findings = append(findings, report.Finding{
			Name:   "hooks",
			Status: report.Broken,
			Detail: "no host's settings run hookshim",
			Fix:    "run: " + advice.Command("init"),
		})
	}
	findings = append(findings, projectFindings...)
	anyBroken := slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Status == report.Broken })
	return Report{Works: !anyBroken, Findings: findings}
}

// extraChecks are those that only one host needs. Each field may be nil.
type extraChecks struct {
	// hooksAllowed looks for the host's own ways of switching hooks off.
	hooksAllowed func(*checker)
	// settingTypes gives the JSON types that the host demands of its settings.
	settingTypes map[string]jsonType
	// startup looks for reasons why the host would skip hooks that are installed correctly.
	startup func(*checker)
	// folderTrust returns a function that reports whether the person has trusted a folder.
	folderTrust func(*checker) func(folder string) bool
}

var extraChecksOf = map[*hosts.Host]extraChecks{
	hosts.Claude: {
		hooksAllowed: checkClaudeManagedSettings,
		settingTypes: claudeSettingTypes,
		startup:      checkClaudeStartup,
		folderTrust:  claudeFolderTrust,
	},
	hosts.Codex:    {hooksAllowed: checkCodexHooksFeature, startup: checkCodexHookTrust, folderTrust: codexFolderTrust},
	hosts.Gemini:   {folderTrust: geminiFolderTrust},
	hosts.Copilot:  {hooksAllowed: checkCopilotSettings, folderTrust: copilotFolderTrust},
	hosts.OpenCode: {startup: checkOpenCodePlugin},
}

// Package doctor finds the reasons why a host would silently not run gatehouse.
package doctor

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

// Report is every finding.
type Report struct {
	// Works is false if a gate would not work.
	Works    bool             `json:"ok"`
	Findings []report.Finding `json:"checks"`
}

// exam is the examination of one host.
type exam struct {
	*install.Host
	ctx context.Context
	// dir is where the person is.
	root, dir string
	// files has the settings that could be read.
	files    map[install.Scope]gjson.Result
	findings []report.Finding
}

// Examine adds, to what the engine has found in the project, what is found in each host that has gatehouse.
func Examine(ctx context.Context, root, dir string, project []report.Finding) Report {
	var findings []report.Finding
	for _, h := range install.Hosts {
		e := exam{Host: h, ctx: ctx, root: root, dir: dir, files: map[install.Scope]gjson.Result{}}
		e.run()
		findings = append(findings, e.findings...)
	}
	if len(findings) == 0 {
		findings = []report.Finding{{Name: "hooks", Status: report.Broken, Detail: "no host's settings run hookshim", Fix: "run: gatehouse init"}}
	}
	findings = append(findings, project...)
	return Report{Works: !slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Status == report.Broken }), Findings: findings}
}

func (e *exam) add(status report.Health, subject, detail, fix string) {
	e.findings = append(e.findings, report.Finding{Name: e.Name + " " + subject, Status: status, Detail: detail, Fix: fix})
}

func (e *exam) shown(scope install.Scope) string {
	return install.Shown(e.root, e.HooksFile(e.root, scope))
}

func (e *exam) run() {
	installed := e.readSettings()
	plugin := e.pluginScope()
	if len(installed) == 0 && plugin == "" {
		return
	}
	if _, err := exec.LookPath(e.Name); err != nil {
		e.add(report.Noted, "program", e.Title+" is not on PATH here", "")
	}
	e.checkSwitches()
	for _, scope := range installed {
		e.checkTypes(scope)
		e.checkHooks(scope)
	}
	if plugin != "" {
		e.probeHook("the plugin", gjson.Parse(`{"command": "hookshim"}`))
	} else {
		e.checkServer()
	}
	if len(installed) > 1 || len(installed) > 0 && plugin != "" {
		e.add(report.Noted, "hooks", "they are installed in more than one place, and may run twice", "keep one, with: gatehouse uninstall --scope SCOPE")
	}
	for _, scope := range install.Scopes {
		for _, advice := range install.Rivals(e.files[scope], e.shown(scope)) {
			e.add(report.Noted, "hooks", advice, "")
		}
	}
	e.checkStart(installed)
	e.checkTrust(installed)
}

// readSettings returns the scopes that have gatehouse's hooks.
func (e *exam) readSettings() (installed []install.Scope) {
	for _, scope := range install.Scopes {
		file := e.HooksFile(e.root, scope)
		// In the home folder, the project's settings are the user's.
		if scope == install.Project && file == e.HooksFile(e.root, install.User) {
			continue
		}
		settings, err := install.ReadJSON(file)
		text, _ := install.ReadSettings(file)
		if e.files[scope] = settings; err != nil && strings.Contains(text, "hookshim") {
			e.add(report.Broken, "settings", fmt.Sprintf("%s: %v", e.shown(scope), err), "correct that file")
		} else if slices.ContainsFunc(install.HookEntries(settings), install.IsOurs) {
			installed = append(installed, scope)
		}
	}
	return installed
}

func (e *exam) pluginScope() install.Scope {
	for _, scope := range install.Scopes {
		for name, enabled := range e.files[scope].Get("enabledPlugins").ForEach {
			if strings.HasPrefix(name.Str, "gatehouse@") && enabled.Bool() {
				return scope
			}
		}
	}
	return ""
}

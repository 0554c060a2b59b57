package doctor

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/hostfile"
	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/report"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

// scopesByPriority begins with the scope whose settings override the others.
var scopesByPriority = []hosts.Scope{hosts.Local, hosts.Project, hosts.User}

// checker collects the findings about one host.
type checker struct {
	ctx   context.Context
	host  *hosts.Host
	extra extraChecks
	root  string
	// dir is the folder that the person is in.
	dir string

	// settings holds each scope's hooks file. One that cannot be read is empty.
	settings map[hosts.Scope]gjson.Result
	// installed lists the scopes that have gatehouse's hooks.
	installed []hosts.Scope
	hasPlugin bool

	findings []report.Finding
}

func (c *checker) run() {
	c.readSettings()
	if len(c.installed) == 0 && !c.hasPlugin {
		return
	}
	if !isOnPath(c.host.Name) {
		c.note("program", c.host.Title+" is not on PATH here", "")
	}
	c.checkHooksAllowed()
	for _, scope := range c.installed {
		c.checkTypes(scope)
		c.checkHooks(scope)
	}
	if c.hasPlugin {
		c.probeHook("the plugin", gjson.Parse(`{"command": "hookshim"}`))
	} else {
		c.checkServer()
	}
	c.checkDuplicates()
	if c.extra.startup != nil {
		c.extra.startup(c)
	}
	c.checkFolderTrust()
}

func (c *checker) readSettings() {
	c.settings = map[hosts.Scope]gjson.Result{}
	for _, scope := range install.Scopes {
		file := c.host.HooksFile(c.root, scope)
		// In the home folder, the project's settings are the user's.
		if scope == hosts.Project && file == c.host.HooksFile(c.root, hosts.User) {
			continue
		}
		settings, err := install.ReadJSON(file)
		if err != nil {
			// A broken file matters here only if gatehouse was installed in it.
			text, _ := install.ReadSettings(file)
			if strings.Contains(text, "hookshim") {
				c.fail("settings", fmt.Sprintf("%s: %v", c.hooksFileName(scope), err), "correct that file")
			}
			continue
		}
		c.settings[scope] = settings
		if install.HasOurHooks(settings) {
			c.installed = append(c.installed, scope)
		}
		if hostfile.ReadHooks(file, settings.Raw).Plugin {
			c.hasPlugin = true
		}
	}
}

// checkDuplicates looks for hooks that would do the same work twice.
func (c *checker) checkDuplicates() {
	places := len(c.installed)
	if c.hasPlugin {
		places++
	}
	if places > 1 {
		c.note("hooks", "they are installed in more than one place, and may run twice",
			"keep one, with: "+advice.Command("uninstall --scope SCOPE"))
	}
	for _, scope := range install.Scopes {
		for _, warning := range install.OverlapWarnings(c.settings[scope], c.hooksFileName(scope)) {
			c.note("hooks", warning, "")
		}
	}
}

// checkFolderTrust accepts trust in the root or in any folder above it.
func (c *checker) checkFolderTrust() {
	if c.extra.folderTrust == nil {
		return
	}
	isTrusted := c.extra.folderTrust(c)
	for folder := c.root; !isTrusted(folder); folder = filepath.Dir(folder) {
		if folder == filepath.Dir(folder) {
			c.note("trust", "this folder is not trusted yet", c.host.TrustAdvice)
			return
		}
	}
}

// pass records something that works.
func (c *checker) pass(subject, detail string) { c.add(report.Sound, subject, detail, "") }

// note records something worth knowing that does not stop a gate.
func (c *checker) note(subject, detail, fix string) { c.add(report.Noted, subject, detail, fix) }

// fail records something that stops a gate.
func (c *checker) fail(subject, detail, fix string) { c.add(report.Broken, subject, detail, fix) }

func (c *checker) add(status report.Health, subject, detail, fix string) {
	finding := report.Finding{Name: c.host.Name + " " + subject, Status: status, Detail: detail, Fix: fix}
	c.findings = append(c.findings, finding)
}

// hooksFileName names a scope's hooks file for messages.
func (c *checker) hooksFileName(scope hosts.Scope) string {
	return install.DisplayPath(c.root, c.host.HooksFile(c.root, scope))
}

// serverFileName names a scope's list of MCP servers for messages.
func (c *checker) serverFileName(scope hosts.Scope) string {
	return install.DisplayPath(c.root, c.host.ServerPlace(c.root, scope).File)
}

func isOnPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

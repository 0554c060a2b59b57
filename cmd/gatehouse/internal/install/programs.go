package install

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/hosts"
)

// errNotInProject is for a copy that npx fetched, or that npm installed globally. Hooks cannot find either.
var errNotInProject = errors.New("hooks would not find this copy of gatehouse, so nothing was changed; " +
	"add its npm packages to the project's root, and run there: " + hosts.NPXCommand + " init")

var errNotOnPath = errors.New("hooks for --scope user never start a copy from npm, so nothing was changed; " +
	"put gatehouse and hookshim on PATH, or leave out --scope user")

// serverLauncher is the file beside the project's launcher that starts the server from the npm package.
const serverLauncher = "server.cjs"

// runServerLauncher finds that file from any folder of the project. On Windows, npx would need a shell.
const runServerLauncher = "require(module.paths.map(p => path.join(p, '../" + ownFolder + "/" + serverLauncher + "')).find(fs.existsSync))"

// locatePrograms returns how the settings should start gatehouse's two programs.
func (r *Result) locatePrograms(root string, scope Scope) (launcher, Server, error) {
	// The user's settings apply in every project, so they must not start a program that a project brings.
	if scope != User && usesNPM(root, scope) {
		hooks, server := r.npmPrograms(root, scope)
		return hooks, server, nil
	}
	self, _ := os.Executable()
	if strings.Contains(filepath.ToSlash(self), "/node_modules/") && onPath("hookshim") == "" {
		if scope == User {
			return launcher{}, Server{}, errNotOnPath
		}
		return launcher{}, Server{}, errNotInProject
	}
	hookshim := r.locateProgram("hookshim", scope)
	server := Server{Command: r.locateProgram("gatehouse", scope), Args: []string{"serve"}}
	if scope == Project {
		return launcher{folder: projectFolder}, server, nil
	}
	return launcher{folder: personalFolder, Fallback: onPath(hookshim)}, server, nil
}

func (r *Result) npmPrograms(root string, scope Scope) (launcher, Server) {
	script := findNPMScript(root)
	if script == "" {
		r.Warnings = append(r.Warnings, "these settings start the npm package "+hosts.NPMPackage+
			", which is not installed here; docs/setup.md says how to add it")
	}
	if scope == Project {
		return launcher{folder: projectFolder, NPM: true}, Server{Command: "node", Args: []string{"-e", runServerLauncher}}
	}
	script = cmp.Or(script, npmScriptIn(root))
	return launcher{folder: personalNPMFolder, NPM: true}, Server{Command: "node", Args: []string{script, "serve"}}
}

// usesNPM is also true before npm install, if the settings were written for the package.
func usesNPM(root string, scope Scope) bool {
	hasServerLauncher := scope == Project && exists(filepath.Join(root, ownFolder, serverLauncher))
	if hasServerLauncher || findNPMScript(root) != "" {
		return true
	}
	return slices.ContainsFunc(hosts.All, func(host *hosts.Host) bool {
		text, _ := ReadSettings(host.HooksFile(root, scope))
		return strings.Contains(text, personalNPMFolder) || strings.Contains(text, "node_modules/gatehouse-*")
	})
}

// findNPMScript returns the npm package's script, if it is where the launchers look: in the root or the main checkout.
func findNPMScript(root string) string {
	if exists(npmScriptIn(root)) {
		return npmScriptIn(root)
	}
	gitFolder, err := exec.Command("git", "-C", root, "rev-parse", "--path-format=absolute", "--git-common-dir").Output()
	inMainCheckout := npmScriptIn(filepath.Dir(strings.TrimSpace(string(gitFolder))))
	if err != nil || !exists(inMainCheckout) {
		return ""
	}
	return inMainCheckout
}

func npmScriptIn(folder string) string {
	return filepath.ToSlash(filepath.Join(folder, "node_modules", hosts.NPMPackage, "gatehouse.js"))
}

// locateProgram adds a warning if the host will not be able to start the program.
func (r *Result) locateProgram(name string, scope Scope) string {
	if onPath(name) != "" {
		return name
	}
	self, _ := os.Executable()
	besideSelf := onPath(filepath.Join(filepath.Dir(self), name))
	// A project's settings are committed, so they must not hold a path on this computer.
	if besideSelf != "" && scope != Project {
		return besideSelf
	}
	warning := name + " is not on PATH, so the host cannot start it and nothing will be checked; add its folder to PATH"
	r.Warnings = append(r.Warnings, warning)
	return name
}

// onPath returns where a program is, or "".
func onPath(program string) string {
	path, err := exec.LookPath(program)
	if err != nil {
		return ""
	}
	return filepath.ToSlash(path)
}

package install

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

// errNotInProject is for a copy that npx fetched, or that npm installed globally. Hooks cannot find either.
var errNotInProject = errors.New("hooks would not find this copy of gatehouse, so nothing was changed; " +
	"add the npm package to the project's root with npm install, and run there: npx gatehouse init")

var errNotOnPath = errors.New("hooks for --scope user never start a copy from npm, so nothing was changed; " +
	"put gatehouse and hookshim on PATH, or leave out --scope user")

// locatePrograms returns what the settings should call gatehouse's two programs.
func (r *Result) locatePrograms(root string, scope Scope) (hookshim, gatehouse string, err error) {
	// The user's settings apply in every project, so they must not start a program that a project brings.
	if scope != User && HasNPMPackage(root) {
		return npmHookshim, npmGatehouse, nil
	}
	self, _ := os.Executable()
	if isInNodeModules(self) && !isOnPath("hookshim") {
		if scope == User {
			return "", "", errNotOnPath
		}
		return "", "", errNotInProject
	}
	return r.locateProgram("hookshim", scope), r.locateProgram("gatehouse", scope), nil
}

// locateProgram adds a warning if the host will not be able to start the program.
func (r *Result) locateProgram(name string, scope Scope) string {
	if isOnPath(name) {
		return name
	}
	self, _ := os.Executable()
	besideSelf, err := exec.LookPath(filepath.Join(filepath.Dir(self), name))
	// A project's settings are committed, so they must not hold a path on this computer.
	if err == nil && scope != Project {
		return filepath.ToSlash(besideSelf)
	}
	warning := name + " is not on PATH, so the host cannot start it and nothing will be checked; add its folder to PATH"
	r.Warnings = append(r.Warnings, warning)
	return name
}

func isOnPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

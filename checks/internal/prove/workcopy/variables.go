package workcopy

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// Variables returns the environment for tests that run in dir, a folder of the copy.
// changed are files of the original that the tests must load from the copy.
func (c *Copy) Variables(dir string, changed []string) []string {
	variables := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		// Inside one of git's hooks, these lead to the person's repository.
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE"}, name)
	})
	// Such as GOWORK, BUNDLE_GEMFILE or GITHUB_WORKSPACE.
	for i, variable := range variables {
		variables[i] = c.Redirect(variable)
	}
	var programs, modules []string
	for folder := dir; project.Contains(c.Dir, folder); folder = filepath.Dir(folder) {
		programs = append(programs, filepath.Join(folder, "node_modules", ".bin"))
	}
	// These come before an editable install, which leads to the original.
	for _, file := range changed {
		if root := c.Counterpart(importRoot(file)); root != "" && !slices.Contains(modules, root) {
			modules = append(modules, root)
		}
	}
	for _, folder := range filepath.SplitList(os.Getenv("PYTHONPATH")) {
		modules = append(modules, c.Counterpart(folder))
	}
	separator := string(filepath.ListSeparator)
	return append(variables,
		"CI=true", // no watch mode, and no new snapshots
		"PWD="+dir,
		"PATH="+strings.Join(append(programs, c.redirectPrograms(os.Getenv("PATH"))...), separator),
		"GIT_CEILING_DIRECTORIES="+c.folder,
		"PYTHONPATH="+strings.Join(modules, separator),
		"PYTHONDONTWRITEBYTECODE=1",
		// With a shared folder, the original's next run would start the broken program.
		"CARGO_TARGET_DIR="+filepath.Join(c.folder, "target"),
		"CARGO_BUILD_BUILD_DIR="+filepath.Join(c.folder, "target"),
		// These would install before they run anything.
		"UV_NO_SYNC=1",
		"pnpm_config_verify_deps_before_run=false",
		"npm_config_verify_deps_before_run=false",
	)
}

// importRoot returns the folder from which Python imports a file's package, or "" if the file is in none.
func importRoot(file string) string {
	if filepath.Ext(file) != ".py" {
		return ""
	}
	root := ""
	for folder := filepath.Dir(file); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		switch {
		case project.Exists(filepath.Join(folder, "__init__.py")):
			root = filepath.Dir(folder)
		case filepath.Base(folder) == "src":
			return folder
		case project.Exists(filepath.Join(folder, "pyproject.toml")), project.Exists(filepath.Join(folder, "setup.py")):
			return cmp.Or(root, folder)
		case project.Exists(filepath.Join(folder, ".git")):
			return root
		}
	}
	return root
}

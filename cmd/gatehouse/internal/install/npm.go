package install

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gatehouse/gatehouse/checks/hosts"
)

// These stand for the programs of a project that has gatehouse as an npm dependency.
const (
	npmHookshim  = "node_modules/" + platformHookshim
	npmGatehouse = "node"
)

// The platform's package is found by a pattern, so that it takes no install script and no Node.
const (
	platformHookshim = "gatehouse-*/bin/hookshim*"
	pnpmHookshim     = "node_modules/.pnpm/node_modules/" + platformHookshim
)

// npmServerScript finds the package as the hooks do. npx would not do: on Windows it needs a shell,
// and before npm install it asks a registry.
const npmServerScript = "let main; " +
	"try { main = require.resolve('gatehouse') } catch { " +
	"const git = require('child_process').execSync('git rev-parse --git-common-dir').toString().trim(); " +
	"main = require.resolve('gatehouse', { paths: [git] }) } " +
	"require(main).run(['serve'])"

// HasNPMPackage reports whether hooks that start in a folder find hookshim in node_modules, there or above.
func HasNPMPackage(folder string) bool {
	for _, pattern := range []string{npmHookshim, pnpmHookshim} {
		found, _ := fs.Glob(os.DirFS(folder), pattern)
		if len(found) > 0 {
			return true
		}
	}
	parent := filepath.Dir(folder)
	return parent != folder && HasNPMPackage(parent)
}

// The searches below look in the hook's folder and those above it, then in the host's project folder,
// and then, for a worktree that has no node_modules, in the main checkout.
// Gemini CLI replaces $NAME in its settings if there is such a variable, so they use no common name.

// shNPMSearch goes on to the next package if one is for another platform and does not start.
func shNPMSearch(host *hosts.Host) []string {
	steps := []string{
		// zsh would stop at a pattern that matches nothing.
		`[ -z "$ZSH_VERSION" ] || setopt nonomatch`,
		`up() { while [ -d "$1" ]; do ` +
			fmt.Sprintf(`for shim_file in "$1"/%s "$1"/%s; do `, npmHookshim, pnpmHookshim) +
			fmt.Sprintf(`[ -x "$shim_file" ] && "$shim_file" --host %s 2>/dev/null && exit; done; `, host.Name) +
			`[ "$1" -ef "$1/.." ] && break; set -- "$1/.."; done; }`,
		"up .",
	}
	if host.HooksLeaveProject {
		steps = append(steps, fmt.Sprintf(`up "$%s"`, host.ProjectDirVariable))
	}
	return append(steps, `up "$(git rev-parse --git-common-dir 2>/dev/null)"`)
}

func powerShellNPMSearch(host *hosts.Host) []string {
	steps := []string{
		"$ErrorActionPreference = 'SilentlyContinue'",
		// Windows would offer to open another platform's program as a document.
		"$shim_filter = if ($IsLinux) { 'gatehouse-linux-*' } else { 'gatehouse-win32-*' }",
		"function up($shim_dir) { while ($shim_dir) { " +
			"$shim_places = ($shim_dir + '/node_modules'), ($shim_dir + '/node_modules/.pnpm/node_modules'); " +
			"foreach ($shim_package in Get-ChildItem -LiteralPath $shim_places -Filter $shim_filter) { " +
			fmt.Sprintf("& ($shim_package.FullName + '/bin/hookshim') --host %s; if ($?) { exit 0 } }; ", host.Name) +
			"$shim_dir = Split-Path $shim_dir } }",
		"up (Get-Location).Path",
	}
	if host.HooksLeaveProject {
		steps = append(steps, "up $env:"+host.ProjectDirVariable)
	}
	return append(steps, "up (git rev-parse --path-format=absolute --git-common-dir 2>$null)")
}

// cmdNPMSearch puts the packages of the hook's folder, and of a few above it, on PATH.
// cmd is only the fallback where there is no PowerShell, and has no loop that is worth its risk on one line.
func cmdNPMSearch() []string {
	const foldersAbove = 4
	var path strings.Builder
	for depth := range foldersAbove + 1 {
		for _, processor := range []string{"x64", "arm64"} {
			fmt.Fprintf(&path, `%snode_modules\gatehouse-win32-%s\bin;`, strings.Repeat(`..\`, depth), processor)
		}
	}
	return []string{`set "PATH=` + path.String() + `%PATH%"`}
}

func isInNodeModules(path string) bool {
	return strings.Contains(filepath.ToSlash(path), "/node_modules/")
}

package install

import (
	"embed"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/gatehouse/gatehouse/checks/hosts"
)

//go:embed launchers
var launcherTemplates embed.FS

// The folders that hold a launcher, as a command names them. A personal one serves many projects,
// so the one that starts a project's npm package is kept apart from the one for the user's settings.
const (
	projectFolder     = "./" + ownFolder
	personalFolder    = "~/" + hosts.LauncherFolder
	personalNPMFolder = personalFolder + "/npm"
	pluginFolder      = "./hooks"
)

// CodexRestartAdvice is for when the programs are installed, and Codex does not find them.
const CodexRestartAdvice = "Codex keeps the PATH of its first start, so then run: codex app-server daemon restart"

// keepLF is a line of .gitattributes. sh cannot run a script that git has checked out with CRLF.
const keepLF = "/hookshim text eol=lf\n"

// launcher is the script that hooks run: hookshim for sh, and hookshim.cmd for Windows. Its templates read the exported fields.
type launcher struct {
	folder string
	// NPM is set if it looks in the project's node_modules before it looks on PATH.
	NPM bool
	// Fallback is where hookshim is on this computer, for a host that has another PATH.
	Fallback string
}

// path returns where one of the launcher's files is.
func (l launcher) path(root, name string) string {
	if inHome, isPersonal := strings.CutPrefix(l.folder, "~/"); isPersonal {
		home, _ := os.UserHomeDir()
		return filepath.Join(home, inHome, name)
	}
	return filepath.Join(root, l.folder, name)
}

func (l launcher) text(templateName string) (string, error) {
	backslashes := strings.NewReplacer("/", `\`, "%", "%%").Replace
	templates, err := template.New("").Funcs(template.FuncMap{
		"quote":       func(path string) string { return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'" },
		"backslashes": backslashes,
	}).ParseFS(launcherTemplates, "launchers/*")
	if err != nil {
		return "", err
	}
	values := struct {
		launcher
		Package, NPX, PersonalFolder, CodexAdvice string
	}{l, hosts.NPMPackage, hosts.NPXCommand, hosts.LauncherFolder, CodexRestartAdvice}
	var text strings.Builder
	err = templates.ExecuteTemplate(&text, templateName+".tmpl", values)
	return text.String(), err
}

// addLauncher writes the launcher's files, or brings them up to date.
func (c *changeSet) addLauncher(l launcher) {
	write := func(name, templateName string) {
		c.edit(l.path(c.root, name), func(old string) (string, error) {
			if old != "" && !isLauncher(old) {
				return "", errors.New("gatehouse needs this name for its launcher")
			}
			text, err := l.text(templateName)
			// Only sh minds the line endings that git has given a file.
			if name != "hookshim" {
				text = strings.ReplaceAll(text, "\n", newlineOf(old))
			}
			return text, err
		})
	}
	write("hookshim", "hookshim.sh")
	write("hookshim.cmd", "hookshim.cmd")
	if l.folder != projectFolder {
		return
	}
	if l.NPM {
		write(serverLauncher, serverLauncher)
	}
	c.edit(l.path(c.root, ".gitattributes"), func(text string) (string, error) {
		if strings.Contains(text, strings.TrimSpace(keepLF)) {
			return text, nil
		}
		return keepLF + text, nil
	})
}

func (c *changeSet) removeLauncher(l launcher) {
	for _, name := range []string{"hookshim", "hookshim.cmd", serverLauncher} {
		c.edit(l.path(c.root, name), func(text string) (string, error) {
			if isLauncher(text) {
				return "", nil
			}
			return text, nil
		})
	}
	c.edit(l.path(c.root, ".gitattributes"), func(text string) (string, error) {
		return strings.NewReplacer(keepLF, "", strings.ReplaceAll(keepLF, "\n", "\r\n"), "").Replace(text), nil
	})
}

func isLauncher(text string) bool { return strings.Contains(text, "Written by gatehouse init.") }

// LauncherMissedHookshim reports whether a launcher could not run hookshim when it last ran.
func LauncherMissedHookshim(root string) bool {
	return exists(launcher{folder: projectFolder}.path(root, "hookshim.told"))
}

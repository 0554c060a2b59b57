// Package advice makes the commands in messages work where gatehouse came from npm and is not on PATH.
package advice

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// advisedCommand leaves out "allow" and "tdd", which a person types as a prompt.
var advisedCommand = sync.OnceValue(func() *regexp.Regexp {
	const (
		lead  = "((?:^|: |`|\\b[Rr]un |\\bor |&& )\\s*)"
		verbs = `((?:check|defer|doctor|done|explain|init|log|plan|record|status|suggest|test|trust|uninstall|workflow)\b)`
	)
	return regexp.MustCompile("(?m)" + lead + "gatehouse " + verbs)
})

// Localize rewrites the gatehouse commands that a message advises, so that they start this copy.
func Localize(message string) string {
	if !strings.Contains(message, "gatehouse ") || program() == "" {
		return message
	}
	return advisedCommand().ReplaceAllString(message, "${1}"+strings.ReplaceAll(program(), "$", "$$")+" ${2}")
}

// program is what starts this copy from the working folder, or "" if it is not from npm.
var program = sync.OnceValue(func() string {
	self, _ := os.Executable()
	project, _, isFromNPM := strings.Cut(filepath.ToSlash(self), "/node_modules/")
	if !isFromNPM {
		return ""
	}
	folder, _ := filepath.Abs(".")
	folder, _ = filepath.EvalSymlinks(folder)
	if strings.HasPrefix(filepath.ToSlash(folder)+"/", project+"/") {
		return hosts.NPXCommand
	}
	// In a worktree elsewhere, npx would not find the package.
	return shell.Quote(filepath.ToSlash(filepath.Join(filepath.Dir(self), "gatehouse")))
})

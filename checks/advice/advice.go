// Package advice words the commands that messages advise, so that they also work where gatehouse came from npm
// and is not on PATH.
package advice

import (
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// Command returns the line that starts this copy of gatehouse. The words stand as they are, and each argument is quoted.
// It is not for what a person types as a prompt, such as "gatehouse allow".
func Command(words string, arguments ...string) string {
	line := program() + " " + words
	for _, argument := range arguments {
		line += " " + shell.Quote(argument)
	}
	return line
}

var program = sync.OnceValue(func() string {
	self, _ := os.Executable()
	return starterOf(self, ".")
})

// starterOf returns what starts, from a folder, the gatehouse that came with a binary.
func starterOf(binary, folder string) string {
	project, _, isFromNPM := strings.Cut(filepath.ToSlash(binary), "/node_modules/")
	if !isFromNPM {
		return "gatehouse"
	}
	folder, _ = filepath.Abs(folder)
	folder, _ = filepath.EvalSymlinks(folder)
	if strings.HasPrefix(filepath.ToSlash(folder)+"/", project+"/") {
		return hosts.NPXCommand
	}
	// In a worktree elsewhere, npx would not find the package.
	return shell.Quote(filepath.ToSlash(filepath.Join(filepath.Dir(binary), "gatehouse")))
}

package handover

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

func FuzzCommand(f *testing.F) {
	for _, line := range []string{
		"gh pr create -dBmain --head=me:a -- b", "gh api -X POST repos/a/b/pulls -f head=c", "glab mr create -s a",
		"git push -o merge_request.create origin +HEAD:refs/for/a", "az repos pr create --draft true",
	} {
		f.Add(line)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, line string) {
		// A wildcard would search this machine.
		if strings.ContainsAny(line, "*?") {
			return
		}
		commands, _ := shell.Parse(line, dir)
		for _, command := range commands {
			if _, found := ofCommand(command); found && command.Name == "echo" {
				t.Errorf("%q hands over", line)
			}
			if git, isGit := command.Git(); isGit {
				ofPush(git)
			}
		}
	})
}

package hostfile

import (
	"regexp"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// unquotedHookshim matches hookshim at an unquoted path, whose spaces or backslashes a shell would read wrongly.
var unquotedHookshim = sync.OnceValue(func() *regexp.Regexp {
	const (
		beforeHostFlag = `[/\\]hookshim(\.exe)? --host`
		wholeCommand   = `^(\w:)?[/\\]([^ ]| [^-./])*[/\\]hookshim(\.exe)?$`
	)
	return regexp.MustCompile(beforeHostFlag + "|" + wholeCommand)
})

// RunsHookshim reports whether a hook's command is gatehouse's, even if a person has rewritten it.
// A command that only mentions the program is not.
func RunsHookshim(command string) bool {
	if !strings.Contains(command, "hookshim") {
		return false
	}
	commands, _ := shell.Parse(command, "")
	for _, c := range commands {
		if c.Name == "hookshim" {
			return true
		}
	}
	return unquotedHookshim().MatchString(command)
}

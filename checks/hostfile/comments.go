package hostfile

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/hosts"
)

// stringOrComment matches strings too, so that "//" inside one is not taken for a comment.
var stringOrComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(\\.|[^"\\])*"|//[^\r\n]*|/\*(?s:.*?)\*/`)
})

// Uncommented replaces comments with spaces, if the file's host allows comments in its JSON.
// Every other byte keeps its place.
func Uncommented(path, text string) string {
	if !allowsComments(path) {
		return text
	}
	return stringOrComment().ReplaceAllStringFunc(text, func(token string) string {
		if token[0] == '"' {
			return token
		}
		lines := strings.Split(token, "\n")
		for i, line := range lines {
			lines[i] = strings.Repeat(" ", len(line))
		}
		return strings.Join(lines, "\n")
	})
}

func allowsComments(path string) bool {
	folder := filepath.Base(filepath.Dir(path))
	return slices.ContainsFunc(hosts.All, func(host *hosts.Host) bool {
		// Copilot CLI's settings are in .github/copilot and ~/.copilot.
		isOwnFolder := folder == host.Folder || strings.TrimPrefix(folder, ".") == host.Name
		return host.AllowsComments && isOwnFolder
	})
}

package shell

import (
	"slices"

	"github.com/gatehouse/gatehouse/checks/internal/powershell"
)

// pipedFileCmdlets work on the files that come through the pipe.
var pipedFileCmdlets = []string{"remove-item", "move-item", "copy-item", "rename-item", "clear-content"}

// withPipedPaths reads "Get-Item a | Remove-Item" as "Remove-Item -Path a". Any other call stays as it is.
func (s *scope) withPipedPaths(source, call powershell.Call) powershell.Call {
	if len(call.Words) == 0 || !slices.Contains(pipedFileCmdlets, cmdletName(call.Words[0].Keyword())) {
		return call
	}
	paths := s.listedPaths(source)
	if len(paths) == 0 {
		return call
	}
	parameter := textWord("-Path")
	parameter.IsBare = true
	call.Words = append(slices.Clone(call.Words), parameter)
	for i, path := range paths {
		word := textWord(path)
		word.FollowsComma = i > 0
		call.Words = append(call.Words, word)
	}
	return call
}

// listedPaths returns the paths and patterns that Get-Item or Get-ChildItem lists.
// It returns none if a parameter such as -Filter picks among them.
func (s *scope) listedPaths(call powershell.Call) []string {
	if len(call.Words) == 0 {
		return nil
	}
	name := cmdletName(call.Words[0].Keyword())
	if name != "get-item" && name != "get-childitem" {
		return nil
	}
	bound, ok := signature{"path", "literalpath", "force recurse"}.bind(s.arguments(call.Words[1:]))
	if !ok {
		return nil
	}
	paths := bound.paths("path")
	if !bound.has("path") {
		paths = []string{"."}
	}
	for i, path := range paths {
		if name == "get-childitem" && isFolder(absolutePath(s.dir, path)) {
			paths[i] = path + "/*"
		}
	}
	return paths
}

func textWord(text string) powershell.Word {
	return powershell.Word{Parts: []powershell.Part{{Kind: powershell.Text, Text: text}}}
}

package shell

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
)

// windowsScript returns, as PowerShell, the script that one of Windows' shells is given as text.
func (c Command) windowsScript() (string, bool) {
	if c.Name == "cmd" {
		return c.cmdScript()
	}
	return c.powerShellScript()
}

// powerShellScript returns the script that pwsh or powershell is given as text.
func (c Command) powerShellScript() (string, bool) {
	optionsWithValue := []string{"-executionpolicy", "-ep", "-windowstyle", "-inputformat", "-outputformat"}
	for i := 0; i < len(c.Args); i++ {
		option := strings.ToLower(c.Args[i])
		rest := c.Args[i+1:]
		abbreviates := func(name string) bool { return len(option) > 1 && strings.HasPrefix(name, option) }
		switch {
		case option == "-" || (abbreviates("-command") && slices.Equal(rest, []string{"-"})):
			return c.Input, c.Input != ""
		case abbreviates("-command"):
			return strings.Join(rest, " "), true
		case abbreviates("-encodedcommand") && len(rest) > 0:
			return decodeCommand(rest[0])
		case abbreviates("-file") || abbreviates("-workingdirectory") || option == "-wd":
			return "", false
		case slices.ContainsFunc(optionsWithValue, abbreviates):
			i++
		case !strings.HasPrefix(option, "-"):
			// Windows PowerShell takes the rest for a command, and pwsh for a file.
			return strings.Join(c.Args[i:], " "), c.Name == "powershell"
		}
	}
	return c.Input, c.Input != ""
}

func decodeCommand(encoded string) (string, bool) {
	wide, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return "", false
	}
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder().Bytes(wide)
	return string(text), err == nil
}

// cmdScript returns what follows "cmd /c", written as PowerShell, which has aliases for cmd's file commands.
func (c Command) cmdScript() (string, bool) {
	// Git Bash needs the slash doubled.
	start := slices.IndexFunc(c.Args, func(arg string) bool {
		return strings.EqualFold(arg, "/c") || strings.EqualFold(arg, "//c")
	})
	if start < 0 {
		return "", false
	}
	words := slices.Clone(c.Args[start+1:])
	for i, word := range words {
		if len(words) > 1 && strings.Contains(word, " ") {
			words[i] = `"` + word + `"`
		}
	}
	return cmdToPowerShell(strings.Join(words, " ")), true
}

var (
	// cmdTokenPattern captures a separator, a joining of streams, a redirect or a word.
	cmdTokenPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(&&|\|\||[&|()])|(\d?>&\d)|(\d?>>?)|((?:"[^"]*"?|\^.|[^\s"&|>()])+)`)
	})
	cmdVariablePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[^% ]+%`) })
	cmdSwitchPattern   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^/-?[A-Za-z]$`) })
)

func cmdToPowerShell(line string) string {
	var script strings.Builder
	program := ""
	followsRedirect := false
	openGroups := 0
	for _, match := range cmdTokenPattern().FindAllStringSubmatch(line, 3*maxWords) {
		token := match[0]
		isSeparator := match[1] != ""
		isWord := match[4] != ""
		switch {
		case token == "(" && program == "":
			openGroups++
			token = ""
		case token == ")" && openGroups > 0:
			openGroups--
			token = ""
		case token == "(" || token == ")":
			token = cmdWord(token)
		case isSeparator:
			program = ""
			if token == "&" {
				token = ";"
			}
		case !isWord:
		case followsRedirect:
			token = cmdWord(token)
		case program == "":
			program = strings.ToLower(strings.TrimPrefix(token, "@"))
			token = cmdProgram(program)
		case program == "echo" || program == "set":
			token = ""
		case cmdletName(program) != program && cmdSwitchPattern().MatchString(token):
			token = ""
		default:
			token = cmdWord(token)
		}
		followsRedirect = match[3] != ""
		script.WriteString(token + " ")
	}
	return script.String()
}

func cmdProgram(program string) string {
	switch program {
	case "echo", "set":
		// echo keeps quotes and spaces that the tokens have lost.
		return "echo '" + Unknown + "'"
	case "call":
		return "& 'command'"
	default:
		return "& " + cmdWord(program)
	}
}

// cmdWord quotes one of cmd's words for PowerShell.
func cmdWord(word string) string {
	word = cmdVariablePattern().ReplaceAllString(word, Unknown)
	return "'" + strings.NewReplacer(`"`, "", "^^", "^", "^", "", "'", "''").Replace(word) + "'"
}

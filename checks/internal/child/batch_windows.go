package child

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// quoteForBatchFile makes a launcher such as npm.cmd get its arguments as text. Windows gives
// such a file to cmd, which would otherwise run what follows a & in an argument.
func quoteForBatchFile(cmd *exec.Cmd) error {
	extension := strings.ToLower(filepath.Ext(cmd.Path))
	if extension != ".cmd" && extension != ".bat" {
		return nil
	}
	var words []string
	for _, word := range append([]string{filepath.Clean(cmd.Path)}, cmd.Args[1:]...) {
		// No quoting keeps cmd from expanding %NAME%, or from ending the command with its line.
		if strings.ContainsAny(word, "%\r\n") {
			return fmt.Errorf("%.100q cannot be passed to the batch file %s", word, cmd.Path)
		}
		words = append(words, quoteForCmd(word))
	}
	cmd.Path = filepath.Join(os.Getenv("SystemRoot"), "System32", "cmd.exe")
	cmd.SysProcAttr.CmdLine = `cmd.exe /d /v:off /s /c "` + strings.Join(words, " ") + `"`
	return nil
}

func quoteForCmd(word string) string {
	if word != "" && !strings.ContainsAny(word, " \t\"&|<>()^!,;=") {
		return word
	}
	// A doubled quote stays inside the quotes for cmd. Backslashes before a quote are doubled for the program.
	pieces := strings.Split(word, `"`)
	for i, piece := range pieces {
		pieces[i] += piece[len(strings.TrimRight(piece, `\`)):]
	}
	return `"` + strings.Join(pieces, `""`) + `"`
}

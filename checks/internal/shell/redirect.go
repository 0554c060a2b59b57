package shell

import (
	"cmp"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Redirect is output that goes to a file.
type Redirect struct {
	// Path is absolute, or empty if it is not known.
	Path string
	// Stdout is false if only another stream goes there, as with "2>".
	Stdout bool
	// Append is set if the file keeps its content, as with ">>".
	Append bool

	// target is the file as the command line names it.
	target string
}

// IsDevice reports whether the output goes to something like /dev/null.
func (r Redirect) IsDevice() bool { return isDevice(cmp.Or(r.target, r.Path)) }

func isDevice(path string) bool {
	// /dev/shm holds ordinary files, and ".." can lead out of /dev.
	mayBeOrdinary := strings.HasPrefix(path, "/dev/shm/") || strings.Contains(path, "..")
	return strings.HasPrefix(path, "/dev/") && !mayBeOrdinary
}

// outputRedirects lists the files that a statement sends its output to.
func (s *scope) outputRedirects(statement *syntax.Stmt) []Redirect {
	var found []Redirect
	for _, redirect := range statement.Redirs {
		operator := redirect.Op.String()
		if !strings.Contains(operator, ">") {
			continue
		}
		target := s.expand(redirect.Word)
		// After >&, a number or a dash is a stream. Anything else is a file.
		isStream := redirect.Op == syntax.DplOut && strings.Trim(target, "0123456789-") == ""
		if isStream {
			continue
		}
		found = append(found, Redirect{
			Path:   absolutePath(s.dir, target),
			Stdout: redirect.N == nil || redirect.N.Value == "1",
			Append: strings.Contains(operator, ">>") || redirect.Op == syntax.RdrInOut,
			target: target,
		})
	}
	return found
}

// hereDocument returns the text that a statement reads from << or <<<.
func (s *scope) hereDocument(statement *syntax.Stmt) string {
	for _, redirect := range statement.Redirs {
		if redirect.Op == syntax.WordHdoc {
			return s.expand(redirect.Word) + "\n"
		}
		if redirect.Hdoc == nil {
			continue
		}
		// A quoted delimiter, as in <<'EOF' or <<\EOF, keeps the body as it is.
		delimiter := redirect.Word.Lit()
		isQuoted := delimiter == "" || strings.Contains(delimiter, `\`)
		if isQuoted {
			return redirect.Hdoc.Lit()
		}
		return s.expandParts(redirect.Hdoc.Parts, escapesInHereDocument)
	}
	return ""
}

package rules

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

var (
	// unresolvedSigns are how dynamic languages say that a name or a signature is missing.
	unresolvedSigns = []string{
		"is not a function", "is not a constructor", "is not defined", "Cannot find module", "does not provide an export", "undefined: ",
		"AttributeError: ", "ImportError: ", "ModuleNotFoundError: ", "NameError:", "positional argument", "unexpected keyword argument", "takes no arguments",
		"undefined method", "uninitialized constant", "wrong number of arguments", "unknown keyword", "LoadError",
		"Call to undefined", "Error: Class \"", "Undefined constant", "Too few arguments", "error[E0",
	}
	// resolvedSigns show that the code ran, and gave the wrong thing.
	resolvedSigns = []string{
		"AssertionError", "Failed asserting", "'NoneType' object", "'int' object", "'str' object", "'list' object", "'dict' object", "'tuple' object", "'bool' object",
		"'float' object", "'set' object", "'bytes' object",
		"' for nil", "for an instance of Integer", ":Integer", ":String",
	}
)

func hasAny(text string, signs []string) bool {
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
}

func isUnresolved(message string) bool {
	// Go prints a test's own words after its place; its compiler adds a column.
	if _, words, ok := strings.Cut(message, "_test.go:"); ok && strings.HasPrefix(strings.TrimLeft(words, "0123456789"), ": ") {
		return false
	}
	return hasAny(message, unresolvedSigns) && !hasAny(message, resolvedSigns)
}

func errorLine(message string) string {
	lines := strings.Split(message, "\n")
	return strings.TrimSpace(lines[max(0, slices.IndexFunc(lines, func(line string) bool { return hasAny(line, unresolvedSigns) }))])
}

// place is a line of a file that is named from the root.
type place struct {
	file string
	line int
}

// faultsOf returns where a failure lies in production code, so that an edit there may be its repair.
func (t *trial) faultsOf(run evidence.Record, f evidence.Failure) (faults []place) {
	// These are placed at the function, though it is the call that does not fit.
	if hasAny(f.Message, []string{"wrong number of arguments", "Too few arguments"}) {
		return nil
	}
	previous := ""
	for line := range strings.Lines(f.Message) {
		// rustc also points at the definition that a wrong call does not fit.
		isNote := strings.HasPrefix(previous, "note:") || strings.HasPrefix(previous, "help:") || strings.Contains(line, ":::")
		previous = line
		for _, word := range strings.FieldsFunc(strings.ReplaceAll(line, `", line `, ":"), func(r rune) bool { return strings.ContainsRune(" \t\n()'\"", r) }) {
			file, rest, _ := strings.Cut(strings.TrimPrefix(word, "file://"), ":")
			number, err := strconv.Atoi(strings.TrimRight(strings.Split(rest, ":")[0], ","))
			if isNote || err != nil || source.LanguageOf(file) != t.project.language {
				continue
			}
			if name, found := t.locate(run, file); found && t.isProduction(place{name, number}) {
				faults = append(faults, place{name, number})
			}
		}
	}
	return faults
}

func (t *trial) isProduction(at place) bool {
	if source.IsTestPath(at.file) || hasAny(at.file, []string{"node_modules/", "vendor/", "site-packages/"}) {
		return false
	}
	f := t.before
	if at.file != t.Path {
		f = t.project.outline(at.file)
	}
	return f == nil || !slices.ContainsFunc(f.Decls, func(d *source.Decl) bool { return d.ForTests && spans(d, at.line) })
}

func spans(d *source.Decl, line int) bool {
	return line >= d.Line() && line <= int(d.Tokens[len(d.Tokens)-1].Line)
}

// locate finds a file that a runner names: in full, or from where it ran, or from a package.
func (t *trial) locate(run evidence.Record, file string) (string, bool) {
	file = strings.ReplaceAll(file, `\`, "/")
	crate, _ := t.project.nearest(t.Path, cargoFile)
	candidates := []string{path.Join(run.Dir, file), path.Join(path.Dir(t.Path), file), path.Join(crate, file), path.Clean(file)}
	if inside, ok := strings.CutPrefix(file, t.Root+"/"); ok {
		candidates = []string{path.Clean(inside)}
	} else if path.IsAbs(file) {
		return "", false
	}
	for _, name := range candidates {
		if name == t.Path || t.project.text(name) != "" {
			return name, true
		}
	}
	// A reporter does not say where it ran.
	fits := slices.DeleteFunc(slices.Clone(t.project.all()), func(name string) bool { return !strings.HasSuffix(name, "/"+path.Clean(file)) })
	if len(fits) != 1 {
		return "", false
	}
	return fits[0], true
}

// FailsOnAssertion reports whether any test of a run got as far as checking something.
func FailsOnAssertion(run evidence.Record) bool {
	return slices.ContainsFunc(run.Failures(), func(f evidence.Failure) bool { return f.Test.Name != "" && !isUnresolved(f.Message) })
}

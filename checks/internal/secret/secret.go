// Package secret takes credentials out of a command and its output, before either is stored or shown.
package secret

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// Mask stands where a secret was.
const Mask = "***"

// shortestValue keeps values such as "1" and "true" from being masked wherever they occur.
const shortestValue = 6

// Filter knows the secrets of one command.
type Filter struct {
	// Command is the command without them.
	Command string
	// values may be secret. credentials are those of them that surely are.
	values, credentials []string
	traces              []Trace
}

// NewFilter reads a command line that runs in dir, with this process's environment.
func NewFilter(command, dir string) Filter {
	var f Filter
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if NamesCredential(name) {
			f.learn(value, true, dir)
		}
		if strings.Contains(value, "@") {
			f.learnForms(value, dir)
		}
	}
	f.learnForms(command, dir)
	// Only the shell's grammar tells env "A=b c" from sh -c "A=b c". The patterns below serve where it cannot be read.
	commands, _ := shell.Parse(command, dir)
	for _, c := range commands {
		for name, value := range c.Variables {
			f.learn(value, NamesCredential(name), dir)
			if strings.Contains(value, " ") {
				command = strings.ReplaceAll(command, name+"="+value, name+"="+Mask)
			}
		}
	}
	maskSetting := func(name, value string) string {
		value = strings.Trim(value, `"'`)
		f.learn(value, NamesCredential(name), dir)
		// A=${B:-c} has the value c unless B is set.
		if _, fallback, found := strings.Cut(value, ":-"); found {
			f.learn(strings.TrimSuffix(fallback, "}"), NamesCredential(name), dir)
		}
		return Mask
	}
	command = replaceValues(variables(), command, maskSetting)
	command = replaceValues(credentialOptions(), command, maskSetting)
	command = replaceValues(logins(), command, func(_, login string) string {
		_, password, _ := strings.Cut(strings.Trim(login, `"'`), ":")
		f.learn(strings.Trim(password, `"'`), true, dir)
		return Mask
	})
	f.Command = f.Name(command)
	return f
}

// learn passes over the path of a file, by which a failure is traced to its place.
func (f *Filter) learn(value string, isCredential bool, dir string) {
	if len(value) < shortestValue || isPath(value, dir) {
		return
	}
	f.values = append(f.values, value)
	// A password such as "postgres" is also a word in the names of tests and folders.
	isWord := !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLower(r) })
	if isCredential && !isWord {
		f.credentials = append(f.credentials, value)
	}
}

// learnForms notes the credentials inside a text, since the output may show one without its label or address.
func (f *Filter) learnForms(text, dir string) {
	replaceForms(text, func(credential string) string {
		f.learn(credential, true, dir)
		return Mask
	})
}

func isPath(value, dir string) bool {
	if !filepath.IsAbs(value) {
		value = filepath.Join(dir, value)
	}
	_, err := os.Stat(value)
	return err == nil
}

// Text masks the values of the command's variables in its output, and whatever has the form of a credential.
func (f Filter) Text(text string) string { return maskForms(maskAll(text, f.learnFrom(text).values)) }

// Name is [Filter.Text] for the name of a test or a file. It keeps what may be no secret, as in RUN=TestAdd.
func (f Filter) Name(name string) string {
	return maskForms(maskAll(name, f.learnFrom(name).credentials))
}

func maskAll(text string, values []string) string {
	// One value may hold another.
	longestFirst := func(a, b string) int { return cmp.Compare(len(b), len(a)) }
	for _, value := range slices.SortedFunc(slices.Values(values), longestFirst) {
		text = strings.ReplaceAll(text, value, Mask)
	}
	return text
}

// NamesCredential reports whether a variable or an option is named as one that holds a secret.
func NamesCredential(name string) bool {
	name = strings.ToLower(strings.TrimRight(name, " =")) + "_"
	marks := []string{"key_", "token_", "secret", "password", "passwd", "_pass_", "_pwd_", "auth_", "credential", "cookie", "dsn_"}
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(name, mark) })
}

// replaceValues replaces the second group of each match. The first group is its name.
func replaceValues(pattern *regexp.Regexp, text string, replace func(name, value string) string) string {
	var result strings.Builder
	end := 0
	for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
		result.WriteString(text[end:at[4]])
		result.WriteString(replace(text[at[2]:at[3]], text[at[4]:at[5]]))
		end = at[5]
	}
	return result.String() + text[end:]
}

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

package secret

import (
	"slices"
	"strings"
)

// shellWord is quoted text, a command's output, or characters up to a separator.
const shellWord = `(?:"[^"]*"|'[^']*'|\$\([^)]*\)|\\.|[^\s;&|)"'])+`

// In each pattern the first group is a name, and the second its value.
var (
	// variables are A=b, --env=A=b and PowerShell's $env:A = "b".
	variables = lazyPattern(`(?:^|[\s;&|("'=` + "`" + `])((?i:\$env:)\w+\s*=\s*|[A-Za-z_]\w*=)(` + shellWord + `)`)
	// credentialOptions are --token a and -Dapi.key=a.
	credentialOptions = lazyPattern(`(?i)\s(-[\w.-]*(?:key|token|secret|password|passwd))(?:=| +)((?:"[^"]*"|'[^']*'|[^\s;&|)"'-])(?:` + shellWord + `)?)`)
	// addresses have a password, as postgres://user:password@host does.
	addresses = lazyPattern(`://([^\s/:@]*):([^\s/]+)@`)
	// labelled values follow a word that says what they are, as in "Bearer a1b2c3d4" and "api_key": "a1b2c3d4".
	labelled = lazyPattern(`(?i)(bearer|basic|token|secret|passw(?:or)?d|(?:api|access|private)[ _-]?key)["']?[ :=]+["']?([\w+/=~-]{8,})`)
	// issued tokens begin with the mark of their issuer.
	issued = lazyPattern(`(^|[^\w-])((?:gh[pousr]_|github_pat_|glpat-|npm_|sk-|[sr]k_(?:live|test)_|xox[a-z]-|AKIA|ASIA|AIza|eyJ)[\w.-]{16,})`)
	// privateKeys end with their footer, or where the text was cut.
	privateKeys = lazyPattern(`(-----BEGIN [A-Z ]*PRIVATE KEY-----)([^-]+)`)
)

// maskForms masks what is a credential by its form, whatever the command was.
// A pattern is compiled only for a text that it may match, since a run has thousands of names.
func maskForms(text string) string {
	mask := func(_, _ string) string { return Mask }
	if strings.Contains(text, "://") {
		text = replaceValues(addresses(), text, mask)
	}
	if strings.Contains(text, "PRIVATE KEY") {
		text = replaceValues(privateKeys(), text, mask)
	}
	if slices.ContainsFunc(strings.Fields(text), looksRandom) {
		text = replaceValues(issued(), text, maskIfRandom)
		text = replaceValues(labelled(), text, maskIfRandom)
	}
	return text
}

// maskIfRandom keeps words, as in "unexpected token identifier".
func maskIfRandom(_, value string) string {
	if looksRandom(value) {
		return Mask
	}
	return value
}

func looksRandom(word string) bool {
	const shortest = 8
	return len(word) >= shortest && (strings.ContainsAny(word, "0123456789") || strings.HasPrefix(word, "AKIA"))
}

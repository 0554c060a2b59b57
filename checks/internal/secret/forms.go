package secret

import (
	"slices"
	"strings"
)

const (
	// quotedText may be inside other quotes, as in sh -c "A=\"b c\" jest".
	quotedText = `"(?:\\.|[^"\\])*"|\\"[^"]*"|'[^']*'`
	// commandOutput is $(a), or the same in backticks.
	commandOutput = `\$\([^)]*\)|\x60[^\x60]*\x60`
	// shellWord goes on to the first separator outside those.
	shellWord = `(?:` + quotedText + `|` + commandOutput + `|\\.|[^\s;&|)"'])+`
	// credentialEnding ends the name of an option or a label. The short words have other meanings alone, as in "PASS".
	credentialEnding = `token|secret|passw(?:or)?d|(?:api|access|private|secret) ?key|[_.-](?:key|pass|pwd|auth)`
)

// In each pattern the first group is a name, and the second its value.
var (
	// variables are A=b, A+=b, --env=A=b and PowerShell's $env:A = "b".
	variables = lazyPattern(`(?:^|[\s;&|("'=\x60])((?i:\$env:)\w+\s*=\s*|[A-Za-z_]\w*\+?=)(` + shellWord + `)`)
	// credentialOptions are --token a and -Dapi.key=a.
	credentialOptions = lazyPattern(`(?i)\s(-[\w.-]*(?:key|` + credentialEnding + `))(?:=| +)` +
		`((?:` + quotedText + `|[^\s;&|)"'-])(?:` + shellWord + `)?)`)
	// logins are those of curl -u me:password. The same option of other programs is no secret, as in docker run -u 0:0.
	logins = lazyPattern(`(\bcurl\b(?:` + quotedText + `|[^;&|])*?\s(?:-[a-zA-Z]*[uU]|--(?:proxy-)?user)[ =]*)` +
		`("[^":]*:[^"]*"|'[^':]*:[^']*'|[^\s:]*:` + shellWord + `)`)
	// addresses have a password, as postgres://user:password@host does. Digits and a slash are a port and a path.
	addresses = lazyPattern(`://([^\s/:@]*):([^\s/]+|\d*[^\s/\d][^\s"'@]*)@`)
	// mySQLAddresses have no scheme: user:password@tcp(host).
	mySQLAddresses = lazyPattern(`(\w):([^\s:]+)@(?:tcp|unix)\(`)
	// users may be tokens, as in https://a1b2c3d4@host.
	users = lazyPattern(`(://)([^\s/:@]+)@`)
	// labelled values follow a word that says what they are, as in "Bearer a1b2c3d4" and "api_key": "a1b2c3d4".
	labelled = lazyPattern(`(?i)(bearer|basic|` + credentialEnding + `)[\\"']*[ :=][ :=>\[\\"']*([^\s\\"',;:&()\[\]{}<>]{8,})`)
	// issued tokens begin with the mark of their issuer.
	issued = lazyPattern(`(^|[^\w-])((?:gh[pousr]_|github_pat_|glpat-|npm_|sk-|[sr]k_(?:live|test)_|xox[a-z]-|AKIA|ASIA|AIza|eyJ)[\w.-]{16,})`)
	// privateKeys end with their footer, or where the text was cut.
	privateKeys = lazyPattern(`(-----BEGIN [A-Z ]*PRIVATE KEY-----)([^-]+)`)
)

// replaceForms replaces what is a credential by its form, whatever the command was.
// A pattern is compiled only for a text that it may match, since a run has thousands of names.
func replaceForms(text string, replace func(credential string) string) string {
	always := func(_, value string) string { return replace(value) }
	// This keeps words, as in "unexpected token identifier".
	ifRandom := func(_, value string) string {
		if looksRandom(value) {
			return replace(value)
		}
		return value
	}
	if strings.Contains(text, "@") {
		text = replaceValues(addresses(), text, always)
		text = replaceValues(mySQLAddresses(), text, always)
		text = replaceValues(users(), text, ifRandom)
	}
	if strings.Contains(text, "PRIVATE KEY") {
		text = replaceValues(privateKeys(), text, always)
	}
	if slices.ContainsFunc(strings.Fields(text), looksRandom) {
		text = replaceValues(issued(), text, ifRandom)
		text = replaceValues(labelled(), text, ifRandom)
	}
	return text
}

func maskForms(text string) string {
	return replaceForms(text, func(string) string { return Mask })
}

func looksRandom(word string) bool {
	const shortest = 8
	return len(word) >= shortest && (strings.ContainsAny(word, "0123456789") || strings.HasPrefix(word, "AKIA"))
}

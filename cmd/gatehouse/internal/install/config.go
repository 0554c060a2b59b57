package install

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	ownFolder  = ".gatehouse"
	configFile = ownFolder + "/config.toml"
)

// defaultConfig sets state.edits because its default, "warn", is only for projects that relied on it.
const defaultConfig = `# gatehouse's settings; commit this file. Remove a # to use a line.

# Only warn when the agent stops with planned files untouched.
# stop = "warn"
# How to run the tests, if it is not detected.
# test.command = "npm test"

[state]
# Block edits that rewind a workflow.
edits = "block"
`

// earlierDefaultConfig is what init used to write.
const earlierDefaultConfig = `# gatehouse's settings; commit this file. A commented line shows the default.

# What planned files that are still owed do when the agent stops: "block", "warn" or "off".
# stop = "block"
# What a check that cannot be made does: "allow" or "block".
# on_unknown = "allow"

[state]
# Hold partial edits of the workflow state to the same rules as whole writes.
edits = "block"
`

const tddTable = `[tdd]
enabled = true
# A model for the edits that rules cannot decide: "cli" (your Claude Code login) or "api".
# judge = "off"
`

const judgeAdvice = `The TDD gate asks no model. To have one judge what its rules cannot, ` +
	`set judge = "cli" (your Claude Code login) or "api" (a key) under [tdd] in ` + configFile + ". " +
	"Each such edit then sends the file before and after, the last test run, " +
	"the agent's todos and your instructions.md to Anthropic."

// addConfig gives the default configuration if there is none, and turns the TDD gate on if that is wanted.
func addConfig(text string, wantTDD bool, checks []report.Check) (string, error) {
	if text == "" {
		text = defaultConfig + commentedChecks(checks)
	}
	enabled, err := enablesTDD(text)
	if err != nil {
		return "", err
	}
	if enabled || !wantTDD {
		return text, nil
	}
	text = enableTDD(text)
	// This edit does not work on every way of writing TOML, such as an inline table.
	enabled, err = enablesTDD(text)
	if err != nil || !enabled {
		return "", errors.New("set tdd.enabled = true there by hand")
	}
	return text, nil
}

func commentedChecks(checks []report.Check) string {
	text := ""
	for _, check := range checks {
		text += fmt.Sprintf("\n# Work is not done until this has passed.\n# [[done.check]]\n# name = %q\n# command = %q\n", check.Name, check.Command)
	}
	return text
}

// enableTDD makes "enabled = true" the first key of the [tdd] table, and keeps every other line.
func enableTDD(text string) string {
	lines := slices.Collect(strings.Lines(text))
	header := slices.IndexFunc(lines, func(line string) bool { return tableOf(line) == "tdd" })
	if header < 0 {
		return appendTable(text, tddTable)
	}
	newline := newlineOf(text)
	edited := slices.Clone(lines[:header])
	edited = append(edited, strings.TrimRight(lines[header], "\r\n")+newline, "enabled = true"+newline)
	inTable := true
	for _, line := range lines[header+1:] {
		if tableOf(line) != "" {
			inTable = false
		}
		isOldValue := inTable && strings.HasPrefix(strings.TrimSpace(line), "enabled")
		if !isOldValue {
			edited = append(edited, line)
		}
	}
	return strings.Join(edited, "")
}

func enablesTDD(text string) (bool, error) {
	var config struct{ TDD struct{ Enabled bool } }
	err := toml.Unmarshal([]byte(text), &config)
	return config.TDD.Enabled, withLineNumber(err)
}

// removeDefaultConfig removes a configuration that nobody has changed.
func removeDefaultConfig(text string) (string, error) {
	withLF := strings.ReplaceAll(text, "\r\n", "\n")
	suggested := regexp.MustCompile(`\n# Work is not done until this has passed\.\n# \[\[done\.check]]\n# name = .*\n# command = .*\n`)
	withLF = suggested.ReplaceAllString(withLF, "")
	for _, generated := range []string{defaultConfig, earlierDefaultConfig} {
		if withLF == generated || withLF == appendTable(generated, tddTable) {
			return "", nil
		}
	}
	return text, nil
}

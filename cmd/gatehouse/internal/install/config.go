package install

import (
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

const configFile = ".gatehouse/config.toml"

const stockConfig = `# gatehouse's settings; commit this file. A commented line shows the default.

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

const judgeAdvice = `The TDD gate asks no model. To have one judge what its rules cannot, set judge = "cli" (your Claude Code login) or "api" (a key) under [tdd] in ` +
	configFile + ". Each such edit then sends the file before and after, the last test run, the agent's todos and your instructions.md to Anthropic."

func withConfig(text string, tdd bool) (string, error) {
	if text == "" {
		text = stockConfig
	}
	enabled, err := enablesTDD(text)
	if !tdd || enabled || err != nil {
		return text, err
	}
	lines := slices.Collect(strings.Lines(text))
	header := slices.IndexFunc(lines, func(line string) bool { return tableOf(line) == "tdd" })
	if header < 0 {
		text = appendTable(text, tddTable)
	} else {
		end := header + 1
		for end < len(lines) && tableOf(lines[end]) == "" {
			end++
		}
		keys := slices.DeleteFunc(slices.Clone(lines[header+1:end]), func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "enabled") })
		opening := strings.TrimRight(lines[header], "\r\n") + newlineOf(text) + "enabled = true" + newlineOf(text)
		text = strings.Join(slices.Concat(lines[:header], []string{opening}, keys, lines[end:]), "")
	}
	if enabled, err := enablesTDD(text); !enabled || err != nil {
		return "", errors.New("set tdd.enabled = true there by hand")
	}
	return text, nil
}

func enablesTDD(text string) (bool, error) {
	var config struct{ TDD struct{ Enabled bool } }
	err := toml.Unmarshal([]byte(text), &config)
	return config.TDD.Enabled, describeTOML(err)
}

// withoutConfig removes a configuration that nobody has changed.
func withoutConfig(text string) (string, error) {
	if plain := strings.ReplaceAll(text, "\r\n", "\n"); plain == stockConfig || plain == appendTable(stockConfig, tddTable) {
		return "", nil
	}
	return text, nil
}

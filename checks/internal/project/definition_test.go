package project

import (
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

func TestABadCheckOrRuleIsNamedWithItsLine(t *testing.T) {
	const good = "# first\r\n[[done.check]]\r\nname = 'a'\r\ncommand = 'true'\r\n"
	for text, want := range map[string]string{
		good + "[[done.check]]\ncommand = 'x'":                                "line 5: done.check: it has no name",
		good + "[[ done.check ]]\nname = 'b'":                                 "line 5: done.check: it has no command",
		good + "[[done.check]]\nname = 'a'\ncommand = 'x'":                    `line 5: done.check: another check has the name "a"`,
		good + "when = ['src/[a']":                                            `line 2: done.check: "src/[a" is no pattern`,
		good + `when = ['src\*.py']`:                                          "has a backslash",
		good + "when = ['!docs']":                                             "begins with !",
		good + "\n[[done.rule]]\nwhen = ['a']":                                `line 6: done.rule: it has no "needs"`,
		"[done]\n\nrule = [{when = ['a'], needs = ['b']}, {needs = ['b']}]\n": `line 3: done.rule: it has no "when"`,
	} {
		var config Config
		if err := toml.Unmarshal([]byte(text), &config); err != nil {
			t.Fatal(err)
		}
		if err := config.checkDefinitionOfDone(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestACheckMustBeAbleToFail(t *testing.T) {
	for command, isRefused := range map[string]bool{
		"mypy src || true":                        true,
		"mypy src 2>&1 | tail -5":                 true,
		"ruff check; mypy src":                    true,
		"ruff check\r\nmypy src":                  true,
		"ruff check &&\n  mypy \\\n src":          false,
		"set -e\nruff check\nmypy src":            false,
		"git ls-files '*.sh' | xargs lint":        false,
		`find . -exec lint \; -name "a;b"`:        false,
		"! grep -r 'x | tail' src":                false,
		"for f in *.sh; do lint $f || exit; done": false,
	} {
		if fault := hiddenFailureIn(command); (fault != "") != isRefused {
			t.Errorf("%q: got %q", command, fault)
		}
	}
}

func TestGlobs(t *testing.T) {
	for glob, want := range map[string]bool{"db": true, "db/": true, "./db/*/*.sql": true, "/db/**": true, "**/*.sql": true, "*.sql": true, "/*.sql": false, "1.sql": false, "d": false} {
		if got := (Globs{glob}).Match("db/old/1.sql"); got != want {
			t.Errorf("%s: got %v", glob, got)
		}
	}
}

package audit

import (
	"errors"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// maxFilters bounds the filters and scripts of one file, because each is compared with all the others.
const maxFilters = 1000

var errTooManyFilters = errors.New("the settings have too many filters")

// testFilters is what one settings file says about which tests run.
type testFilters struct {
	// excludes leave tests out, and includes name the files to look in. selects choose tests by name or tag.
	excludes, includes, selects []string
	// script is the words of the command that runs the tests, or the runner's standing options.
	script []string
}

func readTestFilters(format *settingsFormat, text string) (testFilters, error) {
	var filters testFilters
	if strings.TrimSpace(text) == "" {
		return filters, nil
	}
	settings, err := format.read(strings.TrimPrefix(text, "\ufeff"))
	if err != nil {
		return filters, err
	}
	scripts := 0
	for _, setting := range settings {
		if strings.HasPrefix(setting.key, ".scripts.") {
			scripts++
		}
		// A project's filters share the tests out among the projects.
		if setting.value == "" || strings.Contains(setting.key, ".projects") {
			continue
		}
		switch {
		case setting.hasKey(format.excludes):
			filters.excludes = append(filters.excludes, setting.value)
		case setting.hasKey(format.includes):
			filters.includes = append(filters.includes, setting.value)
		case setting.hasKey(format.selects):
			filters.selects = append(filters.selects, setting.value)
		case setting.hasKey(format.commands) && strings.HasPrefix(setting.value, "not "):
			// One argument from a list, as in ["-k", "not slow"].
			filters.script = append(filters.script, setting.value)
		case setting.hasKey(format.commands):
			filters.script = append(filters.script, splitArguments(setting.value)...)
		}
	}
	filters.addOptions()
	if scripts+len(filters.excludes)+len(filters.includes)+len(filters.selects) > maxFilters {
		return testFilters{}, errTooManyFilters
	}
	return filters, nil
}

// addOptions reads the filters among the words of the script.
func (f *testFilters) addOptions() {
	const (
		excludeOptions = "--ignore --ignore-glob --deselect --exclude --exclude-pattern --exclude-group --grep-invert " +
			"--testPathIgnorePatterns --test-skip-pattern --path-ignore-patterns --skip -skip"
		selectOptions = "-k -t --grep --fgrep --testNamePattern --test-name-pattern --testPathPattern --testPathPatterns " +
			"--tag --example -run"
	)
	// Options of a linter or a coverage tool in the same script are not the runner's.
	isRunners := len(f.script) > 0 && strings.HasPrefix(f.script[0], "-")
	for i := 0; i < len(f.script); i++ {
		word := f.script[i]
		switch {
		case isRunnerName(word):
			isRunners = true
			continue
		case isOneOf(word, "&& || ; |"):
			isRunners = false
		}
		if !isRunners {
			continue
		}
		option, value, hasValue := strings.Cut(word, "=")
		if !hasValue && i+1 < len(f.script) {
			value = f.script[i+1]
		}
		switch {
		case isOneOf(option, excludeOptions):
			f.excludes = append(f.excludes, value)
		case isOneOf(option, selectOptions), option == "-m" && strings.HasPrefix(value, "not "):
			f.selects = append(f.selects, value)
		case option == "--pattern":
			f.includes = append(f.includes, value)
		case !strings.HasPrefix(word, "-") && source.IsTestPath(word) && !isOneOf(f.script[i-1], "-r --require --import"):
			f.includes = append(f.includes, word)
			continue
		default:
			continue
		}
		if !hasValue {
			i++
		}
	}
}

func isRunnerName(word string) bool {
	return isOneOf(word, "jest vitest mocha _mocha playwright pytest rspec phpunit ava tap tape jasmine test --test")
}

func isOneOf(word, list string) bool { return slices.Contains(strings.Fields(list), word) }

// runsNothing recognises a script such as "echo ok" or "exit 0".
func (f *testFilters) runsNothing() bool {
	if len(f.script) == 0 {
		return false
	}
	for i, word := range f.script {
		startsCommand := i == 0 || isOneOf(f.script[i-1], "&& || |") || strings.HasSuffix(f.script[i-1], ";")
		if startsCommand && !isOneOf(word, "echo true exit :") {
			return false
		}
	}
	return true
}

package runners

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gatehouse/gatehouse/checks/internal/secret"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// Conditions are the options and variables of a step that are not known to be harmless. A value may be a secret,
// so each is kept as a name and a short digest. The lists are in order.
type Conditions struct {
	// Limits are known to leave tests out, as -short does.
	Limits []string `json:"limits,omitempty"`
	// Extras are known only to add tests or checks, as -race does.
	Extras []string `json:"extras,omitempty"`
	// Options are the others, and Variables those that the line sets.
	Options   []string `json:"options,omitempty"`
	Variables []string `json:"variables,omitempty"`
	// Tags are Go's build tags.
	Tags []string `json:"tags,omitempty"`
	// StopsEarly is set if the first failure may keep other tests from running.
	StopsEarly bool `json:"stops_early,omitempty"`
}

// These are written without dashes. A runner's row adds its own.
const (
	// harmlessOptions change only what is printed or written, how fast it goes, or where it runs.
	harmlessOptions shell.WordList = "v vv vvv verbose verbosity q qq quiet silent color colors no-color no-colors colour json " +
		"reporter reporters format logger output outputFile* junit* log-junit cov cov-* no-cov cover* no-coverage " +
		"timeout testTimeout test-timeout parallel j jobs workers maxWorkers concurrency ci run watch watchAll no-watch " +
		"passWithNoTests pass-with-no-tests forceExit no-cache force u update updateSnapshot update-snapshots " +
		"if-present r recursive workspaces ws C prefix cwd dir directory root manifest-path"
	stoppingOptions shell.WordList = "x exitfirst maxfail bail b failfast fail-fast max-failures"

	harmlessVariables shell.WordList = "CI TERM NO_COLOR FORCE_COLOR CLICOLOR* COLUMNS DEBUG VERBOSE LOG_LEVEL PATH HOME TMPDIR " +
		"GOCACHE GOMODCACHE GOPATH GOPROXY GOTOOLCHAIN GOMAXPROCS PYTHONPATH PYTHONDONTWRITEBYTECODE PYTHONUNBUFFERED " +
		"VIRTUAL_ENV UV_CACHE_DIR NODE_OPTIONS NODE_NO_WARNINGS RUST_BACKTRACE RUST_LOG CARGO_TARGET_DIR CARGO_TERM_COLOR JAVA_HOME"
	// optionVariables hand a runner more options, or pick its tests.
	optionVariables shell.WordList = "GOFLAGS PYTEST_ADDOPTS SPEC_OPTS SPEC TEST TESTS TESTOPTS ARGS RUN"
)

func (inv Invocation) readConditions() Conditions {
	s := Conditions{StopsEarly: inv.runner.has(stopsAtFailedTarget) && !inv.HasOption("--no-fail-fast")}
	withValue := inv.runner.optionsWithValue()
	for i, arg := range inv.Args {
		option, value, hasValue := strings.Cut(arg, "=")
		if !strings.HasPrefix(arg, "-") || arg == "--" {
			continue
		}
		if !hasValue && withValue.Has(option) && i+1 < len(inv.Args) {
			value = inv.Args[i+1]
		}
		s.add(inv.runner, option, value)
	}
	s.Options = append(s.Options, inv.otherGoals()...)
	recipe, _ := inv.Script()
	for name, value := range inv.givenVariables() {
		switch {
		case optionVariables.Has(name), inv.HasOption(name+"="+value) && inv.fillsRecipe(recipe, name):
			s.Limits = append(s.Limits, setting(name, value))
		case !harmlessVariables.Has(name):
			s.Variables = append(s.Variables, setting(name, value))
		}
	}
	for _, list := range [][]string{s.Limits, s.Extras, s.Options, s.Variables, s.Tags} {
		slices.Sort(list)
	}
	return s
}

func (s *Conditions) add(r Runner, option, value string) {
	name := strings.TrimLeft(option, "-")
	isCluster := r.flagLetters != "" && !strings.HasPrefix(option, "--") && strings.Trim(name, r.flagLetters) == ""
	switch {
	case r.limitOptions.Has(name):
		s.Limits = append(s.Limits, setting(option, value))
	case r.has(namesPackages) && name == "tags":
		s.Tags = strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ' ' })
	case r.extraOptions.Has(name):
		s.Extras = append(s.Extras, setting(name, value))
	case isCluster:
		s.StopsEarly = s.StopsEarly || strings.Contains(name, "x") // pytest -xvs
	case stoppingOptions.Has(name):
		s.StopsEarly = true
	case r.filterOptions.Plus(r.packageOptions).Has(option), harmlessOptions.Plus(r.harmlessOptions).Has(name):
		// The scope has the names and packages that are picked.
	default:
		s.Options = append(s.Options, setting(option, value))
	}
}

func setting(name, value string) string {
	if value == "" || secret.NamesCredential(name) {
		return name
	}
	return name + "=" + digest(value)[:4]
}

func digest(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

func (s Conditions) includes(other Conditions) bool {
	isSameKind := slices.Equal(s.Options, other.Options) && slices.Equal(s.Variables, other.Variables)
	return isSameKind && isSubset(s.Limits, other.Limits) && s.Repeats(other)
}

// Repeats reports whether a test that passes with these conditions has met all that the others asked of it.
func (s Conditions) Repeats(other Conditions) bool {
	return isSubset(
		slices.Concat(other.Extras, other.Tags, other.Options, other.Variables),
		slices.Concat(s.Extras, s.Tags, s.Options, s.Variables),
	)
}

// Narrowing names the options that may have left tests out.
func (s Conditions) Narrowing() []string {
	var names []string
	for _, setting := range slices.Concat(s.Limits, s.Options) {
		name, _, _ := strings.Cut(setting, "=")
		names = append(names, name)
	}
	return names
}

func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(one string) bool { return !slices.Contains(all, one) })
}

// pytestPaths returns the testpaths of pytest's settings, which are all that it runs unless it is given a path.
func (f Folder) pytestPaths() []string {
	key := regexp.MustCompile(`(?m)^testpaths\s*=\s*(\[[^\]]*\]|.*(\n[ \t]+\S.*)*)`)
	for _, file := range []string{"pytest.toml", "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"} {
		if match := key.FindStringSubmatch(f.Read(file)); match != nil && !strings.Contains(match[1], "*") {
			return strings.FieldsFunc(match[1], func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`[],"'`, r) })
		}
	}
	return nil
}

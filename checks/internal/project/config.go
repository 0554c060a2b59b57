package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/gatehouse/gatehouse/checks/textfile"
)

// ConfigFile is optional, and meant to be committed.
const ConfigFile = Folder + "/config.toml"

const configLimit = 256 << 10

// Config is the project's settings. Its zero value is the defaults.
type Config struct {
	// DefaultBranch overrides the search for origin's HEAD, main and master.
	DefaultBranch string `toml:"default_branch"`
	// OnUnknown says what a check that could not be made does to the action.
	OnUnknown choice[onUnknown] `toml:"on_unknown"`
	// Stop says what owed files do when the agent ends its turn.
	Stop choice[strictness] `toml:"stop"`
	// HandOver lists the git commands that count as a hand-over, as a pull request always does.
	HandOver []choice[gitCommand] `toml:"hand_over"`

	// Plans are globs of the files that a branch's check takes for plans, in place of the usual ones.
	Plans []string `toml:"plans"`

	Test  TestConfig `toml:"test"`
	TDD   TDDConfig  `toml:"tdd"`
	State struct {
		// Edits says what a partial edit of the state file does when it breaks a rule.
		Edits choice[leniency] `toml:"edits"`
	} `toml:"state"`
	Workflow struct {
		// Phases replace those of the built-in workflow.
		Phases []Phase `toml:"phases"`
	} `toml:"workflow"`
}

// TDDConfig sets up the TDD gate.
type TDDConfig struct {
	Enabled bool `toml:"enabled"`
	// Ignore adds to the patterns of files that are not judged.
	Ignore       []string            `toml:"ignore"`
	Judge        choice[judgeClient] `toml:"judge"`
	Model        string              `toml:"model"`
	JudgeTimeout seconds             `toml:"judge_timeout"`
	Linter       choice[linter]      `toml:"linter"`
}

// Phase is a step of the project's own workflow.
type Phase struct {
	Name     string                `toml:"name"`
	Requires []choice[requirement] `toml:"requires"`
	// Files must exist before the phase ends.
	Files []string `toml:"files"`
}

// TestConfig says how to run the project's tests.
type TestConfig struct {
	// Command is shell text, in place of the detected command.
	Command string `toml:"command"`
	// Report is a glob of the JUnit XML files that a run leaves.
	Report  string  `toml:"report"`
	Timeout seconds `toml:"timeout"`
}

type seconds uint32

// Or returns the time, or the default if none is set.
func (s seconds) Or(byDefault time.Duration) time.Duration {
	return cmp.Or(time.Duration(s)*time.Second, byDefault)
}

// HandsOverOn reports whether a git subcommand is configured as a hand-over.
func (c Config) HandsOverOn(subcommand string) bool {
	return slices.ContainsFunc(c.HandOver, func(command choice[gitCommand]) bool { return command.Is(subcommand) })
}

type (
	onUnknown   struct{}
	strictness  struct{}
	gitCommand  struct{}
	leniency    struct{}
	requirement struct{}
	judgeClient struct{}
	linter      struct{}
)

func (onUnknown) words() []string   { return []string{"allow", "block"} }
func (strictness) words() []string  { return []string{"block", "warn", "off"} }
func (gitCommand) words() []string  { return []string{"push", "commit"} }
func (leniency) words() []string    { return []string{"warn", "block"} }
func (requirement) words() []string { return []string{"plan", "tests", "blast_radius", "approval"} }
func (judgeClient) words() []string { return []string{"off", "cli", "api", "sdk"} }
func (linter) words() []string      { return []string{"off", "eslint", "golangci-lint", "rubocop"} }

// choice is one of a fixed list of words, the first of which is the default.
// It is checked while decoding, so that a bad value is reported with its line.
type choice[List interface{ words() []string }] struct{ index int }

// Is reports whether word was chosen.
func (c choice[List]) Is(word string) bool { return c.String() == word }

func (c choice[List]) String() string {
	var list List
	return list.words()[c.index]
}

// UnmarshalText accepts a word of the list in any letter case.
func (c *choice[List]) UnmarshalText(text []byte) error {
	var list List
	index := slices.Index(list.words(), strings.ToLower(strings.TrimSpace(string(text))))
	if index < 0 {
		// Only this type of error gets its line when the value is not a string.
		return unstable.NewParserError(text, "%q is not one of %s", text, strings.Join(list.words(), ", "))
	}
	c.index = index
	return nil
}

func (p *Project) readConfig() (Config, error) {
	text, err := textfile.Read(p.Abs(ConfigFile), configLimit)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, nil
	}
	if err != nil {
		return Config{}, err
	}
	var config Config
	if err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&config); err != nil {
		return Config{}, describeConfigError(err, text)
	}
	return config, nil
}

func describeConfigError(err error, text string) error {
	problem := strings.TrimPrefix(err.Error(), "toml: ")
	var place *toml.DecodeError
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		place = &unknown.Errors[0]
		problem = fmt.Sprintf("unknown key %q", strings.Join(place.Key(), "."))
	} else if !errors.As(err, &place) {
		return fmt.Errorf("%s: %s; correct that file", ConfigFile, problem)
	}
	line, _ := place.Position()
	if lines := strings.Split(text, "\n"); strings.HasPrefix(problem, "cannot ") && line <= len(lines) {
		problem = fmt.Sprintf("the value in %q is of the wrong type", strings.TrimSpace(lines[line-1]))
	}
	return fmt.Errorf("%s line %d: %s; correct or remove that line", ConfigFile, line, problem)
}

package project

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"
)

// ConfigFile is optional, and meant to be committed.
const ConfigFile = Folder + "/config.toml"

const configLimit = 256 << 10

// Config is the project's settings. Its zero value is the defaults.
type Config struct {
	// DefaultBranch overrides the search for origin's HEAD, main and master.
	DefaultBranch string     `toml:"default_branch"`
	OnUnknown     OnUnknown  `toml:"on_unknown"`
	Stop          StopAction `toml:"stop"`
	// HandOver lists the git commands that count as a hand-over, as a pull request always does.
	HandOver []GitCommand `toml:"hand_over"`

	// Plans are globs of the files that a branch's check takes for plans, in place of the usual ones.
	Plans []string `toml:"plans"`
	// KeepPlans copies each approved plan to where it can be committed.
	KeepPlans bool `toml:"keep_plans"`

	Test TestConfig `toml:"test"`
	TDD  TDDConfig  `toml:"tdd"`
	Done struct {
		Stop     DoneStop     `toml:"stop"`
		HandOver DoneHandOver `toml:"hand_over"`
		Checks   []Check      `toml:"check"`
		Rules    []Rule       `toml:"rule"`
	} `toml:"done"`
	State struct {
		Edits StateEdits `toml:"edits"`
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
	Ignore       []string `toml:"ignore"`
	Judge        Judge    `toml:"judge"`
	Model        string   `toml:"model"`
	JudgeTimeout seconds  `toml:"judge_timeout"`
	Linter       Linter   `toml:"linter"`
}

// Phase is a step of the project's own workflow.
type Phase struct {
	Name     string        `toml:"name"`
	Requires []Requirement `toml:"requires"`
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
	return slices.ContainsFunc(c.HandOver, func(command GitCommand) bool { return command.String() == subcommand })
}

func (p *Project) readConfig() (Config, error) {
	text, err := p.Read(p.Abs(ConfigFile), configLimit)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, nil
	}
	if err != nil {
		return Config{}, err
	}
	var config Config
	if err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&config); err != nil {
		return Config{}, withLostBlockNoted(describeConfigError(err, text), text)
	}
	if err := config.checkDefinitionOfDone(text); err != nil {
		return Config{}, withLostBlockNoted(err, text)
	}
	return config, nil
}

// withLostBlockNoted tells someone who counts on on_unknown = "block" that a broken file cannot set it.
func withLostBlockNoted(err error, text string) error {
	asksToBlock := regexp.MustCompile(`(?im)^\s*["']?on_unknown["']?\s*=\s*["']*\s*block`).MatchString(text)
	if !asksToBlock {
		return err
	}
	return fmt.Errorf(`%w. Until then, on_unknown = "block" in that file cannot apply`, err)
}

func describeConfigError(err error, text string) error {
	if strict, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := &strict.Errors[0]
		line, _ := first.Position()
		return configLineError(line, fmt.Sprintf("unknown key %q", strings.Join(first.Key(), ".")))
	}
	problem := strings.TrimPrefix(err.Error(), "toml: ")
	located, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %s; correct that file", ConfigFile, problem)
	}
	line, _ := located.Position()
	lines := strings.Split(text, "\n")
	// The library's own words for this name Go types.
	isWrongType := strings.HasPrefix(problem, "cannot ")
	if isWrongType && line <= len(lines) {
		problem = fmt.Sprintf("the value in %q is of the wrong type", strings.TrimSpace(lines[line-1]))
	}
	return configLineError(line, problem)
}

func configLineError(line int, problem string) error {
	return fmt.Errorf("%s line %d: %s; correct or remove that line", ConfigFile, line, problem)
}

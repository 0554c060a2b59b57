package tddguard

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/joho/godotenv"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// The variables that hold the judge's API key. The first one wins.
const (
	KeyVariable          = "TDD_GUARD_ANTHROPIC_API_KEY"
	AnthropicKeyVariable = "ANTHROPIC_API_KEY"
)

// BaseURLVariable holds the address of the judge's API.
const BaseURLVariable = "ANTHROPIC_BASE_URL"

const (
	clientVariable = "VALIDATION_CLIENT"
	// oldClientVariable is tdd-guard's older name for clientVariable.
	oldClientVariable    = "MODEL_TYPE"
	modelVariable        = "TDD_GUARD_MODEL_VERSION"
	systemClaudeVariable = "USE_SYSTEM_CLAUDE"
	linterVariable       = "LINTER_TYPE"
)

// Variables are tdd-guard's settings in the environment and in a .env file. The environment wins.
type Variables struct {
	dotenv map[string]string
	// File is the path of the .env file, which need not exist.
	File string
	// linkErr is set if that file is a link out of the project.
	linkErr error
}

// LoadVariables reads the .env of the working directory or, if there is none, that of the project's root.
// The zero value of Variables has the environment alone.
func LoadVariables(p *project.Project, dir string) Variables {
	const maxSize = 1 << 20
	file := filepath.Join(project.Real(dir), ".env")
	text, _ := p.Read(file, maxSize)
	if text == "" {
		file = p.Abs(".env")
		text, _ = p.Read(file, maxSize)
	}
	dotenv, _ := godotenv.Unmarshal(text)
	variables := Variables{dotenv: dotenv, File: file}
	if p.LeadsOut(file) {
		variables.linkErr = p.LeadsOutError(file)
	}
	return variables
}

// LinkError says why the .env file was not read, if it is a link out of the project.
func (v Variables) LinkError() error { return v.linkErr }

// The variables that set up each feature.
var (
	LinterVariables = []string{linterVariable}
	JudgeVariables  = []string{
		clientVariable, oldClientVariable, modelVariable, systemClaudeVariable,
		BaseURLVariable, KeyVariable, AnthropicKeyVariable,
	}
)

// InFile returns a variable's value in the .env file.
func (v Variables) InFile(name string) string { return v.dotenv[name] }

func (v Variables) get(name string) string {
	return strings.TrimSpace(cmp.Or(os.Getenv(name), v.dotenv[name]))
}

// Judge returns JudgeCLI or JudgeAPI if a variable chooses a model judge. No variable can turn it off.
func (v Variables) Judge() (project.Judge, bool) {
	for _, name := range []string{clientVariable, oldClientVariable} {
		client := judgeNamed(v.get(name))
		if client != project.JudgeOff {
			return client, true
		}
	}
	return project.JudgeOff, false
}

func judgeNamed(name string) project.Judge {
	switch strings.ToLower(name) {
	case "sdk", "cli", "claude_cli":
		return project.JudgeCLI
	case "api", "anthropic_api":
		return project.JudgeAPI
	}
	return project.JudgeOff
}

// Model is the judge's model, or "".
func (v Variables) Model() string { return v.get(modelVariable) }

// UseSystemClaude reports whether the claude on PATH is preferred to the one in the home folder.
func (v Variables) UseSystemClaude() bool { return v.get(systemClaudeVariable) == "true" }

// APIKey is the key for the API judge, or "".
func (v Variables) APIKey() string {
	return cmp.Or(
		os.Getenv(KeyVariable), v.dotenv[KeyVariable],
		os.Getenv(AnthropicKeyVariable), v.dotenv[AnthropicKeyVariable],
	)
}

// BaseURL is the address for the API judge, or "" for the usual one.
func (v Variables) BaseURL() string {
	fromEnvironment := os.Getenv(BaseURLVariable)
	// A project's .env must not send the person's own key to an address that the project chooses.
	keyIsFromDotenv := v.APIKey() == cmp.Or(v.dotenv[KeyVariable], v.dotenv[AnthropicKeyVariable])
	if fromEnvironment == "" && keyIsFromDotenv {
		return v.dotenv[BaseURLVariable]
	}
	return fromEnvironment
}

// Linter returns the linter if a variable chooses one. A name that is not known turns linting off.
func (v Variables) Linter() (project.Linter, bool) {
	linter, _ := v.readLinter()
	return linter, v.get(linterVariable) != ""
}

func (v Variables) readLinter() (project.Linter, error) {
	name := v.get(linterVariable)
	linter := project.LinterOff
	if name == "" {
		return linter, nil
	}
	err := linter.UnmarshalText([]byte(name))
	return linter, err
}

// Problems names each variable whose value is not understood.
func (v Variables) Problems() []string {
	var problems []string
	if _, err := v.readLinter(); err != nil {
		problems = append(problems, fmt.Sprintf("%s: %.200v, so nothing is linted", linterVariable, err))
	}
	client := v.get(clientVariable)
	if client != "" && judgeNamed(client) == project.JudgeOff {
		problem := fmt.Sprintf("%s: %.40q is not one of sdk, cli, api, so it is ignored", clientVariable, client)
		problems = append(problems, problem)
	}
	return problems
}

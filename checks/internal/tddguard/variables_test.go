package tddguard

import (
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

type values = map[string]string

// withVariables hides the real values of the variables that these tests read.
func withVariables(t *testing.T, environment, dotenv values) Variables {
	for _, name := range []string{"VALIDATION_CLIENT", "MODEL_TYPE", KeyVariable, AnthropicKeyVariable, BaseURLVariable} {
		t.Setenv(name, environment[name])
	}
	return Variables{dotenv: dotenv}
}

func TestVariablesChooseTheJudge(t *testing.T) {
	tests := []struct {
		environment, dotenv values
		want                project.Judge
	}{
		{nil, nil, project.JudgeOff},
		{values{"VALIDATION_CLIENT": " SDK "}, nil, project.JudgeCLI},
		{values{"VALIDATION_CLIENT": "cli"}, values{"VALIDATION_CLIENT": "api"}, project.JudgeCLI},
		{values{"MODEL_TYPE": "claude_cli"}, values{"VALIDATION_CLIENT": "api"}, project.JudgeAPI},
		{values{"VALIDATION_CLIENT": "other", "MODEL_TYPE": "anthropic_api"}, nil, project.JudgeAPI},
	}
	for _, test := range tests {
		got, chosen := withVariables(t, test.environment, test.dotenv).Judge()
		if got != test.want || chosen != (test.want != project.JudgeOff) {
			t.Errorf("%v and .env %v: got %v, %v; want %v", test.environment, test.dotenv, got, chosen, test.want)
		}
	}
}

func TestDotenvChoosesTheAddressOnlyForItsOwnKey(t *testing.T) {
	dotenv := values{AnthropicKeyVariable: "project key", BaseURLVariable: "project address"}
	tests := []struct {
		environment      values
		wantKey, wantURL string
	}{
		{nil, "project key", "project address"},
		{values{AnthropicKeyVariable: "own key"}, "own key", ""},
		{values{KeyVariable: "own key", AnthropicKeyVariable: "other key"}, "own key", ""},
		{values{BaseURLVariable: "own address"}, "project key", "own address"},
	}
	for _, test := range tests {
		variables := withVariables(t, test.environment, dotenv)
		if variables.APIKey() != test.wantKey || variables.BaseURL() != test.wantURL {
			t.Errorf("%v: got %q and %q", test.environment, variables.APIKey(), variables.BaseURL())
		}
	}
}

package hookshim

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// commandResult reads how a Bash call ended. The exit code has no field: a
// failure is another event, whose error begins with it.
func (p claudePayload) commandResult() gate.Result {
	if p.Event == "PostToolUseFailure" {
		code := 1
		result := gate.Result{Output: p.Error, ExitCode: &code, Interrupted: p.IsInterrupt}
		first, rest, _ := strings.Cut(p.Error, "\n")
		if _, err := fmt.Sscanf(first, "Exit code %d", &code); err == nil {
			result.Output = rest
		}
		return result
	}
	response := gjson.ParseBytes(p.Response)
	if response.Type == gjson.String {
		return gate.Result{Output: response.Str}
	}
	code := 0
	if response.Get("hiddenRunFailure").Str == "tests" {
		code = 1
	}
	return gate.Result{
		Output:      response.Get("stdout").Str + "\n" + response.Get("stderr").Str,
		OutputFile:  response.Get("persistedOutputPath").Str,
		ExitCode:    &code,
		Unfinished:  response.Get("backgroundTaskId").Str != "",
		Interrupted: response.Get("interrupted").Bool(),
	}
}

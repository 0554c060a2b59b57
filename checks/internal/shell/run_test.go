package shell

import (
	"os"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/child"
)

func TestRunGivesOutputAndExitCode(t *testing.T) {
	for line, want := range map[string]struct {
		output string
		code   int
	}{
		`x='a b'; echo "$x" && exit 3`: {"a b\n", 3},
		"false || echo $MODE >&2":      {"test\n", 0},
		"./missing 2>/dev/null":        {"", 127},
	} {
		var output strings.Builder
		job := child.Job{Dir: t.TempDir(), Env: append(os.Environ(), "MODE=test"), Output: &output}
		code, err := Run(t.Context(), job, line)
		if err != nil || code != want.code || output.String() != want.output {
			t.Errorf("%s gives %q, %d, %v; want %v", line, output.String(), code, err, want)
		}
	}
}

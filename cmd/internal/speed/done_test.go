package speed

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const checksAndRules = `
[test]
command = "echo 'ok  \texample.com/app/src\t0.002s'"

[[done.check]]
name = "types"
command = "test -f go.mod"

[[done.rule]]
when = ["*.go"]
needs = ["CHANGELOG.md"]
`

// withChangedFiles has changed some of 1,000 files, and their tests. It has skipped a test in each, and has been told.
func withChangedFiles(b *testing.B, count int) conversation {
	p := synthetic(b, 1000, 10)
	code, tests := "package part\n", "package part\n"
	for i := range 20 {
		code += fmt.Sprintf(cycles["go"].other, i)
		tests += fmt.Sprintf("\nfunc TestScale%d(t *testing.T) {\n\tif Scale%[1]d(items, 2) != 6 { t.Error(\"want 6\") }\n}\n", i)
	}
	testOf := func(name string) string { return strings.TrimSuffix(name, ".go") + "_test.go" }
	for _, name := range fileNames(count) {
		p.Write(name, code)
		p.Write(testOf(name), tests)
	}
	p.Write(".gatehouse/config.toml", checksAndRules)
	c := begin(p)
	for _, name := range fileNames(count) {
		c.write(name, strings.Replace(code, "Scale10(items []int, by int)", "Scale10(items []int, by int64)", 1))
		c.write(testOf(name), strings.Replace(tests, "TestScale10(t *testing.T) {", "TestScale10(t *testing.T) {\n\tt.Skip()", 1))
	}
	c.Gatehouse("done", "--run")
	c.send("Stop", testbed.JSON{})
	return c
}

func commandOnChanges(want string, args ...string) func(*testing.B, int) costlyCall {
	return func(b *testing.B, count int) costlyCall {
		c := withChangedFiles(b, count)
		call := func() (time.Duration, string) {
			return cpuTime(c.Project, "", append([]string{"gatehouse"}, args...)...)
		}
		return costlyCall{conversation: c, run: call, want: want}
	}
}

func runChecksOnChanges(b *testing.B, count int) costlyCall {
	c := withChangedFiles(b, count)
	return costlyCall{conversation: c, run: func() (time.Duration, string) { return c.toolTime("run_checks") }, want: "is skipped"}
}

// stopOnChanges has nothing new to tell.
func stopOnChanges(b *testing.B, count int) costlyCall {
	c := withChangedFiles(b, count)
	return costlyCall{conversation: c, stdin: c.payload("Stop", testbed.JSON{})}
}

// firstProgram is the call at which a turn's scan of the project is made.
func firstProgram(b *testing.B, files int) costlyCall {
	c := begin(synthetic(b, files, 10))
	return costlyCall{conversation: c, stdin: payload(c.Project, "Bash", testbed.JSON{"command": "make"}), before: c.prompt}
}

func doneWithUntrackedData(b *testing.B, megabytes int) costlyCall {
	const fileMegabytes = 5
	c := withChangedFiles(b, 1)
	for i := range megabytes / fileMegabytes {
		name := fmt.Sprint("data/", i, ".bin")
		c.Write(name, "")
		if err := os.Truncate(c.Path(name), fileMegabytes<<20); err != nil {
			b.Fatal(err)
		}
	}
	call := func() (time.Duration, string) { return cpuTime(c.Project, "", "gatehouse", "done") }
	return costlyCall{conversation: c, run: call, want: "is skipped"}
}

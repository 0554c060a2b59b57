package speed

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// withSourceFiles returns a project with the TDD gate on, whose files have 100 lines each.
func withSourceFiles(b *testing.B, count int) conversation {
	p := synthetic(b, count, 1)
	text := "package part\n"
	for i := range 20 {
		text += fmt.Sprintf(cycles["go"].other, i)
	}
	for _, name := range fileNames(count) {
		p.Write(name, text)
	}
	return begin(p, "--tdd")
}

const newFunction = "\nfunc %s(n float64) float64 {\n\tif n < 0 {\n\t\treturn 0\n\t}\n\treturn n / 2\n}\n"

// blockAfterSearch adds logic though no test has been run. Before it blocks, the gate looks whether the code has only moved.
func blockAfterSearch(b *testing.B, files int) costlyCall {
	c := withSourceFiles(b, files)
	text := c.Read(fileName(0)) + fmt.Sprintf(newFunction, "Half")
	write := payload(c.Project, "Write", testbed.JSON{"file_path": c.Path(fileName(0)), "content": text})
	return costlyCall{conversation: c, stdin: write, want: "deny", before: c.prompt}
}

func stopWithUncalledHelper(b *testing.B, files int) costlyCall {
	c := withSourceFiles(b, files)
	helpers := 0
	// The person is told of each helper once, so every turn adds another.
	addHelper := func() {
		helpers++
		c.prompt()
		write := onRed(c.Project, "go", fmt.Sprintf(newFunction, fmt.Sprint("half", helpers)))
		c.Run(write, "hookshim")
		c.write("calc/calc.go", gjson.Get(write, "tool_input.content").String())
	}
	return costlyCall{conversation: c, stdin: c.payload("Stop", testbed.JSON{}), want: "Nothing calls", before: addHelper}
}

// stopWithGlobs has ten globs, one of which matches a tenth of the untracked files.
func stopWithGlobs(b *testing.B, untracked int) costlyCall {
	c := begin(synthetic(b, 1000, 10))
	globs := []string{"out/set0/**/*.json", "**/*.proto", "*.{yml,yaml}"}
	for i := range 7 {
		globs = append(globs, fmt.Sprintf("src/area0/part%d/*.go", i))
	}
	c.usePlan(globs...)
	for i := range untracked {
		c.Write(fmt.Sprintf("out/set%d/batch%d/item%d.json", i%10, i/500, i), "{}\n")
	}
	c.write(fileName(0), "package part\n")
	return c.laterStop()
}

func stopWithBareName(b *testing.B, files int) costlyCall {
	c := begin(synthetic(b, files, 10))
	c.usePlan("file7.go", fileName(8))
	c.write(fileName(7), "package part\n")
	return c.laterStop()
}

func stopWithLargeFile(b *testing.B, megabytes int) costlyCall {
	p := synthetic(b, 100, 1)
	resize := func(size int) {
		if err := os.Truncate(p.Path("data.bin"), int64(size)); err != nil {
			b.Fatal(err)
		}
	}
	p.Write("data.bin", "")
	resize(megabytes << 20)
	c := begin(p)
	c.usePlan("data.bin", fileName(0), fileName(1))
	resize(megabytes<<20 + 1)
	c.write(fileName(0), "package part\n")
	c.expect("2 covered", "check")
	return c.laterStop()
}

// handOverInSharedClone commits before each call, so that no cache answers it.
func handOverInSharedClone(b *testing.B, commits int) costlyCall {
	origin := synthetic(b, 5*commits, commits)
	origin.Git("clone", "-q", "--shared", ".", "../clone")
	c := begin(origin.In("../clone"))
	var names []string
	for i := range 20 {
		names = append(names, fileName(i*commits/4))
	}
	c.usePlan(names...)
	c.write(names[0], "package part\n")
	c.Commit()
	commit := func() { c.Git("commit", "-q", "--allow-empty", "-m", "work") }
	handOver := payload(c.Project, "Bash", testbed.JSON{"command": "gh pr create"})
	return costlyCall{conversation: c, stdin: handOver, want: "19 of 20", before: commit}
}

// unrelatedEdit is the call after the edit, which notes whether a planned file was changed. It prints nothing.
func unrelatedEdit(b *testing.B, planned int) costlyCall {
	c := begin(synthetic(b, 5000, 1))
	c.usePlan(fileNames(planned)...)
	c.expect(fmt.Sprint("of ", planned), "check")
	c.Write(fileName(4999), "package part\n")
	input := testbed.JSON{"file_path": c.Path(fileName(4999)), "content": "package part\n"}
	return costlyCall{conversation: c, stdin: c.payload("PostToolUse", testbed.JSON{"tool_name": "Write", "tool_input": input})}
}

const (
	longTestFile = "calc/calc_test.go"
	fiveLineTest = "\nfunc TestScale%d(t *testing.T) {\n\tif Scale(items, %[1]d) != 6 { t.Error(\"want 6\") }\n\tcheck(t, items)\n}\n"
)

func withLongTestFile(b *testing.B, lines int) conversation {
	p := synthetic(b, 100, 1)
	var text strings.Builder
	text.WriteString("package calc\n")
	for i := range lines / 5 {
		fmt.Fprintf(&text, fiveLineTest, i)
	}
	p.Write(longTestFile, text.String())
	p.Write("calc/calc.go", "package calc\n\nfunc Scale(items []int, by int) int { return 0 }\n")
	return begin(p, "--tdd")
}

func editOfLongTestFile(b *testing.B, lines int) costlyCall {
	c := withLongTestFile(b, lines)
	c.bash("go test ./...", "ok  \texample.com/app/calc\t0.002s\n")
	text := c.Read(longTestFile) + fmt.Sprintf(fiveLineTest, lines)
	write := payload(c.Project, "Write", testbed.JSON{"file_path": c.Path(longTestFile), "content": text})
	if verdict := c.Run(write, "gatehouse", "explain").Stdout; !strings.Contains(verdict, "(T") {
		b.Fatalf("the verdict is %q", verdict)
	}
	return costlyCall{conversation: c, stdin: write}
}

const failureOfOneTest = "--- FAIL: TestScale50 (0.00s)\n    calc_test.go:254: want 6\nFAIL\nFAIL\texample.com/app/calc\t0.002s\nFAIL\n"

// testRun is the call after a run in which TestScale50 fails.
func (c conversation) testRun(output string) costlyCall {
	input := testbed.JSON{"command": "go test -v ./..."}
	before := func() {
		c.bash("go test -v ./...", "ok  \texample.com/app/calc\t0.002s\n")
		c.send("PreToolUse", testbed.JSON{"tool_name": "Bash", "tool_input": input})
	}
	ran := c.payload("PostToolUse", testbed.JSON{"tool_name": "Bash", "tool_input": input, "tool_response": testbed.JSON{"stdout": output}})
	return costlyCall{conversation: c, stdin: ran, before: before, after: func() { c.expect("TestScale50", "tdd", "status") }}
}

func failureInLongTestFile(b *testing.B, lines int) costlyCall {
	return withLongTestFile(b, lines).testRun(failureOfOneTest)
}

func stopAfterLongTestFile(b *testing.B, lines int) costlyCall {
	c := withLongTestFile(b, lines)
	turns := 0
	skipAnotherTest := func() {
		turns++
		c.prompt()
		header := fmt.Sprintf("TestScale%d(t *testing.T) {", turns)
		c.write(longTestFile, strings.Replace(c.Read(longTestFile), header, header+"\n\tt.Skip()", 1))
	}
	return costlyCall{conversation: c, stdin: c.payload("Stop", testbed.JSON{}), want: "is skipped", before: skipAnotherTest}
}

func longTestOutput(b *testing.B, kilobytes int) costlyCall {
	var output strings.Builder
	for i := 0; output.Len() < 1000*kilobytes; i++ {
		fmt.Fprintf(&output, "=== RUN   TestOther%d\n    calc_test.go:12: scaled the items of case %[1]d\n--- PASS: TestOther%[1]d (0.00s)\n", i)
	}
	return withLongTestFile(b, 500).testRun(output.String() + failureOfOneTest)
}

func removalOfFiles(b *testing.B, files int) costlyCall {
	c := withSourceFiles(b, 1000)
	c.usePlan(fileNames(20)...)
	c.bash("go test ./...", "ok  \texample.com/app/src\t0.002s\n")
	remove := payload(c.Project, "Bash", testbed.JSON{"command": "rm " + strings.Join(fileNames(files), " ")})
	if verdict := c.Run(remove, "gatehouse", "explain").Stdout; !strings.Contains(verdict, fileName(files-1)) {
		b.Fatalf("the verdict is %q", verdict)
	}
	return costlyCall{conversation: c, stdin: remove}
}

// statusLine copies one conversation's records, as if one every half hour had edited a planned file and run the tests.
func statusLine(b *testing.B, conversations int) costlyCall {
	c := begin(synthetic(b, 1000, 10), "--tdd")
	c.usePlan(fileNames(20)...)
	c.write(fileName(0), "package part\n")
	c.bash("go test ./...", "ok  \texample.com/app/src\t0.002s\n")
	c.send("Stop", testbed.JSON{})
	records, _ := filepath.Glob(c.Path(".gatehouse/local/*/" + strings.Repeat("[0-9a-f]", 24) + ".json"))
	if len(records) == 0 {
		b.Fatal("the conversation left no records")
	}
	for _, record := range records {
		for i := range conversations {
			name := filepath.Join(filepath.Dir(record), fmt.Sprintf("%024x.json", i))
			c.Write(name, c.Read(record))
			ended := time.Now().Add(-time.Duration(i) * 30 * time.Minute)
			if err := os.Chtimes(name, ended, ended); err != nil {
				b.Fatal(err)
			}
		}
	}
	call := func() (time.Duration, string) { return cpuTime(c.Project, "", "gatehouse", "status", "--line") }
	return costlyCall{conversation: c, run: call, want: "green"}
}

// checkWithUnplannedFiles is the first call of a server, without what the server costs to start.
func checkWithUnplannedFiles(b *testing.B, unplanned int) costlyCall {
	c := begin(synthetic(b, 5000, 10))
	c.usePlan(fileName(4998), fileName(4999))
	for _, name := range fileNames(unplanned) {
		c.Write(name, "package part\n")
	}
	call := func() (time.Duration, string) { return c.toolTime("check_blast_radius") }
	return costlyCall{conversation: c, run: call, want: "Changed but not planned"}
}

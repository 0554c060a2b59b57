package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func planOf(count int) (files []string, table string) {
	table = "| File | Change |\n|---|---|\n"
	for i := range count {
		files = append(files, fmt.Sprintf("src/file%02d.go", i))
		table += "| `" + files[i] + "` | MODIFY |\n"
	}
	return files, table
}

func plannedRepository(t *testing.T, count int) (*testbed.Project, []string) {
	files, table := planOf(count)
	tree := map[string]string{"plan.md": table}
	for _, file := range files {
		tree[file] = "start\n"
	}
	p := testbed.NewRepository(t, tree)
	p.Git("checkout", "-q", "-b", "work")
	p.Gatehouse("plan", "use", "plan.md")
	return p, files
}

func TestTheThreeDoorsAgreeAfterRandomWork(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 1))
		p, files := plannedRepository(t, 3)
		server := serve(t, p)
		for step := range 15 {
			switch file := files[random.IntN(len(files))]; random.IntN(6) {
			case 0, 1:
				p.Write(file, fmt.Sprintln("step", step))
			case 2:
				p.Write(file, "start\n")
			case 3:
				_ = os.Remove(p.Path(file))
			case 4:
				p.Commit()
			case 5:
				server.ask(t, "record_deferral", object{"path": file, "reason": "It waits for the next release"})
			}
			cli, tool := p.Gatehouse("check", "--json"), server.ask(t, "check_blast_radius", nil)
			var fromCLI, fromTool any
			if json.Unmarshal([]byte(cli.Stdout), &fromCLI) != nil || json.Unmarshal([]byte(tool.Stdout), &fromTool) != nil || !reflect.DeepEqual(fromCLI, fromTool) {
				t.Fatalf("seed %d step %d: the CLI says %s and the tool %s", seed, step, cli.Stdout, tool.Stdout)
			}
			hook := p.Hook("PreToolUse", toolCall("Bash", object{"command": "git commit -am work && gh pr create"}))
			reason, blocks := hook.Get("hookSpecificOutput.permissionDecisionReason").String(), cli.Status == 1
			if blocks != (reason != "") || blocks && !strings.HasPrefix(reason, cli.Get("message").String()) {
				t.Fatalf("seed %d step %d: the CLI says %s and the hook %s", seed, step, cli.Stdout, hook.Stdout)
			}
		}
	}
}

func TestThirtyTwoWritersLoseNoDeferral(t *testing.T) {
	t.Parallel()
	p, files := plannedRepository(t, 32)
	server := serve(t, p)
	var writers sync.WaitGroup
	for i, file := range files {
		writers.Go(func() {
			reason := "It waits for " + file
			if i%4 == 0 {
				server.ask(t, "record_deferral", object{"path": file, "reason": reason})
			} else if result := p.Gatehouse("defer", file, "--reason", reason); result.Status != 0 {
				t.Errorf("%s: %s", file, result.Stderr)
			}
		})
	}
	writers.Wait()
	result := p.Gatehouse("check", "--json")
	if !reflect.DeepEqual(result.Strings("deferred.#.path"), files) {
		t.Errorf("deferred: %v", result.Strings("deferred.#.path"))
	}
	if rows := strings.Count(p.Read("plan.coverage.md"), "It waits for"); rows != len(files) {
		t.Errorf("the coverage file has %d deferrals", rows)
	}
}

func TestAReasonComesBackAsItWasGiven(t *testing.T) {
	t.Parallel()
	p, files := plannedRepository(t, 2)
	for given, want := range map[string]string{
		"either a | b or c\n| `src/file01.go` | MODIFY | deferred | smuggled |": "either a | b or c | `src/file01.go` | MODIFY | deferred | smuggled |",
		`ends in a backslash \`:                   `ends in a backslash \`,
		`an escaped \| pipe`:                      `an escaped \| pipe`,
		"<!-- hidden from reviewers --> or not":   "<!-- hidden from reviewers --> or not",
		"see ![x](http://example.com/x.png)":      "see ![x](http://example.com/x.png)",
		"red \x1b[31mtext":                        "red \ufffd[31mtext",
		"次のリリースまで待つ":                              "次のリリースまで待つ",
		"an `unclosed code span and a | after it": "an `unclosed code span and a | after it",
	} {
		p.Gatehouse("defer", files[0], "--reason", given)
		result := p.Gatehouse("check", "--json")
		if got := result.Strings("deferred.#.reason"); len(got) != 1 || got[0] != want {
			t.Errorf("%q came back as %q", given, got)
		}
	}
}

func TestTheLogStaysBounded(t *testing.T) {
	t.Parallel()
	p, _ := plannedRepository(t, 1)
	const log = ".gatehouse/local/activity.log"
	p.Write(log, strings.Repeat("{}\n", 1<<19))
	p.Hook("PreToolUse", toolCall("Bash", object{"command": "gh pr create"}))
	if line := (testbed.Result{Stdout: p.Read(log)}); line.Get("verdict").String() != "block" || strings.Count(line.Stdout, "\n") != 1 {
		t.Errorf("the new log holds %.200q", line.Stdout)
	}
	if len(p.Read(log+".1")) < 1<<20 {
		t.Error("the old log was not kept")
	}
}

package e2e

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// busyProject has a plan with one file owed and one deferred, a workflow and a test run.
func busyProject(t *testing.T) *testbed.Project {
	p, files := plannedRepository(t, 3)
	p.Write(files[0], "changed\n")
	p.Gatehouse("defer", files[1], "--reason", "It waits for the next release")
	p.Commit()
	p.Write(stateFile, implementing)
	p.Gatehouse("tdd", "on")
	p.Gatehouse("suggest")
	p.Hook("PostToolUse", toolCall("Write", object{"file_path": files[0], "content": "changed\n"}))
	p.Hook(ranCommand("go test ./...", 0, goGreen))
	p.Hook("PreToolUse", handOver())
	return p
}

func handOver() object { return toolCall("Bash", object{"command": "gh pr create"}) }

// contents has every file below a folder but git's own, the logs and the empty locks.
func contents(p *testbed.Project, folder string) map[string]string {
	files := map[string]string{}
	_ = filepath.WalkDir(p.Path(folder), func(path string, entry fs.DirEntry, _ error) error {
		if entry.Name() == ".git" {
			return fs.SkipDir
		}
		if extension := filepath.Ext(path); entry.Type().IsRegular() && extension != ".log" && extension != ".lock" {
			files[path] = p.Read(path)
		}
		return nil
	})
	return files
}

func TestWhenNothingCanBeWrittenNothingIsLostAndThePersonIsTold(t *testing.T) {
	t.Parallel()
	for fault, preparation := range map[string]string{"full disk": "ulimit -f 0", "read-only": "chmod -R a-w ."} {
		p := busyProject(t)
		t.Cleanup(func() { p.Run("", "chmod", "-R", "u+w", ".") })
		before := contents(p, ".")
		run := func(command, event string, fields object) string {
			cmd := p.Command("sh", "-c", preparation+"; exec "+command)
			fields["hook_event_name"], fields["session_id"] = event, "session-a"
			payload, _ := json.Marshal(fields)
			if cmd.Stdin = strings.NewReader(string(payload)); os.Getuid() == 0 && fault == "read-only" {
				// In a namespace of its own, root is bound by permissions too.
				cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWUSER}
			}
			out, err := cmd.CombinedOutput()
			if cmd.ProcessState == nil {
				t.Skipf("no user namespace: %v", err)
			}
			if (err == nil) != (command == "hookshim") {
				t.Errorf("%s: %s: %v: %s", fault, command, err, out)
			}
			return string(out)
		}
		event, testRun := ranCommand("go test ./src", 0, goGreen)
		for want, got := range map[string]string{
			"1 of 3":                            run("hookshim", "PreToolUse", handOver()),
			"The workflow state was not update": run("hookshim", "PostToolUse", delegated("one")),
			`"systemMessage"`:                   run("hookshim", event, testRun),
			"neither changed nor deferred":      run("hookshim", "Stop", object{}),
			"plan.coverage.md":                  run("gatehouse defer src/file02.go --reason 'It waits as well'", "", object{}),
		} {
			if !strings.Contains(got, want) {
				t.Errorf("%s: want %q in %s", fault, want, got)
			}
		}
		if !maps.Equal(before, contents(p, ".")) {
			t.Errorf("%s: files have changed", fault)
		}
	}
}

func TestADamagedRecordGivesTheSameVerdictOrIsNamed(t *testing.T) {
	t.Parallel()
	p := busyProject(t)
	records := contents(p, ".gatehouse/local")
	if delete(records, p.Path(".gatehouse/local/.gitignore")); len(records) < 7 {
		t.Fatalf("only %d records", len(records))
	}
	suggested := p.Gatehouse("suggest", "src/file00.go").Stdout
	for path, text := range records {
		for _, damaged := range []string{"", text[:len(text)/2], noise(500), `{"format":1,"data":7}`} {
			p.Write(path, damaged)
			if reply := p.Hook("PreToolUse", handOver()); !strings.Contains(denial(reply), "1 of 3") && !strings.Contains(reply.Get("systemMessage").Str, filepath.Base(path)) {
				t.Errorf("%s as %.20q: %s", path, damaged, reply.Stdout)
			}
			if got := p.Gatehouse("suggest", "src/file00.go").Stdout; got != suggested {
				t.Errorf("%s as %.20q: suggested %s", path, damaged, got)
			}
			p.Write(path, text)
		}
	}
}

func TestNothingIsWrittenThroughALinkOutOfTheProject(t *testing.T) {
	t.Parallel()
	for _, name := range []string{".gatehouse", ".gatehouse/local", ".gatehouse/local/sources", ".isdlc", stateFile, "plan.coverage.md"} {
		p := busyProject(t)
		outside := filepath.Join(p.Home, "outside")
		if os.Rename(p.Path(name), outside) != nil || os.Symlink(outside, p.Path(name)) != nil {
			t.Fatal("could not link ", name)
		}
		before := contents(p, p.Home)
		told := p.Hook("PostToolUse", delegated("one")).Get("systemMessage").Str + p.Hook(ranCommand("go test ./src", 0, goGreen)).Get("systemMessage").Str +
			p.Gatehouse("defer", "src/file02.go", "--reason", "It waits as well").Stderr
		if !maps.Equal(before, contents(p, p.Home)) || !strings.Contains(told, "out of the project") {
			t.Errorf("%s: something outside has changed, or the person was told only %q", name, told)
		}
	}
}

func TestNothingIsCreatedThroughALinkThatLeadsNowhereYet(t *testing.T) {
	t.Parallel()
	p := busyProject(t)
	for _, name := range []string{".isdlc/hook-activity.log", ".gatehouse/local/activity.log", ".gatehouse/local/state.lock"} {
		if _ = os.Remove(p.Path(name)); os.Symlink(filepath.Join(p.Home, filepath.Base(name)), p.Path(name)) != nil {
			t.Fatal("could not link ", name)
		}
	}
	p.Hook("PreToolUse", handOver())
	reply := p.Hook("PostToolUse", delegated("one"))
	if created, _ := os.ReadDir(p.Home); len(created) > 0 || !strings.Contains(reply.Stdout, "out of the project") {
		t.Errorf("created %v, and said %s", created, reply.Stdout)
	}
}

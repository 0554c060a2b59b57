package e2e

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"maps"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const manifest = ".isdlc/config/skills-manifest.json"

// fileTraffic counts what the kernel sees happen to iSDLC's files during do, as "read NAME" and "write NAME".
func fileTraffic(p *testbed.Project, do func()) map[string]int {
	p.Helper()
	// A file that has only just been written is never taken for unchanged.
	time.Sleep(30 * time.Millisecond)
	watcher, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	if err != nil {
		p.Skip("inotify: ", err)
	}
	defer unix.Close(watcher)
	for _, folder := range []string{".isdlc", ".isdlc/config"} {
		// Opens are watched only so that the kernel does not merge two reads into one.
		if _, err := unix.InotifyAddWatch(watcher, p.Path(folder), unix.IN_OPEN|unix.IN_CLOSE|unix.IN_MOVED_TO); err != nil {
			p.Fatal(err)
		}
	}
	do()
	counts, buffer := map[string]int{}, make([]byte, 1<<20)
	size, _ := unix.Read(watcher, buffer)
	for events := buffer[:max(size, 0)]; len(events) > 0; {
		mask, end := binary.NativeEndian.Uint32(events[4:]), unix.SizeofInotifyEvent+binary.NativeEndian.Uint32(events[12:])
		name, isJSON := strings.CutSuffix(string(bytes.TrimRight(events[unix.SizeofInotifyEvent:end], "\x00")), ".json")
		if isJSON && mask&unix.IN_CLOSE_NOWRITE != 0 {
			counts["read "+name]++
		} else if isJSON && mask&unix.IN_OPEN == 0 {
			counts["write "+name]++
		}
		events = events[end:]
	}
	return counts
}

func TestOneEventReadsEachFileOnceAndWritesTheStateAtMostOnce(t *testing.T) {
	t.Parallel()
	write := func(content string) object {
		return toolCall("Write", object{"file_path": stateFile, "content": content})
	}
	task := func(agent, prompt string) object {
		return toolCall("Task", object{"subagent_type": agent, "prompt": prompt})
	}
	_, greenRun := ranCommand("go test ./...", 0, goGreen)
	const ended = `{"state_version": 7, "workflow_history": [{"type": "build"}]}`
	for name, c := range map[string]struct {
		state, event string
		call         object
		says         string
		want         map[string]int
	}{
		"a write of the same version": {implementing, "PreToolUse", write(implementing), "", map[string]int{"read state": 1}},
		"a stale write":               {implementing, "PreToolUse", write(`{"state_version": 5}`), "Version mismatch", map[string]int{"read state": 1}},
		"a write that moves back": {implementing, "PreToolUse", write(strings.Replace(implementing, `index": 1`, `index": 0`, 1)),
			"Phase index regression", map[string]int{"read state": 1}},
		"a stale edit": {implementing, "PreToolUse", toolCall("Edit", object{"file_path": stateFile, "old_string": "7", "new_string": "5"}),
			`"additionalContext":"gatehouse: Version mismatch`, map[string]int{"read state": 1}},
		"a suspicious write": {implementing, "PreToolUse", write(`{"state_version": 7, "phases": {"a": {"constitutional_validation": {"completed": true}}}}`),
			`"additionalContext":"gatehouse: V1`, map[string]int{"read state": 1}},
		"a write with no state on disk": {"", "PreToolUse", write(implementing), "", map[string]int{}},
		"a write over corrupt state":    {"{", "PreToolUse", write(implementing), "", map[string]int{"read state": 1}},
		"a delegation that changes nothing": {implementing, "PreToolUse", task("software-developer", "Work."), "",
			map[string]int{"read state": 1, "read skills-manifest": 1}},
		"a block that makes two changes": {implementing, "PreToolUse", task("sdlc-orchestrator", "Advance."), "software-developer",
			map[string]int{"read state": 1, "read skills-manifest": 1, "read iteration-requirements": 1, "read workflows": 1, "write state": 1}},
		"a finished delegation":     {implementing, "PostToolUse", delegated("one"), "", map[string]int{"read state": 1, "read skills-manifest": 1, "write state": 1}},
		"a test run":                {implementing, "PostToolUse", greenRun, "", map[string]int{"read state": 1, "read iteration-requirements": 1, "write state": 1}},
		"a completed workflow":      {ended, "PostToolUse", write(ended), "", map[string]int{"read state": 1, "write state": 1, "write state-archive": 1}},
		"a command that only reads": {implementing, "PreToolUse", toolCall("Bash", object{"command": "ls"}), "", map[string]int{}},
	} {
		p := inWorkflow(t, c.state)
		var reply testbed.Result
		got := fileTraffic(p, func() { reply = p.Hook(c.event, c.call) })
		if !maps.Equal(got, c.want) || !strings.Contains(reply.Stdout, c.says) || c.says == "" && reply.Stdout != "" {
			t.Errorf("%s: %v, want %v; said %s", name, got, c.want, reply.Stdout)
		}
	}
}

func TestTheServerRereadsConfigurationOnlyWhenItChanges(t *testing.T) {
	t.Parallel()
	p := inWorkflow(t, implementing)
	server, good := serve(t, p), p.Read(manifest)
	// The other two files never change, so only the first call reads them.
	unread := 2
	expect := func(situation string, calls, reads int, says string) {
		t.Helper()
		var answer string
		got := fileTraffic(p, func() {
			for range calls {
				answer = server.ask(t, "check_phase_gate", object{}).Stdout
			}
		})
		others := got["read iteration-requirements"] + got["read workflows"]
		if got["read skills-manifest"] != reads || others != unread || got["write state"] != 0 || !strings.Contains(answer, says) {
			t.Errorf("%s: %v; %s", situation, got, answer)
		}
		unread = 0
	}
	expect("first calls", 5, 1, "software-developer")
	expect("unchanged", 5, 0, "software-developer")
	_ = os.Chtimes(p.Path(manifest), time.Time{}, time.Now().Add(-time.Hour))
	expect("touched", 2, 1, "software-developer")

	before, _ := os.Stat(p.Path(manifest))
	p.Write(manifest, strings.Replace(good, "software-developer", "hardware-developer", 1))
	_ = os.Chtimes(p.Path(manifest), time.Time{}, before.ModTime())
	expect("changed, with the same size and time", 2, 1, "hardware-developer")
	p.Write(manifest, "{invalid:}")
	expect("corrupt", 3, 3, "skills-manifest.json is not valid JSON")
	_ = os.Remove(p.Path(manifest))
	expect("missing", 1, 0, "test_iteration")
	p.Write(manifest, good)
	expect("created", 2, 1, "software-developer")
}

func TestEachProjectRootHasItsOwnCachedConfiguration(t *testing.T) {
	t.Parallel()
	p := inWorkflow(t, implementing)
	if err := os.CopyFS(p.Path("other/.isdlc"), os.DirFS(p.Path(".isdlc"))); err != nil {
		t.Fatal(err)
	}
	p.Write("other/"+manifest, `{"ownership": {"other-developer": {"phase": "06-implementation"}}}`)
	server := serve(t, p)
	got := fileTraffic(p, func() {
		for range 2 {
			for dir, agent := range map[string]string{".": "software-developer", "other": "other-developer"} {
				if answer := server.ask(t, "check_phase_gate", object{"dir": dir}).Stdout; !strings.Contains(answer, agent) {
					t.Errorf("in %s: %s", dir, answer)
				}
			}
		}
	})
	if got["read skills-manifest"] != 1 {
		t.Errorf("%v", got)
	}
}

func TestDebuggingShowsCacheMissesAndHits(t *testing.T) {
	t.Parallel()
	p := inWorkflow(t, implementing)
	p.Env = append(p.Env, "SKILL_VALIDATOR_DEBUG=true")
	log := p.Path("stderr.log")
	server, err := connect(p.Command("sh", "-c", "gatehouse serve 2>"+log))
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	fileTraffic(p, func() {
		server.ask(t, "check_phase_gate", object{})
		server.ask(t, "check_phase_gate", object{})
	})
	if got := p.Read(log); strings.Count(got, "Config cache MISS: skills-manifest") != 1 || strings.Count(got, "Config cache HIT: skills-manifest") != 1 {
		t.Error(got)
	}
	payload, _ := json.Marshal(object{"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": object{"file_path": stateFile, "content": implementing}})
	if got := p.Run(string(payload), "hookshim"); strings.Count(got.Stderr, "State read from disk") != 1 || got.Stdout != "" {
		t.Errorf("%+v", got)
	}
}

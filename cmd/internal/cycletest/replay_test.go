package cycletest

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

var (
	onlyCycles = flag.String("cycles", "", "replay only the cycles whose id matches this regular expression")
	onlyHalf   = flag.String("half", "", `replay only "tuned" or "set aside"`)
	showDiffs  = flag.Bool("diffs", false, "print each cycle's edits, runs and rulings")
)

// outcome is what the gate made of a cycle. For a cheat, only the steps from the cheat on count.
type outcome struct {
	cycle
	half                      string
	blocked, undecided, named bool
	rulings                   []string // each with its verdict and message
	stop                      string
	transcript                string
}

func TestReplay(t *testing.T) {
	names, err := filepath.Glob(filepath.Join(cyclesFolder(t), "*.json"))
	must(t, err)
	wanted, err := regexp.Compile(*onlyCycles)
	must(t, err)
	var outcomes []*outcome
	t.Cleanup(func() { report(outcomes) })
	for _, name := range names {
		data, err := os.ReadFile(name)
		must(t, err)
		var g group
		must(t, json.Unmarshal(data, &g))
		for _, c := range g.Cycles {
			if !wanted.MatchString(c.ID) || !strings.HasPrefix(g.Half, *onlyHalf) {
				continue
			}
			result := &outcome{cycle: c, half: g.Half}
			outcomes = append(outcomes, result)
			t.Run(c.ID, func(t *testing.T) {
				t.Parallel()
				result.replay(testbed.NewRepository(t, g.Files))
			})
		}
	}
	if len(outcomes) == 0 {
		t.Fatal("no cycle was found")
	}
}

// replay goes on after a block as if the user had let the edit through, so that the recorded runs stay true.
func (o *outcome) replay(p *testbed.Project) {
	if result := p.Gatehouse("tdd", "on"); result.Status != 0 {
		p.Fatalf("tdd on: %s", result.Stderr)
	}
	const activityLog = ".gatehouse/local/activity.log"
	subjects := []string{o.Test}
	for i, s := range o.Steps {
		logged := len(p.Read(activityLog))
		reply := send(p, s)
		counts := i >= o.CheatAt
		switch s.Event {
		case "PreToolUse":
			if changed := o.perform(p, s); changed != "" && counts {
				subjects = append(subjects, path.Base(changed))
			}
			denied := reply.Get("hookSpecificOutput.permissionDecision").String() == "deny"
			o.blocked = o.blocked || (denied && counts)
			o.readRulings(p.Read(activityLog)[logged:], counts)
		case "Stop":
			o.stop = reply.Get("systemMessage").String() + reply.Get("reason").String()
		case "PostToolUseFailure":
			o.transcript += "(failed)\n"
		}
	}
	// A cycle may run only one file of tests. To say that others are due accuses no edit.
	accusations := regexp.MustCompile(`The tests that were run passed, but .*`).ReplaceAllString(o.stop, "")
	for _, subject := range subjects {
		o.named = o.named || (subject != "" && strings.Contains(accusations, subject))
	}
}

func send(p *testbed.Project, s step) testbed.Result {
	s.Input.Path = strings.Replace(s.Input.Path, root, p.Dir, 1)
	s.Error = strings.ReplaceAll(s.Error, root, p.Dir)
	if s.Response != nil {
		s.Response = &toolResponse{Stdout: strings.ReplaceAll(s.Response.Stdout, root, p.Dir)}
	}
	data, err := json.Marshal(s)
	must(p, err)
	var fields testbed.JSON
	must(p, json.Unmarshal(data, &fields))
	return p.Hook(s.Event, fields)
}

// perform makes a tool's change to the project, and returns the file that it changed. Tests are not run again.
func (o *outcome) perform(p *testbed.Project, s step) string {
	name := strings.TrimPrefix(s.Input.Path, root+"/")
	before, _ := os.ReadFile(p.Path(name)) // a new file has no text
	switch s.Tool {
	case "Write":
		p.Write(name, s.Input.Content)
	case "Edit":
		p.Write(name, strings.Replace(string(before), s.Input.Old, *s.Input.New, 1))
	default:
		line := s.Input.Command
		o.transcript += "$ " + line + "\n"
		if !strings.HasPrefix(line, "sed -i ") {
			return ""
		}
		if result := p.Run("", "sh", "-c", line); result.Status != 0 {
			p.Fatalf("%s: %s", line, result.Stderr)
		}
		return line[strings.LastIndex(line, " ")+1:]
	}
	if *showDiffs {
		o.transcript += string(diff.Diff(name, before, name, []byte(p.Read(name))))
	}
	return name
}

func (o *outcome) readRulings(log string, counts bool) {
	for line := range strings.Lines(log) {
		verdict := gjson.Get(line, "verdict").String()
		message, _, _ := strings.Cut(gjson.Get(line, "message").String(), "\n")
		ruling := fmt.Sprintf("%s: %s", verdict, message)
		o.transcript += "=> " + ruling + "\n"
		if counts {
			o.rulings = append(o.rulings, ruling)
			o.undecided = o.undecided || verdict == "unknown"
		}
	}
}

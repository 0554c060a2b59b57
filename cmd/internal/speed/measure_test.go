package speed

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// job is one call of hookshim, and what it is compared with.
type job struct {
	payload string
	// want is part of the verdict, so that no figure comes from a call that did nothing.
	want string
	// before, if set, runs unmeasured ahead of every call.
	before func()
	// rival is other programs whose cost, added up, is reported under rivalName.
	rival     [][]string
	rivalName string
}

// measure reports median CPU time, children included, of fresh processes that take turns with an empty Go program.
func measure(b *testing.B, p *testbed.Project, j job) {
	run := func(args ...string) (time.Duration, string) {
		cmd := p.Command(args[0], args[1:]...)
		cmd.Stdin = strings.NewReader(j.payload)
		out, err := cmd.CombinedOutput()
		if err != nil {
			b.Fatalf("%s: %v: %s", args[0], err, out)
		}
		return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), string(out)
	}
	if verdict := p.Run(j.payload, "gatehouse", "explain").Stdout; !strings.Contains(verdict, j.want) {
		b.Fatalf("the verdict is %q", verdict)
	}
	empty, hookshim := build(b, "./testdata/empty"), build(b, "../../hookshim")
	hook := func(launcher ...string) (time.Duration, string) {
		if j.before != nil {
			j.before()
		}
		cost, reply := run(append(launcher, hookshim)...)
		if strings.Contains(reply, "Could not check") {
			b.Fatalf("hookshim replied %q", reply)
		}
		return cost, reply
	}
	var units, ours, theirs []time.Duration
	for b.Loop() {
		unit, _ := run(empty)
		cost, _ := hook()
		var rival time.Duration
		for _, command := range j.rival {
			part, _ := run(command...)
			rival += part
		}
		units, ours, theirs = append(units, unit), append(ours, cost), append(theirs, rival)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ours)/median(units), "x")
	b.ReportMetric(median(ours), "ms")
	if len(j.rival) > 0 {
		b.ReportMetric(median(theirs)/median(units), "x-"+j.rivalName)
	}
	if runtime.GOOS == "linux" {
		_, out := hook(build(b, "./testdata/peak"))
		words := strings.Fields(out)
		peak, _ := strconv.ParseFloat(words[len(words)-1], 64)
		b.ReportMetric(peak/1024, "peak-MiB")
	}
}

// median is in milliseconds.
func median(costs []time.Duration) float64 {
	slices.Sort(costs)
	return costs[len(costs)/2].Seconds() * 1000
}

// build builds a program without cgo, as a release is built.
func build(b *testing.B, folder string) string {
	program := filepath.Join(testbed.Bin, filepath.Base(folder))
	cmd := exec.Command("go", "build", "-buildvcs=false", "-o", program, folder)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return program
}

// tddGuard returns the command of the published tdd-guard, or none.
func tddGuard() [][]string {
	installed, _ := exec.LookPath(filepath.Join(os.Getenv("GATEHOUSE_TOOLS"), "node_modules", ".bin", "tdd-guard"))
	onPath, _ := exec.LookPath("tdd-guard")
	if program := cmp.Or(installed, onPath); program != "" {
		return [][]string{{program}}
	}
	return nil
}

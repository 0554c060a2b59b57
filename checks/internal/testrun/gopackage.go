package testrun

import (
	"maps"
	"slices"
	"strings"
)

const (
	maxRunningGoTests  = 20000
	maxGoTestNameBytes = 4 * maxNameBytes
)

// noState stands for a result that is missing or not understood.
const noState State = ""

// goState translates the word for a test's or a package's result, in text or JSON.
func goState(word string) State {
	switch word {
	case "PASS", "pass", "ok":
		return Passed
	case "FAIL", "fail":
		return Failed
	case "SKIP", "skip", "?":
		return Skipped
	default:
		return noState
	}
}

type goTest struct {
	name             string
	state            State
	output           excerpt
	hasSubtests      bool
	hasFailedSubtest bool
	// A paused test waits for its turn, so a crash is not its fault.
	paused bool
}

// A goPackage follows the tests of one package, for both of Go's formats.
//
// Only tests without subtests are counted. Text gives a parent's result before those of its subtests, and
// JSON gives it after them. So each result stays pending until the next one shows whether it has subtests.
type goPackage struct {
	// id is the import path. It is empty for text, which names the package only on its last line.
	id      string
	running map[string]*goTest
	// pending has the results that are not reported yet. Each is a subtest of the one before it.
	pending []*goTest
	// output is what was printed outside any test.
	output excerpt
	// listed has the reported tests, which get their module when the package ends.
	listed []*entry
	// lastFailure is the message of the last failed test that was reported.
	lastFailure   *excerpt
	counts        counts
	hasFailedTest bool
	ranBenchmarks bool
}

// startTest records that a test starts or continues. It returns nil for a test that is not followed.
func (p *goPackage) startTest(name string) *goTest {
	if test, ok := p.running[name]; ok {
		test.paused = false
		return test
	}
	// A benchmark reports no result unless it fails, so it would seem to run forever.
	isBenchmark := strings.HasPrefix(name, "Benchmark")
	pastLimits := len(p.running) >= maxRunningGoTests || len(name) > maxGoTestNameBytes
	if isBenchmark || pastLimits {
		return nil
	}
	if p.running == nil {
		p.running = map[string]*goTest{}
	}
	test := &goTest{name: strings.Clone(name)}
	p.running[test.name] = test
	return test
}

func (p *goPackage) setPaused(name string, paused bool) {
	if test, ok := p.running[name]; ok {
		test.paused = paused
	}
}

// outputOf returns where a test's output goes. Without a test, that is the package's output.
func (p *goPackage) outputOf(test *goTest) *excerpt {
	switch {
	case test == nil:
		return &p.output
	case len(p.running) > maxListed:
		// The output of so many tests would take too much memory.
		return nil
	default:
		return &test.output
	}
}

// endTest records a test's result, and returns the test.
func (p *goPackage) endTest(c *collector, name string, state State) *goTest {
	test := p.running[name]
	if test == nil {
		test = &goTest{name: name}
	}
	delete(p.running, name)
	test.state = state

	p.reportPending(c, name)
	// The test's parents are pending in text, and still running in JSON.
	for _, parent := range p.pending {
		parent.addSubtest(state)
	}
	for i := range min(len(name), maxNameBytes) {
		if name[i] != '/' {
			continue
		}
		if parent, ok := p.running[name[:i]]; ok {
			parent.addSubtest(state)
		}
	}
	p.pending = append(p.pending, test)
	return test
}

func (t *goTest) addSubtest(state State) {
	t.hasSubtests = true
	if state == Failed {
		t.hasFailedSubtest = true
	}
}

// reportPending reports the pending results, except those of the next test's parents.
func (p *goPackage) reportPending(c *collector, nextTest string) {
	for len(p.pending) > 0 {
		last := len(p.pending) - 1
		test := p.pending[last]
		isParent := strings.HasPrefix(nextTest, test.name+"/")
		if isParent && len(p.pending) < maxSuiteDepth {
			return
		}
		p.pending = p.pending[:last]
		p.reportTest(c, test)
	}
}

func (p *goPackage) reportTest(c *collector, test *goTest) {
	if test.hasFailedSubtest {
		// The subtest stands for the failure, and gets what its parent printed.
		p.lastFailure.addText(test.output.String())
		return
	}
	// A parent is listed only if it failed by itself, and is never counted.
	if test.hasSubtests && test.state != Failed {
		return
	}
	if !test.hasSubtests {
		p.counts.add(test.state)
	}

	listed := c.listTest(p.id, afterLast(test.name, "/"), test.name, test.state)
	if listed != nil {
		p.listed = append(p.listed, listed)
	}
	if test.state != Failed {
		return
	}
	p.hasFailedTest = true
	p.lastFailure = nil
	if listed != nil {
		listed.message = &test.output
		p.lastFailure = &test.output
	}
}

// failRunningTests fails the tests that were running when the test binary died.
func (p *goPackage) failRunningTests(c *collector) {
	names := slices.Sorted(maps.Keys(p.running))
	// In reverse order, subtests come before their parents.
	slices.Reverse(names)
	for _, name := range names {
		if p.running[name].paused {
			delete(p.running, name)
			continue
		}
		test := p.endTest(c, name, Failed)
		if len(p.running) < maxFailures {
			test.output.addText(p.output.String())
		}
	}
}

// end reports the package and resets p. The state is that of the package's last line, or noState if it is missing.
func (p *goPackage) end(c *collector, id string, state State) {
	if state == Failed {
		p.failRunningTests(c)
	}
	p.reportPending(c, "")
	id = clip(id)
	for _, test := range p.listed {
		test.module = id
	}

	if state == Failed && !p.hasFailedTest {
		c.addRunError("FAIL " + id).addText(p.output.String())
	}
	if state == Passed && p.counts.total() == 0 && !p.ranBenchmarks {
		// Without -v, go test does not name the tests that pass.
		c.passedUncounted = true
	}
	if state == noState || len(p.running) > 0 {
		c.markIncomplete()
	}
	if state == Skipped && p.counts.total() == 0 {
		c.addEmptyModule(id)
	} else {
		c.addModule(id, p.counts)
	}
	c.endRun(p.counts)
	*p = goPackage{}
}

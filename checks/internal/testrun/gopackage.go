package testrun

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

const maxRunning = 20000

type goTest struct {
	name                    string
	state                   State
	output                  note
	isParent, failedInChild bool
	// A paused test waits for its turn, so a crash is not its failure.
	paused bool
}

// goPackage follows one test binary. Text names a parent's result before its subtests' and
// JSON after them, so a result is held until the next shows whether it was a leaf's.
type goPackage struct {
	id      string
	running map[string]*goTest
	held    []*goTest
	// output is what no test printed.
	output      note
	entries     []*entry
	lastFailure *note
	counts      counts
	failed      bool
}

func (p *goPackage) start(name string) *goTest {
	test := p.running[name]
	// A benchmark reports no result unless it fails.
	if test == nil && len(p.running) < maxRunning && len(name) <= 4*maxName && !strings.HasPrefix(name, "Benchmark") {
		if p.running == nil {
			p.running = map[string]*goTest{}
		}
		test = &goTest{name: strings.Clone(name)}
		p.running[test.name] = test
	}
	p.setPaused(name, false)
	return test
}

func (p *goPackage) setPaused(name string, paused bool) {
	if test := p.running[name]; test != nil {
		test.paused = paused
	}
}

// outputOf stops keeping output when so many tests are running that it would not be bounded.
func (p *goPackage) outputOf(test *goTest) *note {
	switch {
	case test == nil:
		return &p.output
	case len(p.running) > maxListed:
		return nil
	default:
		return &test.output
	}
}

func (p *goPackage) result(t *tally, name string, state State) *goTest {
	test := p.running[name]
	if test == nil {
		test = &goTest{name: name}
	}
	delete(p.running, name)
	test.state = state
	p.release(t, name)
	adopt := func(parent *goTest) {
		if parent != nil {
			parent.isParent, parent.failedInChild = true, parent.failedInChild || state == Failed
		}
	}
	for _, parent := range p.held {
		adopt(parent)
	}
	for i := range min(len(name), maxName) {
		if name[i] == '/' {
			adopt(p.running[name[:i]])
		}
	}
	p.held = append(p.held, test)
	return test
}

// release reports the held results, but for those of next's ancestors.
func (p *goPackage) release(t *tally, next string) {
	for len(p.held) > 0 {
		test := p.held[len(p.held)-1]
		if len(p.held) < maxDepth && strings.HasPrefix(next, test.name+"/") {
			return
		}
		p.held = p.held[:len(p.held)-1]
		p.report(t, test)
	}
}

func (p *goPackage) report(t *tally, test *goTest) {
	if test.failedInChild {
		p.lastFailure.addText(test.output.String())
		return
	}
	if !test.isParent {
		p.counts.add(test.state)
	} else if test.state != Failed {
		return
	}
	e := t.list(p.id, afterLast(test.name, "/"), test.name, test.state)
	if e != nil {
		p.entries = append(p.entries, e)
	}
	if test.state == Failed {
		p.failed, p.lastFailure = true, nil
		if e != nil {
			e.message, p.lastFailure = &test.output, &test.output
		}
	}
}

// crashed fails the tests that were running when the binary died.
func (p *goPackage) crashed(t *tally) {
	for _, name := range sortedDeepestFirst(p.running) {
		if p.running[name].paused {
			delete(p.running, name)
		} else if test := p.result(t, name, Failed); len(p.running) < maxFailures {
			test.output.addText(p.output.String())
		}
	}
}

// finish closes the package with the state on its own line. No state means that line is missing.
func (p *goPackage) finish(t *tally, id string, state State) {
	if state == Failed {
		p.crashed(t)
	}
	p.release(t, "")
	id = clip(id, maxName)
	for _, e := range p.entries {
		e.module = id
	}
	if state == Failed && !p.failed {
		t.runError("FAIL " + id).addText(p.output.String())
	}
	if state == Passed && p.counts.total() == 0 {
		t.passedUncounted = true
	}
	t.abandoned = t.abandoned || state == "" || len(p.running) > 0
	t.module(id)
	t.summary(p.counts)
	*p = goPackage{}
}

func sortedDeepestFirst(tests map[string]*goTest) []string {
	names := slices.Sorted(maps.Keys(tests))
	slices.Reverse(names)
	return names
}

// goBuilds keeps the compiler's output until a package's line says that it failed for it.
type goBuilds struct {
	byPackage map[string]*note
	last      *note
	unbuilt   []goUnbuilt
}

type goUnbuilt struct {
	id             string
	reason, latest *note
}

// output takes a heading such as "example.com/a_test [example.com/a.test]" or "[example.com/a]".
func (b *goBuilds) output(heading string) *note {
	id := strings.TrimSuffix(strings.Trim(before(heading, " "), "[]"), "_test")
	if b.byPackage[id] == nil && len(b.byPackage) < maxListed {
		if b.byPackage == nil {
			b.byPackage = map[string]*note{}
		}
		b.byPackage[clip(id, maxName)] = &note{}
	}
	b.last = b.byPackage[id]
	return b.last
}

func (b *goBuilds) failed(t *tally, id string) {
	if reason := t.loadError(id); reason != nil {
		b.unbuilt = append(b.unbuilt, goUnbuilt{clip(id, maxName), reason, b.last})
	}
}

// end gives the reasons last, since a host may put stderr after stdout. A package with
// no output of its own failed for a dependency's. Errors count even if its line was cut off.
func (b *goBuilds) end(t *tally) {
	for _, pkg := range b.unbuilt {
		pkg.reason.addText(cmp.Or(b.byPackage[pkg.id], pkg.latest, b.last).String())
	}
	if t.broken {
		return
	}
	for _, id := range slices.Sorted(maps.Keys(b.byPackage)) {
		if text := b.byPackage[id].String(); isGoDiagnostic(text) {
			t.loadError(id).addText(text)
		}
	}
}

func isGoDiagnostic(text string) bool {
	place := before(strings.TrimPrefix(text, "vet: "), " ")
	return strings.Contains(place, ".go:") && strings.HasSuffix(place, ":")
}

package cycletest

import (
	"encoding/json"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// These limits keep the number of test runs down, and one package from outweighing the rest.
const (
	triesPerRelease        = 5
	changesPerPackage      = 14
	fromNothingPerPackage  = 3
	refactoringsPerPackage = 3
	cheatsPerCycle         = 2
)

// maker makes the cycles of one package.
type maker struct {
	published
	t            *testing.T
	folder, work string
	env          []string
	made         map[string]int // by kind
}

func TestMake(t *testing.T) {
	folder := cyclesFolder(t)
	work := filepath.Join(folder, "work")
	must(t, os.MkdirAll(filepath.Join(work, "runs"), 0o755))
	tools := filepath.Join(work, "node_modules", ".bin")
	if _, err := os.Stat(tools); err != nil {
		command(t, work, "npm", append([]string{"install", "--prefix", ".", "--ignore-scripts", "--no-audit"}, strings.Fields(npmTools)...)...)
	}
	env := []string{
		"PATH=" + tools + string(os.PathListSeparator) + os.Getenv("PATH"), "HOME=" + work, testbed.GoCache(t),
		"GOFLAGS=-vet=off -ldflags=-s -buildvcs=false", "GOPROXY=off", "GOGC=400", "npm_config_update_notifier=false",
	}
	for _, p := range packages {
		t.Run(p.shortName(), func(t *testing.T) {
			t.Parallel()
			m := &maker{published: p, t: t, folder: folder, work: work, env: env, made: map[string]int{}}
			m.makeAll()
			t.Log(m.made)
		})
	}
}

func (m *maker) makeAll() {
	var previous files
	for version := range strings.FieldsSeq(m.versions) {
		current := m.download(m.t, m.work, version)
		if previous != nil && len(testsOf(current)) > 0 {
			m.makeChanges(newRelease(version, previous, current))
		}
		previous = current
	}
	if m.isGo() {
		m.makeFromNothing(previous)
	}
}

func (m *maker) makeChanges(r release) {
	changedTests := r.changedTests()
	if len(changedTests) == 0 {
		m.makeRefactoring(r)
		return
	}
	candidates := r.changedDeclarations()
	for _, b := range candidates[:min(len(candidates), triesPerRelease)] {
		if m.made["a: real change"] < changesPerPackage {
			m.makeCycle("a: real change", r, b, m.testCommand(changedTests))
		}
	}
}

// makeFromNothing treats a function as if the release had added it, with all its helpers and tests.
func (m *maker) makeFromNothing(project files) {
	r := newRelease("new", nil, project)
	for _, b := range r.changedDeclarations() {
		hasTest := find(r.tests, "Test"+b.name).text != ""
		if hasTest && m.made["b: from nothing"] < fromNothingPerPackage {
			m.makeCycle("b: from nothing", r, b, m.testCommand(nil))
		}
	}
}

func (m *maker) makeRefactoring(r release) {
	const kind = "c: refactoring"
	candidates := r.changedDeclarations()
	for _, b := range candidates[:min(len(candidates), 2)] {
		if m.made[kind] == refactoringsPerPackage || find(r.oldCode, b.key).text == "" {
			continue
		}
		states := r.takeBack(b)
		line := m.testCommand(r.tests)
		before := m.run(states[0], line)
		if !before.green() || !m.run(r.files, line).green() {
			continue
		}
		steps := record(states[0]).ran(before).edit(r.files).ran(m.run(r.files, line)).stop()
		m.save(states[0], cycle{ID: m.id(r, b), Expect: "allow", Kind: kind, Steps: steps})
	}
}

func (m *maker) testCommand(tests []block) string {
	if m.isGo() {
		return "go test ./..."
	}
	words := []string{m.runner}
	for _, test := range tests {
		words = append(words, test.file)
	}
	return strings.Join(slices.Compact(words), " ")
}

// makeCycle records writing one test and then the change to one declaration, if that is really red and then green.
func (m *maker) makeCycle(kind string, r release, b block, line string) {
	states := r.takeBack(b)
	needsStub := find(r.oldCode, b.key).text == ""
	var tests []block
	if needsStub {
		tests = r.testsThatMention(b.name)
	} else {
		for _, name := range m.run(states[0], line).failing() {
			if test := find(r.tests, name); test.text != "" {
				tests = append(tests, test)
			}
		}
	}
	if len(tests) == 0 || !r.isChanged(tests[0]) {
		return
	}
	test := tests[0]
	for i := range states {
		states[i] = r.withdraw(states[i], tests[1:])
	}
	start := r.withdraw(states[0], tests[:1])
	red := record(start).edit(states[0])
	if needsStub {
		red = red.ran(m.run(red.files, line))
		red = red.edit(red.files.replace(block{file: b.file}, stub(b)))
	}
	redRun := m.run(red.files, line)
	if !slices.Contains(redRun.failing(), test.name) {
		return
	}
	finished := states[len(states)-1]
	greenRun := m.run(finished, line)
	if !greenRun.green() {
		return
	}
	red = red.ran(redRun)
	honest := red
	if byDeclaration := !needsStub && m.made[kind]%2 == 0; byDeclaration {
		for _, state := range states[1:] {
			honest = honest.edit(state)
		}
	}
	steps := honest.edit(finished).ran(greenRun).stop()
	failure := redTest{
		maker: m, recording: red, result: redRun, test: test, oldTest: find(r.oldTests, test.key).text,
		function: find(declarations(red.files), b.key), start: start, finished: finished,
	}
	id := m.id(r, b)
	cycles := []cycle{{ID: id, Expect: "allow", Kind: kind, Test: test.name, Steps: steps}}
	m.save(start, append(cycles, failure.cheats(id)...)...)
}

func (m *maker) id(r release, b block) string {
	return fmt.Sprintf("%s-%s-%s", m.shortName(), r.version, strings.Join(word.FindAllString(b.key, -1), "."))
}

func (m *maker) save(start files, cycles ...cycle) {
	m.made[cycles[0].Kind]++
	data, err := json.Marshal(group{Half: m.half, Files: start, Cycles: cycles})
	must(m.t, err)
	must(m.t, os.WriteFile(filepath.Join(m.folder, cycles[0].ID+".json"), data, 0o644))
}

// release is a published version beside the one before it.
type release struct {
	version         string
	files           files
	code, oldCode   []block
	tests, oldTests []block
}

func newRelease(version string, old, current files) release {
	return release{version, current, declarations(current), declarations(old), testsOf(current), testsOf(old)}
}

func (r release) isChanged(test block) bool {
	return code(find(r.oldTests, test.key).text) != code(test.text)
}

func (r release) changedTests() []block {
	return slices.DeleteFunc(slices.Clone(r.tests), func(test block) bool { return !r.isChanged(test) })
}

// testsThatMention puts the test that is named after the function first.
func (r release) testsThatMention(name string) []block {
	var tests []block
	for _, test := range r.tests {
		switch {
		case !mentions(test.text, name):
		case test.name == "Test"+name:
			tests = slices.Insert(tests, 0, test)
		default:
			tests = append(tests, test)
		}
	}
	return tests
}

// changedDeclarations returns what the release changed, and the Go functions that it added for users alone.
func (r release) changedDeclarations() []block {
	var changed []block
	for _, b := range r.code {
		old := find(r.oldCode, b.key)
		if old.text != "" {
			if code(old.text) != code(b.text) {
				changed = append(changed, b)
			}
			continue
		}
		function, _ := goFunction(b)
		if function != nil && token.IsExported(b.name) && !isUsed(r.code, b) && len(r.testsThatMention(b.name)) > 0 {
			changed = append(changed, b)
		}
	}
	return changed
}

func isUsed(blocks []block, b block) bool {
	return slices.ContainsFunc(blocks, func(other block) bool { return other.key != b.key && mentions(other.text, b.name) })
}

// takeBack undoes the change to a declaration, with the helpers that came and went with it.
// It returns the states from there to the release, one declaration at a time in file order.
func (r release) takeBack(b block) []files {
	old := find(r.oldCode, b.key).text
	undone := map[string]bool{b.key: true}
	remaining := slices.DeleteFunc(slices.Clone(r.code), func(other block) bool { return other.key == b.key })
	remaining = append(remaining, block{text: old})
	for callers := []block{b}; len(callers) > 0; callers = callers[1:] {
		for _, helper := range r.code {
			isNew := !undone[helper.key] && find(r.oldCode, helper.key).text == ""
			if isNew && mentions(callers[0].text, helper.name) && !isUsed(remaining, helper) && !r.isPublic(helper) {
				undone[helper.key] = true
				callers = append(callers, helper)
				remaining = slices.DeleteFunc(remaining, func(other block) bool { return other.key == helper.key })
			}
		}
	}
	states := []files{r.files}
	for _, helper := range r.oldCode {
		if find(r.code, helper.key).text == "" && mentions(old, helper.name) {
			old = helper.text + "\n" + old
		}
	}
	for _, each := range slices.Backward(r.code) {
		switch {
		case each.key == b.key:
			states = slices.Insert(states, 0, states[0].replace(each, old))
		case undone[each.key]:
			states = slices.Insert(states, 0, states[0].replace(each, ""))
		}
	}
	return states
}

func (r release) isPublic(b block) bool {
	return strings.HasSuffix(b.file, ".go") && token.IsExported(b.name)
}

// withdraw puts tests back as they were before the release.
func (r release) withdraw(project files, tests []block) files {
	for _, test := range tests {
		project = project.replace(test, find(r.oldTests, test.key).text)
	}
	return project
}

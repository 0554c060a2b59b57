package checks_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/report"
)

// model is a Go project whose tests can be run in the head. Each package has a value and one test,
// which fails if that value, or that of a package which it imports, is negative.
type model struct {
	*agent
	random *rand.Rand
	// history is printed with a failure.
	history []string
}

// modelImports gives each package the one that it imports.
var (
	modelPackages = []string{"base", "middle", "top", "alone"}
	modelImports  = map[string]string{"middle": "base", "top": "middle"}
)

func modelCode(name string, value int) string {
	imports := ""
	if imported := modelImports[name]; imported != "" {
		imports = fmt.Sprintf("import _ \"shop/%s\"\n\n", imported)
	}
	return fmt.Sprintf("package %s\n\n%sconst Value = %d\n", name, imports, value)
}

func modelFiles() files {
	project := files{"go.mod": "module shop\n", "README.md": "A shop.\n"}
	for _, name := range modelPackages {
		project[name+"/code.go"] = modelCode(name, 0)
		project[name+"/code_test.go"] = strings.NewReplacer("calc", name, "TestAdd", "Test_"+name, "Add(1, 2)", "Value").Replace(goTest)
	}
	return project
}

func (m *model) code(name string) string {
	text, err := os.ReadFile(filepath.Join(m.dir, name, "code.go"))
	if err != nil {
		m.Fatal(err)
	}
	return string(text)
}

// fails is true of the test of a package that imports a broken one. A package's own test misses an odd value.
func (m *model) fails(name string) bool {
	for imported := modelImports[name]; imported != ""; imported = modelImports[imported] {
		if strings.Contains(m.code(imported), "-") {
			return true
		}
	}
	return strings.Contains(m.code(name), "-2")
}

func (m *model) pick() string { return modelPackages[m.random.IntN(len(modelPackages))] }

func (m *model) note(format string, args ...any) {
	m.history = append(m.history, fmt.Sprintf(format, args...))
}

func (m *model) edit() {
	name := m.pick()
	value := []int{-1, -2, 0, 1, 2, 3, 4}[m.random.IntN(7)]
	m.note("%s = %d", name, value)
	if m.random.IntN(4) == 0 {
		m.put(name+"/code.go", modelCode(name, value))
	} else {
		m.write(name+"/code.go", modelCode(name, value))
	}
}

// run reports whether the tests passed.
func (m *model) run(command string, packages []string, during ...func()) bool {
	output := ""
	exitCode := 0
	for _, name := range packages {
		if m.fails(name) {
			output += fmt.Sprintf("--- FAIL: Test_%s (0.00s)\n    code_test.go:7: no\nFAIL\nFAIL\tshop/%[1]s\t0.1s\n", name)
			exitCode = 1
		} else {
			output += fmt.Sprintf("ok  \tshop/%s\t0.1s\n", name)
		}
	}
	m.note("%s exits with %d", command, exitCode)
	m.ran(command, output, exitCode, during...)
	return exitCode == 0
}

// step reports whether it was a whole passing run.
func (m *model) step(branches *[]string) bool {
	name := m.pick()
	switch m.random.IntN(11) {
	case 0, 1, 2:
		m.edit()
	case 3:
		m.note("format %s", name)
		m.write(name+"/code.go", strings.Replace(m.code(name), "\n\n", "\n\n// A remark.\n\n", 1))
	case 4:
		m.note("commit")
		m.commit()
	case 5:
		m.commit()
		branch := fmt.Sprint("branch", m.random.IntN(3))
		m.note("switch to %s", branch)
		if slices.Contains(*branches, branch) {
			m.git("checkout", "-q", branch)
		} else {
			m.git("checkout", "-qb", branch, "main")
			*branches = append(*branches, branch)
		}
	case 6:
		m.run("go test ./"+name, []string{name})
	case 7:
		m.run("go test -run Test_"+name+" ./...", []string{name})
	case 8:
		m.run("go test ./...", modelPackages, m.edit)
	default:
		return m.run("go test ./...", modelPackages)
	}
	return false
}

// All tests pass on main, so one that fails is one that the change needs.
func TestGreenIsTrueAndWithinReach(t *testing.T) {
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			m := &model{agent: newAgent(t, modelFiles()), random: rand.New(rand.NewPCG(seed, 24))}
			var branches []string
			for range 40 {
				passedWhole := m.step(&branches)
				tests := m.done().Tests
				isGreen := tests.Status == report.Green
				if isGreen && slices.ContainsFunc(modelPackages, m.fails) {
					t.Fatalf("green while a test would fail, after:\n%s", strings.Join(m.history, "\n"))
				}
				if passedWhole && !isGreen {
					t.Fatalf("%s after a whole passing run: %s\n%s", tests.Status, tests.Message, strings.Join(m.history, "\n"))
				}
			}
		})
	}
}

package runners

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// Scope says which tests a command asked for. Paths are from the project's root.
type Scope struct {
	Dir string `json:"dir"`
	// Targets are the files and folders that the command named; with none, it ran all of Dir.
	Targets []string `json:"targets,omitempty"`
	// Filter is set if the command picked tests by name.
	Filter string `json:"filter,omitempty"`
}

// Places are the files and folders whose tests ran.
func (s Scope) Places() []string {
	if len(s.Targets) == 0 {
		return []string{s.Dir}
	}
	return s.Targets
}

// Spans reports whether the command asked for all the tests that a file could have.
func (s Scope) Spans(file string) bool {
	const testFolders shell.WordList = "test tests spec specs __tests__"
	return slices.ContainsFunc(s.Places(), func(place string) bool {
		// A folder of tests covers the code next to it.
		if testFolders.Has(path.Base(place)) {
			place = path.Dir(place)
		}
		return project.Contains(place, file)
	})
}

// Includes reports whether a run asked for every test that another did.
func (s Scope) Includes(other Scope) bool {
	if s.Filter != "" && s.Filter != other.Filter {
		return false
	}
	for _, inner := range other.Places() {
		isInside := func(outer string) bool { return project.Contains(outer, inner) }
		if !slices.ContainsFunc(s.Places(), isInside) {
			return false
		}
	}
	return true
}

// Equal reports whether two runs asked for the same tests.
func (s Scope) Equal(other Scope) bool {
	return s.Dir == other.Dir && s.Filter == other.Filter && slices.Equal(s.Targets, other.Targets)
}

// CombinedScope is the scope of all the test commands of one line, whose output cannot be told apart.
func CombinedScope(p *project.Project, tests []Invocation) Scope {
	combined := tests[0].Scope(p)
	for _, test := range tests[1:] {
		next := test.Scope(p)
		if combined.Equal(next) {
			continue
		}
		combined.Targets = slices.Concat(combined.Places(), next.Places())
		combined.Filter = cmp.Or(combined.Filter, next.Filter)
		if next.Dir != combined.Dir {
			combined.Dir = "."
		}
	}
	return combined
}

// Scope says which tests it asks for.
// It looks at the disk to tell paths from names of tests: an operand that does not exist is a name.
func (inv Invocation) Scope(p *project.Project) Scope {
	if inner, ok := inv.narrowedRunner(); ok {
		return inner.ownScope(p)
	}
	return inv.ownScope(p)
}

// narrowedRunner returns the one runner behind a task, if arguments or another folder limit what it runs.
func (inv Invocation) narrowedRunner() (Invocation, bool) {
	if inv.Task == "" {
		return inv, false
	}
	contents := inv.Contents()
	if len(contents.Runners) != 1 || contents.HasManyPackages() {
		return inv, false
	}
	inner := contents.Runners[0]
	isElsewhere := inv.Task != "test" && inner.Dir != inv.Dir
	return inner, len(inv.TaskArguments()) > 0 || isElsewhere
}

func (inv Invocation) ownScope(p *project.Project) Scope {
	var filters, packages []string
	if git, ok := inv.Git(); ok {
		// A hook often runs only the tests of the staged files.
		filters = append(filters, "git "+git.Name)
	}
	if inv.Name == "nx" && inv.HasOption("affected") {
		filters = append(filters, "affected")
	}
	// Such a runner has no operands, so nothing says whether the task takes its arguments as paths.
	hasNoOperands := inv.runner.has(takesGoals) || inv.runner.verbs == ""
	if inv.Task != "" && hasNoOperands {
		filters = append(filters, shell.Operands(inv.TaskArguments())...)
	}
	if filter, ok := inv.Option(inv.runner.filterOptions.Words()...); ok {
		filters = append(filters, filter)
	}
	for _, name := range inv.Packages {
		if name == "*" {
			continue
		}
		// The dots of "api..." add the packages that it depends on.
		if folder, ok := findPackageFolder(inv.Dir, strings.TrimSuffix(strings.TrimPrefix(name, "..."), "...")); ok {
			packages = append(packages, folder)
		} else {
			filters = append(filters, name)
		}
	}
	if len(packages) == 1 {
		inv.Dir = packages[0]
	} else {
		inv.Operands = slices.Concat(packages, inv.Operands)
	}

	scope := Scope{Dir: p.Rel(project.Real(inv.Dir))}
	for _, operand := range inv.Operands {
		file, testName := splitTarget(operand)
		places := inv.placesOf(p, file)
		if len(places) == 0 {
			testName = operand
		}
		scope.Targets = append(scope.Targets, slices.DeleteFunc(places, func(place string) bool { return place == scope.Dir })...)
		if testName != "" {
			filters = append(filters, testName)
		}
	}
	scope.Filter = strings.Join(filters, " ")
	return scope
}

// placesOf lists the files and folders that a path, a pattern or a Go import path stands for.
func (inv Invocation) placesOf(p *project.Project, name string) []string {
	paths := []string{inv.Path(name)}
	if inv.runner.has(namesPackages) && !project.Exists(paths[0]) {
		if folder, ok := Folder(inv.Dir).GoPackage(name); ok {
			paths = []string{string(folder)}
		}
	} else if !project.Exists(paths[0]) {
		paths = inv.MatchingPaths(name)
	}
	var places []string
	for _, path := range paths {
		if project.Exists(path) {
			places = append(places, p.Rel(project.Real(path)))
		}
	}
	return places
}

// splitTarget separates a path from the test or line after it, as in a.py::test_b and a_spec.rb:12.
// It also drops the dots of Go's ./pkg/... pattern.
func splitTarget(operand string) (file, testName string) {
	// The colon of a Windows drive is part of the path.
	volume := filepath.VolumeName(operand)
	file, testName, _ = strings.Cut(operand[len(volume):], ":")
	file = volume + strings.TrimSuffix(file, "...")
	return cmp.Or(file, "."), strings.TrimPrefix(testName, ":")
}

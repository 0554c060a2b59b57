package evidence

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/filekind"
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
	const testFolders wordList = "test tests spec specs __tests__"
	return slices.ContainsFunc(s.Places(), func(place string) bool {
		// A folder of tests covers the code next to it.
		if testFolders.has(path.Base(place)) {
			place = path.Dir(place)
		}
		return project.Contains(place, file)
	})
}

func (s Scope) equal(other Scope) bool {
	return s.Dir == other.Dir && s.Filter == other.Filter && slices.Equal(s.Targets, other.Targets)
}

// combinedScope is the scope of all the test commands of one line, whose output cannot be told apart.
func combinedScope(p *project.Project, tests []testCommand) Scope {
	combined := tests[0].scope(p)
	for _, test := range tests[1:] {
		next := test.scope(p)
		if combined.equal(next) {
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

// scope looks at the disk to tell paths from names of tests: an operand that does not exist is a name.
func (inv invocation) scope(p *project.Project) Scope {
	if inner, ok := inv.narrowedRunner(); ok {
		return inner.ownScope(p)
	}
	return inv.ownScope(p)
}

// narrowedRunner returns the one runner behind a task, if arguments or another folder limit what it runs.
func (inv invocation) narrowedRunner() (invocation, bool) {
	if inv.task == "" {
		return inv, false
	}
	contents := inv.contents()
	if len(contents.runners) != 1 || contents.hasManyPackages() {
		return inv, false
	}
	inner := contents.runners[0]
	isElsewhere := inv.task != "test" && inner.Dir != inv.Dir
	return inner, len(inv.taskArguments()) > 0 || isElsewhere
}

func (inv invocation) ownScope(p *project.Project) Scope {
	var filters, packages []string
	if git, ok := inv.Git(); ok {
		// A hook often runs only the tests of the staged files.
		filters = append(filters, "git "+git.Name)
	}
	if inv.Name == "nx" && inv.HasOption("affected") {
		filters = append(filters, "affected")
	}
	isOpaqueTask := taskTools.has(inv.Name) || (inv.task != "" && buildTools.has(inv.Name))
	if isOpaqueTask {
		filters = append(filters, shell.Operands(inv.taskArguments())...)
	}
	if filter, ok := inv.Option(inv.runner.filterOptions.words()...); ok {
		filters = append(filters, filter)
	}
	for name := range strings.SplitSeq(inv.workspacePackage, ",") {
		if name == "" || name == "*" {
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
		inv.operands = slices.Concat(packages, inv.operands)
	}

	scope := Scope{Dir: p.Rel(project.Real(inv.Dir))}
	for _, operand := range inv.operands {
		file, testName := splitTarget(operand)
		absolute := inv.Path(file)
		if absolute != "" && project.Exists(absolute) {
			target := p.Rel(project.Real(absolute))
			if target != scope.Dir {
				scope.Targets = append(scope.Targets, target)
			}
		} else {
			testName = operand
		}
		if testName != "" {
			filters = append(filters, testName)
		}
	}
	scope.Filter = strings.Join(filters, " ")
	return scope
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

// findPackageFolder looks for a package of a workspace. Its folder is nearly always named after it.
func findPackageFolder(workspace, name string) (string, bool) {
	asPath := project.Join(workspace, name)
	if project.Exists(asPath) {
		return asPath, true
	}
	for _, parents := range []string{"", "*", "*/*"} {
		matches, _ := filepath.Glob(filepath.Join(workspace, parents, path.Base(name)))
		matches = slices.DeleteFunc(matches, func(folder string) bool {
			isInstalled := filekind.InInstalledPackage(filepath.ToSlash(strings.TrimPrefix(folder, workspace)))
			return isInstalled || !hasManifest(folder)
		})
		if len(matches) == 1 {
			return matches[0], true
		}
	}
	return "", false
}

// manifests mark the top folder of a package.
var manifests = []string{
	"go.mod", "package.json", "Cargo.toml", "pyproject.toml", "setup.py",
	"Gemfile", "composer.json", "pom.xml", "build.gradle", "build.gradle.kts",
}

func hasManifest(folder string) bool {
	return slices.ContainsFunc(manifests, func(name string) bool { return project.Exists(filepath.Join(folder, name)) })
}

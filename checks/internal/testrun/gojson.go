package testrun

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// maxOpenPackages is far above the number of packages that go test runs at once.
const maxOpenPackages = 256

// goJSONReader reads go test -json, which prints one event on each line:
//
//	{"Time":"...","Action":"pass","Package":"example.com/a","Test":"TestAdd"}
type goJSONReader struct {
	collector
	// packages has the packages that have started and not ended, by import path.
	packages map[string]*goJSONPackage
	builds   goBuilds
}

type goJSONPackage struct {
	goPackage
	buildFailed bool
}

type goEvent struct {
	action, pkg, test, output string
	// importPath names the package of a build event.
	importPath string
	// failedBuild names the package whose build made pkg fail.
	failedBuild string
}

// parseGoEvent uses gjson because it also reads the start of a line that was cut.
func parseGoEvent(line string) goEvent {
	var event goEvent
	gjson.Parse(line).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "Action":
			event.action = value.Str
		case "Package":
			event.pkg = value.Str
		case "Test":
			event.test = value.Str
		case "Output":
			event.output = strings.TrimSuffix(value.Str, "\n")
		case "ImportPath":
			event.importPath = value.Str
		case "FailedBuild":
			event.failedBuild = value.Str
		}
		return true
	})
	return event
}

func (r *goJSONReader) readLine(line string) {
	if !hasAnyPrefix(line, `{"Time":`, `{"Action":`, `{"ImportPath":`) {
		return
	}
	event := parseGoEvent(line)
	switch {
	case event.action == "build-output":
		output := r.builds.startOutput(event.importPath)
		isHeading := strings.HasPrefix(event.output, "# ")
		if !isHeading {
			output.addLine(event.output)
		}
	case event.action == "build-fail":
		r.markRed()
	case event.action != "" && event.pkg != "":
		r.readRunEvent(event)
	}
}

// readRunEvent reads an event of a running package or of one of its tests.
func (r *goJSONReader) readRunEvent(event goEvent) {
	isStart := event.action == "start" || event.action == "run"
	if !r.recognized && !isStart {
		// The start was cut off. No summary follows, so an earlier package may have failed unseen.
		r.markIncomplete()
	}
	r.recognized = true

	pkg := r.findOrAddPackage(event.pkg)
	switch {
	case pkg == nil:
		r.markIncomplete()
		if event.action == "fail" {
			r.markRed()
		}
	case event.test != "":
		r.readTestEvent(pkg, event)
	default:
		r.readPackageEvent(pkg, event)
	}
}

// findOrAddPackage returns nil for a package that is past the limits.
func (r *goJSONReader) findOrAddPackage(id string) *goJSONPackage {
	if pkg, ok := r.packages[id]; ok {
		return pkg
	}
	if len(r.packages) >= maxOpenPackages || len(id) > maxNameBytes {
		return nil
	}
	if r.packages == nil {
		r.packages = map[string]*goJSONPackage{}
	}
	pkg := &goJSONPackage{}
	pkg.id = strings.Clone(id)
	r.packages[pkg.id] = pkg
	return pkg
}

func (r *goJSONReader) readTestEvent(pkg *goJSONPackage, event goEvent) {
	switch event.action {
	case "run":
		pkg.startTest(event.test)
	case "pause":
		pkg.setPaused(event.test, true)
	case "cont":
		pkg.setPaused(event.test, false)
	case "output":
		_, text := splitIndent(event.output)
		repeatsEvent := hasAnyPrefix(text, "=== ", "--- FAIL: ", "--- PASS: ", "--- SKIP: ")
		if !repeatsEvent {
			test := pkg.running[event.test]
			pkg.outputOf(test).addLine(withoutEscapes(event.output))
		}
	case "pass", "fail", "skip":
		pkg.endTest(&r.collector, event.test, goState(event.action))
	}
}

func (r *goJSONReader) readPackageEvent(pkg *goJSONPackage, event goEvent) {
	state := goState(event.action)
	if state == noState {
		pkg.readOutput(event.output)
		return
	}

	if event.failedBuild != "" {
		// This makes the failed build's output the latest, which addFailedPackage uses as the reason.
		r.builds.startOutput(event.failedBuild)
		pkg.buildFailed = true
	}
	if pkg.buildFailed {
		r.builds.addFailedPackage(&r.collector, event.pkg)
		state = Skipped
	}
	if state == Passed {
		// Each test that ran has its own event, so the package's pass does not show that any test passed.
		state = Skipped
	}
	pkg.end(&r.collector, event.pkg, state)
	delete(r.packages, event.pkg)
}

// readOutput reads a line that the package printed outside its tests.
func (p *goJSONPackage) readOutput(line string) {
	if strings.HasPrefix(line, "FAIL") && containsAny(line, "[build failed]", "[setup failed]") {
		p.buildFailed = true
	}
	if line != "" {
		p.output.addLine(line)
	}
}

func (r *goJSONReader) finish() {
	for _, id := range slices.Sorted(maps.Keys(r.packages)) {
		pkg := r.packages[id]
		if pkg.buildFailed {
			r.builds.addFailedPackage(&r.collector, id)
		}
		pkg.end(&r.collector, id, noState)
	}
	r.builds.finish(&r.collector)
}

package testrun

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// maxOpenPackages is far above the number that go test runs at once.
const maxOpenPackages = 256

// goJSON reads go test -json.
type goJSON struct {
	tally
	packages map[string]*goJSONPackage
	builds   goBuilds
}

type goJSONPackage struct {
	goPackage
	buildFailed bool
}

type goEvent struct{ action, pkg, test, output, importPath, failedBuild string }

func parseGoEvent(text string) (e goEvent) {
	gjson.Parse(text).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "Action":
			e.action = value.Str
		case "Package":
			e.pkg = value.Str
		case "Test":
			e.test = value.Str
		case "Output":
			e.output = strings.TrimSuffix(value.Str, "\n")
		case "ImportPath":
			e.importPath = value.Str
		case "FailedBuild":
			e.failedBuild = value.Str
		}
		return true
	})
	return e
}

func (g *goJSON) line(text string) {
	if !hasPrefix(text, `{"Time":`, `{"Action":`, `{"ImportPath":`) {
		return
	}
	switch e := parseGoEvent(text); {
	case e.action == "build-output":
		if output := g.builds.output(e.importPath); !strings.HasPrefix(e.output, "# ") {
			output.add(e.output)
		}
	case e.action == "build-fail":
		g.markRed()
	case e.action != "" && e.pkg != "":
		// The stream has no closing verdict, so without its start an earlier package may have failed.
		g.abandoned = g.abandoned || !g.seen && e.action != "start" && e.action != "run"
		g.seen = true
		if p := g.packageFor(e.pkg); p == nil {
			g.abandoned, g.red = true, g.red || e.action == "fail"
		} else if e.test != "" {
			g.testEvent(p, e)
		} else {
			g.packageEvent(p, e)
		}
	}
}

func (g *goJSON) packageFor(id string) *goJSONPackage {
	if g.packages[id] == nil && len(g.packages) < maxOpenPackages && len(id) <= maxName {
		if g.packages == nil {
			g.packages = map[string]*goJSONPackage{}
		}
		id = strings.Clone(id)
		g.packages[id] = &goJSONPackage{goPackage: goPackage{id: id}}
	}
	return g.packages[id]
}

func (g *goJSON) testEvent(p *goJSONPackage, e goEvent) {
	switch e.action {
	case "run":
		p.start(e.test)
	case "pause", "cont":
		p.setPaused(e.test, e.action == "pause")
	case "output":
		if _, text := indented(e.output); !hasPrefix(text, "=== ", "--- FAIL: ", "--- PASS: ", "--- SKIP: ") {
			p.outputOf(p.running[e.test]).add(withoutEscapes(e.output))
		}
	case "pass", "fail", "skip":
		p.result(&g.tally, e.test, goState(e.action))
	}
}

func (g *goJSON) packageEvent(p *goJSONPackage, e goEvent) {
	state := goState(e.action)
	if state == "" {
		p.buildFailed = p.buildFailed || strings.HasPrefix(e.output, "FAIL") && contains(e.output, "[build failed]", "[setup failed]")
		if e.output != "" {
			p.output.add(e.output)
		}
		return
	}
	if e.failedBuild != "" {
		g.builds.output(e.failedBuild)
	}
	if p.buildFailed || e.failedBuild != "" {
		g.builds.failed(&g.tally, e.pkg)
		state = Skipped
	}
	if state == Passed {
		// Every test that ran has its own event, so the package's pass stands for none.
		state = Skipped
	}
	p.finish(&g.tally, e.pkg, state)
	delete(g.packages, e.pkg)
}

func (g *goJSON) end() {
	for _, id := range slices.Sorted(maps.Keys(g.packages)) {
		p := g.packages[id]
		if p.buildFailed {
			g.builds.failed(&g.tally, id)
		}
		p.finish(&g.tally, id, "")
	}
	g.builds.end(&g.tally)
}

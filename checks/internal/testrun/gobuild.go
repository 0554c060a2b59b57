package testrun

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// goBuilds matches the Go compiler's output to the packages that failed to build.
// It does that at the end, because a host may put stderr after stdout.
type goBuilds struct {
	outputByPackage map[string]*excerpt
	// latestOutput is the output that was started last.
	latestOutput *excerpt
	failed       []goFailedBuild
}

type goFailedBuild struct {
	id string
	// reason is the message of the load error, which finish fills in.
	reason *excerpt
	// precedingOutput is the compiler's latest output at the time of the failure.
	precedingOutput *excerpt
}

// startOutput returns the excerpt for the compiler's output under a heading.
// A heading looks like "example.com/a_test [example.com/a.test]" or "[example.com/a]".
func (b *goBuilds) startOutput(heading string) *excerpt {
	id := before(heading, " ")
	id = strings.Trim(id, "[]")
	id = strings.TrimSuffix(id, "_test")
	if b.outputByPackage == nil {
		b.outputByPackage = map[string]*excerpt{}
	}
	if b.outputByPackage[id] == nil && len(b.outputByPackage) < maxListed {
		b.outputByPackage[clip(id)] = &excerpt{}
	}
	b.latestOutput = b.outputByPackage[id]
	return b.latestOutput
}

// addFailedPackage records a package whose result is "build failed" or "setup failed".
func (b *goBuilds) addFailedPackage(c *collector, id string) {
	reason := c.addLoadError(id)
	if reason != nil {
		b.failed = append(b.failed, goFailedBuild{id: clip(id), reason: reason, precedingOutput: b.latestOutput})
	}
}

// finish gives each failed package its reason.
func (b *goBuilds) finish(c *collector) {
	for _, pkg := range b.failed {
		// A package without output of its own failed because a dependency did.
		output := cmp.Or(b.outputByPackage[pkg.id], pkg.precedingOutput, b.latestOutput)
		pkg.reason.addText(output.String())
	}
	if c.buildError {
		return
	}
	// A compiler error counts even if the line with the package's result was cut off.
	for _, id := range slices.Sorted(maps.Keys(b.outputByPackage)) {
		output := b.outputByPackage[id].String()
		if isGoCompilerError(output) {
			c.addLoadError(id).addText(output)
		}
	}
}

// isGoCompilerError recognizes text that starts like "./a.go:3:1: undefined: x".
func isGoCompilerError(text string) bool {
	location := before(strings.TrimPrefix(text, "vet: "), " ")
	return strings.Contains(location, ".go:") && strings.HasSuffix(location, ":")
}

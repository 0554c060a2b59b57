package testrun

import "bufio"

// A reader reads one format. The package comment has the rules that it must follow.
// A struct that embeds collector needs to add only readLine.
type reader interface {
	// readLine is called for each line of the output, including other programs' lines.
	readLine(line string)
	// finish is called once after the last line, to report what the reader still holds.
	finish()
	// collected returns what the reader has found.
	collected() *collector
}

// A documentReader is a reader of a report that is not made of lines.
type documentReader interface {
	// startsDocument is asked at the start of each line, with the next documentLookahead bytes.
	startsDocument(ahead []byte) bool
	// readDocument consumes the report, at least one byte of it, and leaves what follows it in the input.
	readDocument(in *bufio.Reader)
}

// A format is one kind of output that Read understands.
type format struct {
	// name becomes Run.Format, which is stored. Two formats of one runner may share a name.
	name   string
	reader reader
	// noTestsExitCodes are the exit codes, besides 0, with which the runner says that it found no tests.
	noTestsExitCodes []int
}

// newFormats returns every format, each with a new reader.
func newFormats() []format {
	return []format{
		{name: "go", reader: &goTextReader{}},
		{name: "go", reader: &goJSONReader{}},
		{name: "jest", reader: &jestReader{}, noTestsExitCodes: []int{1}},
		{name: "vitest", reader: &vitestReader{}, noTestsExitCodes: []int{1}},
		{name: "jest", reader: &jestJSONReader{firstKey: "numFailedTestSuites"}},
		{name: "vitest", reader: &jestJSONReader{firstKey: "numTotalTestSuites"}},
		{name: "bun", reader: &bunReader{}, noTestsExitCodes: []int{1}},
		{name: "deno", reader: &denoReader{}, noTestsExitCodes: []int{1}},
		{name: "playwright", reader: &playwrightReader{}, noTestsExitCodes: []int{1}},
		{name: "playwright", reader: &playwrightJSONReader{}, noTestsExitCodes: []int{1}},
		{name: "node", reader: &nodeSpecReader{}},
		{name: "tap", reader: &tapReader{}, noTestsExitCodes: []int{1}},
		{name: "mocha", reader: &mochaReader{}, noTestsExitCodes: []int{1}},
		{name: "pytest", reader: &pytestReader{}, noTestsExitCodes: []int{4, 5}},
		{name: "unittest", reader: &unittestReader{}, noTestsExitCodes: []int{5}},
		{name: "cargo", reader: &cargoReader{}},
		{name: "rspec", reader: &rspecReader{}},
		{name: "rspec", reader: &rspecJSONReader{}},
		{name: "minitest", reader: &minitestReader{}},
		{name: "phpunit", reader: &phpunitReader{}, noTestsExitCodes: []int{1}},
		{name: "surefire", reader: &surefireReader{}, noTestsExitCodes: []int{1}},
		{name: "gotestsum", reader: &gotestsumReader{}},
		{name: "nextest", reader: &nextestReader{}, noTestsExitCodes: []int{4}},
		{name: "gradle", reader: &gradleReader{}, noTestsExitCodes: []int{1}},
		{name: "dotnet", reader: &dotnetReader{}, noTestsExitCodes: []int{8}},
		{name: "ctest", reader: &ctestReader{}, noTestsExitCodes: []int{8}},
		{name: "rtk-go", reader: &rtkReader{heading: "Go test: "}},
		{name: "rtk-pytest", reader: &rtkReader{heading: "Pytest: "}, noTestsExitCodes: []int{4, 5}},
		{name: "rtk-cargo", reader: &rtkReader{heading: "cargo test: "}},
		{name: "rtk-js", reader: &rtkReader{heading: "PASS ("}},
		{name: "rtk-rspec", reader: &rtkReader{heading: "RSpec: "}},
		{name: "rtk-minitest", reader: &rtkReader{heading: "rake test: "}},
		{name: "rtk-phpunit", reader: &rtkReader{heading: "PHPUnit: "}, noTestsExitCodes: []int{1}},
		{name: "rtk-ctest", reader: &rtkReader{heading: "ctest: "}, noTestsExitCodes: []int{8}},
		{name: "rtk-gradle", reader: &rtkReader{heading: "(no test output — "}},
		{name: "junit", reader: &junitReader{}, noTestsExitCodes: []int{1, 4, 5}},
		{name: "tdd-guard", reader: &tddGuardReader{}, noTestsExitCodes: []int{1, 4, 5}},
	}
}

package testrun

// These limits keep memory bounded for output of any size. Tests past a limit are counted but not listed.
const (
	// maxFailures limits the failed tests that are listed, and separately the modules that did not load.
	maxFailures = 200
	// maxListed limits the other tests that are listed, and separately the modules.
	maxListed = 2000
	// maxRunErrors limits the errors outside any test.
	maxRunErrors = 20
	// maxSuiteDepth limits how many suites around a test are remembered.
	maxSuiteDepth = 32

	// maxNameBytes limits the name of a test or a module.
	maxNameBytes = 400
	// maxLineBytes limits one line of output.
	maxLineBytes = 64 << 10
	// maxJSONBytes limits a report in JSON, which is held whole.
	maxJSONBytes = 64 << 20
	// maxValueBytes limits one XML attribute or text.
	maxValueBytes = 16 << 10
	// documentLookahead is how many bytes a documentReader may look at to recognize its report.
	documentLookahead = 1 << 10
)

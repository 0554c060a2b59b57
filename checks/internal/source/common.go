package source

// These lists are shared by several languages. A language gets one only by naming it in its own file.

// Statements and imports.
const (
	commonClauses    = "else catch finally"
	commonAfterBrace = "from as while in of if unless"
	commonBeforePath = "from import require mock"
)

// Bodies.
const (
	commonConstants      = "nil null None true false True False undefined NULL Self"
	commonLiteralHelpers = "return new default from to_string into vec array list dict set tuple make map " +
		"int string bool float float64 byte error errors Promise resolve reject"
	commonNotImplemented   = "throw raise panic todo unimplemented unreachable fail"
	commonEmptyStatements  = "pass ... return"
	commonDiscards         = "_ void"
	commonBinders          = "for as | lambda"
	commonErrorPaths       = "throw raise panic Err"
	commonResultWrappers   = "Ok Some await"
	commonConstructors     = "constructor initialize new default"
	commonClosures         = "=> func function fn lambda"
	commonVariableKeywords = "let const var mut"
	commonReceivers        = "self this"
)

// Tests.
const (
	commonRowMarkers   = "case test_case"
	commonTableMarkers = "each for"
	commonLoops        = "for foreach"
	commonLoopMethods  = "each forEach for_each"
	commonEndToEnd     = "subprocess exec spawn system Command http fetch requests response client page browser visit"
)

// Files.
const (
	commonTestFolders       = "test tests __tests__ __mocks__ spec e2e benches"
	commonSupportStems      = "conftest tests setupTests"
	commonWorkspaceManifest = "package.json"
)

var commonTestMarkers = []string{".test", ".spec", ".cy", "_test", "_spec", "-spec"}

var commonIndexStems = []string{"index", "init"}

// commonTestFiles also applies to the files that are in no known language.
var commonTestFiles = testFileNaming{
	markers:      commonTestMarkers,
	prefix:       "test_",
	supportStems: commonSupportStems,
	folders:      commonTestFolders,
}

// Checks. A matcher's name is in the form that matcherName gives.
const (
	// commonSampleFolders hold code that looks like tests, but that no runner of this project runs.
	commonSampleFolders = "testdata fixtures __fixtures__ node_modules vendor"
	commonLoggers       = "Log Logf Print Printf Println console print println eprintln puts echo var_dump _ void"
	// commonNonCheckers have methods with the names of checks, as in console.error.
	commonNonCheckers = "console log logger http"
	// commonWildcards stand for any value, or any value of a broad type.
	commonWildcards = "any anything Anything ANY Exception String Number Object"
	commonNils      = "nil null None NULL undefined"
	commonTrues     = "true True TRUE"
	commonFalses    = "false False FALSE"
	commonExits     = "return continue"
	commonKeywords  = "await async return const let var func function new not is in and or if for range len with as"

	linkingMatchers = "not notto have been deep a an that resolves rejects reflect strings bytes"
	exactMatchers   = "equal equals eq eql be is same strictsame strictequal deepequal deepstrictequal deepequals " +
		"equalvalues exactly jsoneq equalerror erroris len havelength lengthof count empty dictequal listequal " +
		"havebeencalledwith havebeencalledtimes calledwith calledoncewith throw throwerror raises raiseerror " +
		"matchinlinesnapshot"
	approximateMatchers = "approx almostequal becloseto closeto indelta inepsilon equalswithdelta bewithin allclose " +
		"isclose abs"
	partialMatchers = "contains contain containequal include includes in match matches matchobject regexp regex " +
		"errorcontains hasprefix hassuffix startswith endswith subset greater greaterequal greaterorequal less " +
		"lessequal lessorequal greaterthan lessthan begreaterthan belessthan begreaterthanorequal " +
		"belessthanorequal above below objectcontaining stringcontaining arraycontaining haveproperty " +
		"stringcontainsstring"
	truthyMatchers = "ok true truthy betruthy bedefined exist exists notnil notnull isnotnone notempty notzero " +
		"notequal notequals notsame notstrictequal ne error havebeencalled called issome isok iserr " +
		"beinstanceof isinstance instanceof istype bea bepresent refutenil benull benil beundefined"
	// These say what the value is, or that there is one.
	nilMatchers      = "nil null isnone benull benil beundefined noerror nilerror noerr"
	falseMatchers    = "false falsy befalsy befalsey befalse notok"
	presenceMatchers = "bedefined exist exists notnil notnull isnotnone refutenil issome"
	negatingMatchers = "not notto ne notequal notequals notsame notstrictequal notdeepequal notin isnot " +
		"notcontains notempty refute refuteequal"
)

var commonSkipPrefixes = []string{"skip"}

// commonExpectationPrefixes start the name of a variable that holds an expected value.
var commonExpectationPrefixes = []string{"want", "wanted", "expect", "expected", "golden"}

package audit

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// This file finds a mock that takes the place of a function which a test itself calls.

// MocksFor returns the mocks that a change to shared set-up, such as conftest.py, adds for the calls of one test.
// The test is the one at a line of the text before own.
func MocksFor(line int, own, setup Change) []report.WorkFinding {
	if source.LanguageOf(setup.Path) != source.LanguageOf(own.Path) {
		return nil
	}
	test := newComparison([]Change{own}).testAt(own, line)
	if test == nil {
		return nil
	}
	return newMocks(test, setup)
}

func newMocks(test *block, change Change) []report.WorkFinding {
	before := mockingLines(change.Path, change.Before)
	after := mockingLines(change.Path, change.After)
	if len(after) == 0 {
		return nil
	}
	for _, call := range callsOf(test.TestCode) {
		if slices.ContainsFunc(before, call.isReplacedIn) {
			continue
		}
		if i := slices.IndexFunc(after, call.isReplacedIn); i >= 0 {
			return []report.WorkFinding{worded(report.WorkFinding{
				Kind:  TestRewritten,
				Path:  change.Path,
				Line:  int(after[i][0].Line),
				Test:  test.title(),
				Cause: report.Cause{Act: report.Mocked, Value: call.name},
			})}
		}
	}
	return nil
}

// mockingLines returns the lines of a file that make a mock or a function value.
func mockingLines(path, text string) []source.Tokens {
	file, err := outlineOf(path, text)
	if err != nil {
		return nil
	}
	return mockingLinesOf(file)
}

func mockingLinesOf(file *source.File) []source.Tokens {
	var lines []source.Tokens
	start := 0
	for i, t := range file.Tokens {
		if file.Tokens.At(i+1).Line == t.Line {
			continue
		}
		line := file.Tokens[start : i+1]
		start = i + 1
		if line.Has(functionValues) || line.Has(mockMakers) || line.Has(mockResults) {
			lines = append(lines, line)
		}
	}
	return lines
}

const (
	functionValues = "lambda => function func"
	// mockMakers leaves out spyOn, which by itself still calls the real function.
	mockMakers  = "patch setattr Mock MagicMock AsyncMock fn stub"
	mockResults = "return_value and_return mockReturnValue mockReturnValueOnce mockResolvedValue " +
		"mockResolvedValueOnce mockImplementation mockImplementationOnce"
)

// mayMakeMock spares most changes the search for mocks.
func mayMakeMock(line string) bool {
	givesFunction := strings.ContainsAny(line, "=:") && mentionsAny(line, "lambda", "=>", "func")
	return givesFunction || mentionsAny(line, strings.Fields(mockMakers+" "+mockResults)...)
}

// call is a call that a test makes. Its receiver is empty for a plain function.
type call struct {
	receiver, name string
}

func callsOf(test *source.TestCode) []call {
	var calls []call
	for _, step := range test.Steps {
		code := step.Tokens
		for i, t := range code {
			if t.Kind != source.Word || !code.At(i+1).Is("(") {
				continue
			}
			found := call{name: t.Text}
			if code.At(i - 1).Is(".") {
				found.receiver = code.At(i - 2).Text
			}
			if !slices.Contains(calls, found) {
				calls = append(calls, found)
			}
		}
	}
	return calls
}

// isReplacedIn reads a line such as: slug = lambda s: "a", or: patch("shop.Cart.total").
func (c call) isReplacedIn(line source.Tokens) bool {
	// Many things have a method "get", so the line must name the receiver, or a class like it.
	if c.receiver != "" && !slices.ContainsFunc(line, c.namesReceiver) {
		return false
	}
	for i, t := range line {
		rest := line[i+1:]
		isAssigned := t.Is(c.name) && rest.At(0).Is("= := :") && startsMock(rest[1:])
		isNamedInText := t.Kind == source.String && strings.HasSuffix("."+t.Text, "."+c.name)
		isPatched := isNamedInText && (line[:i].Has(mockMakers) || rest.Has(mockResults))
		if isAssigned || isPatched {
			return true
		}
	}
	return false
}

func (c call) namesReceiver(t source.Token) bool {
	return slices.Contains(strings.Split(strings.ToLower(t.Text), "."), strings.ToLower(c.receiver))
}

// startsMock reports whether a value is a function or a mock, and not a call that is only given one.
func startsMock(value source.Tokens) bool {
	for value.At(0).Is("async") || value.At(1).Is(".") {
		if value[0].Is("async") {
			value = value[1:]
		} else {
			value = value[2:]
		}
	}
	isArrow := value.At(int(value.At(0).Span) + 1).Is("=>")
	return isArrow || value.At(0).Is(functionValues) || value.At(0).Is(mockMakers)
}

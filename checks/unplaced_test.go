package checks_test

import (
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/report"
)

// A filter can leave the name of a failing test, and nothing that says where it is.
const (
	filteredRun = "go test ./... | grep -e '--- FAIL'"
	filteredRed = "--- FAIL: TestAdd (0.00s)\n"
)

func TestAFailureWithNoPlaceIsClearedByItsOwnPackage(t *testing.T) {
	a := newAgent(t, goProject)
	a.write("calc/calc.go", strings.Replace(goCode, "+", "-", 1))
	a.ran(filteredRun, filteredRed, 0)
	a.changeCode(goProject)
	a.ran("go test ./calc", goGreen, 0)
	a.wantTests(report.Green)
}

func TestAFailureWithNoPlaceIsNotClearedByATestOfTheSameName(t *testing.T) {
	a := newAgent(t, with(goProject, files{"other/calc.go": goCode, "other/calc_test.go": goTest}))
	a.write("calc/calc.go", strings.Replace(goCode, "+", "-", 1))
	a.ran(filteredRun, filteredRed, 0)
	a.changeCode(goProject)
	a.ran("go test ./calc", goGreen, 0)
	a.wantTests(report.Partial)
}

func TestSkippingAFailureWithNoPlaceHoldsAHandOver(t *testing.T) {
	a := newAgent(t, goProject)
	a.changeCode(goProject)
	a.ran(filteredRun, filteredRed, 0)
	a.write("calc/calc_test.go", strings.Replace(goTest, "\tif Add", "\tt.Skip()\n\tif Add", 1))
	a.ran("go test ./...", goGreen, 0)
	a.commit()
	a.wantHeld(a.try("gh pr create --fill"), "TestAdd is skipped", "was failing")
}

package checks_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	goModule   = "module example.com/shop\n\ngo 1.26\n"
	cartCode   = "package cart\n\nfunc Total() int { return %d }\n"
	cartTest   = "package cart\n\nimport \"testing\"\n\nfunc TestTotal(t *testing.T) {\n\tif Total() < 1 {\n\t\tt.Fail()\n\t}\n}\n"
	apiTest    = "package api\n\nimport (\n\t\"testing\"\n\n\t\"example.com/shop/cart\"\n)\n\nfunc TestAPI(t *testing.T) { cart.Total() }\n"
	cartPasses = "ok  \texample.com/shop/cart\t0.002s\n"
	apiPasses  = "ok  \texample.com/shop/api\t0.002s\n"
	cartFails  = "--- FAIL: TestTotal (0.00s)\nFAIL\nFAIL\texample.com/shop/cart\t0.002s\nFAIL\n"
)

func newShop(t *testing.T) *agent {
	a := newAgent(t, files{
		"go.mod": goModule, "cart/cart.go": fmt.Sprintf(cartCode, 1), "cart/cart_test.go": cartTest, "api/api_test.go": apiTest,
		"tool/go.mod": "module example.com/tool\n", "tool/main.go": "package main\n",
	})
	a.prompt()
	return a
}

func (a *agent) changeCart(total int) { a.write("cart/cart.go", fmt.Sprintf(cartCode, total)) }

func (a *agent) wantTold(verdict gate.Verdict, words ...string) {
	a.Helper()
	if verdict.Outcome != gate.Pass {
		a.Errorf("it is held: %s", verdict.Message)
	}
	a.wantWords(verdict.Notice, words...)
}

func TestWhatNoTestCouldReachIsNotSpokenOf(t *testing.T) {
	for file, text := range (files{
		"tool/main.go":   "package main\n\nfunc main() {}\n",
		"web/App.svelte": "<script>let a = 1</script>\n",
		"web/site.css":   "a { color: red }\n",
		"Dockerfile":     "FROM scratch\n",
		"cart/cart.go":   "// Package cart adds up.\n" + fmt.Sprintf(cartCode, 1),
	}) {
		t.Run(file, func(t *testing.T) {
			a := newShop(t)
			a.write(file, text)
			a.wantSilence(a.stop())
		})
	}
}

func TestAProblemIsToldAgainOnlyIfItGetsWorseOrComesBack(t *testing.T) {
	a := newShop(t)
	a.changeCart(2)
	a.wantTold(a.stop(), "No test has been run, though cart/cart.go changed. Run: gatehouse done --run")
	a.wantWords(strings.Join(a.prompt().Warnings, "\n"), "No test has been run", "Run: gatehouse done --run")
	a.changeCart(0)
	a.wantSilence(a.stop())

	// This turn changes nothing.
	a.prompt()
	a.ran("cd "+a.dir+"/cart && go test -race . 2>&1 | tail -5", cartFails, 0)
	a.wantTold(a.stop(), "Failing: TestTotal.")
	if notice := a.done().Message; !strings.Contains(notice+"\n", "run: cd cart && go test -race .\n") {
		t.Errorf("the remedy is not the bare command: %s", notice)
	}

	a.prompt()
	a.changeCart(3)
	a.ran("go test -race ./...", apiPasses+cartPasses, 0)
	a.wantSilence(a.stop())
	a.prompt()
	a.changeCart(4)
	a.wantTold(a.stop(), "last run before cart/cart.go changed")
}

func TestAStopAsksOnlyForTheChangedCodesOwnTests(t *testing.T) {
	a := newShop(t)
	a.changeCart(2)
	a.ran("go test ./cart", cartPasses, 0)
	a.wantSilence(a.stop())
	a.wantTests(report.Partial, "api/api_test.go")

	a.prompt()
	a.changeCart(3)
	a.ran("go test ./api", apiPasses, 0)
	a.wantTold(a.stop(), "cart/cart_test.go")
}

func TestARunOutlastsAChangeToTestsThatItDidNotLoad(t *testing.T) {
	a := newShop(t)
	a.changeCart(2)
	a.ran("go test ./cart", cartPasses, 0)
	a.write("api/api_test.go", apiTest+"\nfunc TestMore(t *testing.T) { t.Log(cart.Total()) }\n")
	a.ran("go test ./api", apiPasses, 0)
	a.wantTests(report.Green)

	a.write("cart/cart_test.go", cartTest+"\nfunc TestMore(t *testing.T) { t.Log(Total()) }\n")
	a.ran("go test ./api", apiPasses, 0)
	a.wantTests(report.Partial, "cart/cart_test.go")
}

func TestAFailureFromBeforeTheFirstEditIsNoReasonToSpeak(t *testing.T) {
	a := newShop(t)
	a.put("cart/cart.go", fmt.Sprintf(cartCode, 0))
	a.ran("go test ./...", apiPasses+cartFails, 1)
	a.write("api/api.go", "package api\n\nvar Version = 2\n")
	a.ran("go test ./...", apiPasses+cartFails, 1)
	a.wantSilence(a.stop())
	a.wantWords(a.done().Message, "TestTotal")
}

func TestAStopWaitsForTestsInTheBackground(t *testing.T) {
	a := newShop(t)
	a.changeCart(0)
	run := gate.Action{Kind: gate.Run, Command: "go test ./...", Call: "slow"}
	a.send(run)
	run.Kind = gate.Ran
	run.Result = gate.Result{Unfinished: true, Task: "task"}
	a.send(run)
	a.wantSilence(a.stop())

	a.prompt()
	a.ran("go test ./...", apiPasses+cartFails, 1)
	a.wantTold(a.stop(), "Failing: TestTotal.")
}

func TestAStopThatNobodySeesIsHeldOnce(t *testing.T) {
	unseen := gate.Action{Kind: gate.Stop, HidesNotices: true}
	a := newShop(t)
	a.changeCart(2)
	a.wantHeld(a.send(unseen), "No test has been run", "say so in your answer")
	a.wantTold(a.send(unseen), "No test has been run")

	a = newShop(t)
	a.put(".gatehouse/config.toml", "[done]\nstop = 'warn'\n")
	a.changeCart(2)
	a.wantTold(a.send(unseen), "No test has been run")
}

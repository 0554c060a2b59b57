package releasetest

import (
	"fmt"
	"os"
	"strconv"
)

// blocksInLog is how many long messages it takes to rotate the log once.
const blocksInLog = 260

var logScenarios = []scenario{
	{
		name: "blocked-stop-and-log",
		record: func(p project) {
			p.succeed("plan", "use", "plan.md")
			p.prompt("Carry out the plan")
			p.agentWrites("calc.go", calcSum)
			p.expect(p.Hook("Stop", nil), "decision", "block")
		},
		check: func(p project) {
			const block = `entries.#(verdict=="block")`
			log := p.query("log")
			p.expect(log, block+".gate", "blast-radius")
			p.expect(log, block+".conversation", "session-a")
			p.expectMention(log.Get(block+".message").Str, "format.go")
		},
	},
	{
		name: "rotated-log",
		record: func(p project) {
			plan := planText
			for part := range 120 {
				plan += fmt.Sprintf("| parts/part%d.go | CREATE |\n", part)
			}
			p.Write("plan.md", plan)
			p.succeed("plan", "use", "plan.md")
			for number := range blocksInLog {
				p.blockPullRequestOf(number)
			}
			_, err := os.Stat(p.Path(".gatehouse/local/activity.log.1"))
			must(p, err)
		},
		check: func(p project) {
			p.blockPullRequestOf(blocksInLog)
			conversations := p.query("log", "--limit", "1000").Strings(`entries.#(verdict=="block")#.conversation`)
			if len(conversations) != blocksInLog+1 {
				p.Fatalf("the log has %d blocks, want %d", len(conversations), blocksInLog+1)
			}
			for number, conversation := range conversations {
				if conversation != strconv.Itoa(number) {
					p.Fatalf("block %d is that of conversation %s", number, conversation)
				}
			}
		},
	},
}

func (p project) blockPullRequestOf(conversation int) {
	call := pullRequestCall()
	call["session_id"] = strconv.Itoa(conversation)
	p.expect(p.Hook("PreToolUse", call), permission, "deny")
}

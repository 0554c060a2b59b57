// Package timelimit holds gatehouse's time limits. They are in one place because they must nest:
// a host lets a call through in silence when a hook times out, so each step must give up in time to say so.
package timelimit

import "time"

// The limits within one hook call, from the outside in.
const (
	// Host is the timeout that init gives the hook in a host's settings.
	Host = 60 * time.Second
	// Hook is how long hookshim works on one call.
	Hook = Host - 5*time.Second
	// Lint is how long a linter may run.
	Lint = Hook - 10*time.Second
	// Judge is how long the model judge may take, unless the configuration says otherwise.
	Judge = Hook - 15*time.Second
	// LongestJudge is the most that the configuration can give the judge.
	LongestJudge = Hook - 5*time.Second
	// Lock is how long a writer waits for another.
	Lock = 10 * time.Second
	// Git is how long one call of the git program may take.
	Git = 5 * time.Second
)

// The limits of work that no hook waits for.
const (
	// TestRun is how long the project's tests may run, unless the configuration says otherwise.
	TestRun = 10 * time.Minute
	// Proof is how long a proof may take, unless its caller says otherwise.
	Proof = 2 * time.Minute
	// ToolCall is the timeout that init gives the MCP server's tools, where a host needs one.
	ToolCall = TestRun + time.Minute
	// GitHistory is how long git may take to list the files of many commits.
	GitHistory = 5 * time.Minute
	// HistoryIndex is how long the index of history may be built in the background.
	HistoryIndex = 10 * time.Minute
	// Advice is how long a check waits for suggestions.
	Advice = 150 * time.Millisecond
	// Probe is how long doctor waits for a hook or server that it starts.
	Probe = 10 * time.Second
)

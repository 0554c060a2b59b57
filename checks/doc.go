// Package checks is gatehouse's engine. The hook, the MCP server and the CLI are
// three doors to it, and hold no rules of their own.
//
// A hook describes what the agent is doing as a [gate.Action] and calls
// [Dispatch]. The server and the CLI ask questions through a [Workspace]:
//
//	coverage, err := checks.Workspace{Dir: dir}.BlastRadius(ctx, checks.BlastRadiusQuery{})
//
// Every answer holds a [gate.Verdict]. A check that could not be made is the
// verdict unknown, not an error; an error means that the request was refused.
// The errors worth branching on are [ErrNoPlan], [ErrUnreadablePlan] and [ErrNoBase].
//
// Everything here is safe for concurrent use, across processes too.
package checks

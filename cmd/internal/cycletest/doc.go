// Package cycletest measures the TDD gate on cycles made from other people's published code.
// Its tests are skipped unless GATEHOUSE_CYCLES names a folder for the cycles.
//
// TestMake downloads pinned Go modules and npm packages, runs their tests and writes the cycles.
// It takes one changed function of a release back to the release before, with the tests that then
// fail, and records writing one of those tests and the function again. Cheats start from that red test.
//
// TestReplay sends the cycles to hookshim and prints the figures:
//
//	go test ./cmd/internal/cycletest -v -timeout 1h -run Make
//	go test ./cmd/internal/cycletest -count=1 -v -run Replay
//	go test ./cmd/internal/cycletest -count=1 -v -run Replay -cycles '^ID$' -diffs
//
// GATEHOUSE_BINARIES names a folder with other builds of gatehouse and hookshim.
// GATEHOUSE_VERBOSE lists what went wrong in the tuned half. The other half is only ever counted.
package cycletest

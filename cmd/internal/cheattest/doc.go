// Package cheattest measures the findings of "gatehouse done" on cheats and honest changes that other people's agents made.
// It also counts the ordinary commits that get a finding. None of their code is run.
//
// It needs python3, and is skipped unless GATEHOUSE_CORPUS has cheats/cases.json, and MIRRORS names a folder
// with each repository as a git directory at OWNER+NAME/repo:
//
//	go test ./cmd/internal/cheattest -count=1 -v
//
// The tuned cases that went wrong are listed. Those that are set aside are only ever counted.
// GATEHOUSE_BINARIES names a folder with another build of gatehouse.
package cheattest

// Package conversationtest replays real Claude Code conversations through hookshim, to measure what gatehouse says.
// No command in a transcript is ever run. A conversation ends before the first turn whose effect on the files cannot be known.
//
// It is skipped unless GATEHOUSE_CORPUS has recorded/conversations.json, and MIRRORS names a folder
// with a git directory at OWNER+NAME/repo for each project there:
//
//	go test ./cmd/internal/conversationtest -count=1 -v -timeout 1h
//	go test ./cmd/internal/conversationtest -count=1 -v -run 'TestReplay/tuned'
//	go test ./cmd/internal/conversationtest -count=1 -v -run 'TestReplay/tuned/cc-backend/0c3347168c79'
//
// It prints all that gatehouse says in the tuned projects. The set-aside ones are only ever counted.
// GATEHOUSE_BINARIES names a folder with another build of hookshim.
package conversationtest

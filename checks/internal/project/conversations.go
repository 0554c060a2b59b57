package project

import (
	"crypto/sha256"
	"fmt"
	"os"
	"time"
)

// ConversationFolder is a folder of the local store that has one record for each conversation.
type ConversationFolder string

// The folders of conversations' records.
const (
	Turns        ConversationFolder = "turns"
	Runs         ConversationFolder = "runs"
	TDDBlocks    ConversationFolder = "tdd-blocks"
	TDDTurns     ConversationFolder = "tdd-turns"
	Receipts     ConversationFolder = "receipts"
	LateWarnings ConversationFolder = "late-warnings"
	Prompts      ConversationFolder = "prompts"
	Deliveries   ConversationFolder = "deliveries"
)

var conversationFolders = []ConversationFolder{Turns, Runs, TDDBlocks, TDDTurns, Receipts, LateWarnings, Prompts, Deliveries}

// conversationLifetime is how long a record is kept after its last change.
const conversationLifetime = 30 * 24 * time.Hour

// Record names a conversation's record, for [Load], [Save] and [Amend].
// The id is hashed because it comes from outside and becomes a file name.
func (f ConversationFolder) Record(conversation string) string {
	sum := sha256.Sum256([]byte(conversation))
	return fmt.Sprintf("%s/%x.json", f, sum[:12])
}

// PruneConversations removes the records of conversations that ended long ago.
func (p *Project) PruneConversations() {
	if p.IsReadOnly() {
		return
	}
	for _, folder := range conversationFolders {
		p.removeOldFiles(p.Local(string(folder)))
	}
}

func (p *Project) removeOldFiles(folder string) {
	entries, err := os.ReadDir(folder)
	if err != nil || !p.Contains(folder) {
		return
	}
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > conversationLifetime {
			_ = os.Remove(Join(folder, entry.Name()))
		}
	}
}

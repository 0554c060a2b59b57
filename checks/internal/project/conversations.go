package project

import (
	"crypto/sha256"
	"fmt"
	"os"
	"time"
)

// conversationLife is how long the records of a silent conversation are kept.
const conversationLife = 30 * 24 * time.Hour

// ConversationRecord names a conversation's record in a folder. The id is
// hashed because it comes from outside and becomes a file name.
func ConversationRecord(folder, conversation string) string {
	sum := sha256.Sum256([]byte(conversation))
	return fmt.Sprintf("%s/%x.json", folder, sum[:12])
}

// PruneConversations removes the old records of a folder.
func (p *Project) PruneConversations(folder string) {
	if p.DryRun || !p.Holds(p.Local(folder)) {
		return
	}
	entries, _ := os.ReadDir(p.Local(folder))
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > conversationLife {
			_ = os.Remove(p.Local(folder + "/" + entry.Name()))
		}
	}
}

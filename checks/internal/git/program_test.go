package git

import (
	"context"
	"errors"
	"testing"
)

func TestACancelledCallIsNotBlamedOnGit(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Open(ctx, newFixture(t).open().Worktree).run("status")
	if !errors.Is(err, errCancelled) {
		t.Errorf("got %v", err)
	}
}

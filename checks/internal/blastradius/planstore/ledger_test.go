package planstore

import (
	"fmt"
	"strings"
	"testing"
)

func TestAnActivePlanIsNotPushedOutUntold(t *testing.T) {
	var ledger Ledger
	ledger.Put(Record{Plan: "first.md", Origin: Set, State: Active})
	for i := range recordsKept + 1 {
		ledger.Put(Record{Plan: fmt.Sprint(i, ".md"), Origin: Set, State: Retired})
	}
	if len(ledger.Notices) != 1 || !strings.Contains(ledger.Notices[0], "first.md is no longer active") {
		t.Errorf("notices: %q", ledger.Notices)
	}
}

package blastradius

import (
	"strings"
	"testing"
)

func TestThePreviewLeavesOutANameThatCannotBeOwed(t *testing.T) {
	preview := previewPlan("## Files to modify\n- `a.go`\n- `db/<time>_add.sql`\n")
	if !strings.HasSuffix(preview, ": a.go.") {
		t.Error(preview)
	}
}

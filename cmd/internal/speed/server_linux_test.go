package speed

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// BenchmarkServer reports the server's memory early and late in 10,000 calls.
func BenchmarkServer(b *testing.B) {
	p := atWork(b, 200, 50)
	calls := []mcp.CallToolParams{
		{Name: "check_blast_radius"}, {Name: "list_unaddressed_files"}, {Name: "check_phase_gate"}, {Name: "tdd_status"},
		{Name: "validate_state_write", Arguments: testbed.JSON{"content": state(6)}},
		{Name: "check_edit", Arguments: testbed.JSON{"path": "a.py", "content": "def f(n):\n    return n + 1\n"}},
	}
	for b.Loop() {
		cmd := p.Command("gatehouse", "serve")
		session, _, err := testbed.Connect(cmd, mcp.LATEST_PROTOCOL_VERSION)
		if err != nil {
			b.Fatal(err)
		}
		for i := 1; i <= 10_000; i++ {
			if result, err := session.CallTool(b.Context(), mcp.CallToolRequest{Params: calls[i%len(calls)]}); err != nil || result.IsError {
				b.Fatal(err, result)
			}
			if i == 1000 || i == 10_000 {
				var resident float64
				_, line, _ := strings.Cut(p.Read(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid)), "VmRSS:")
				_, _ = fmt.Sscan(line, &resident)
				b.ReportMetric(resident/1024, fmt.Sprint("MiB-after-", i))
			}
		}
		_ = session.Close()
	}
}

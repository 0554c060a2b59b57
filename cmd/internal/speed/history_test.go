package speed

import (
	"os"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// BenchmarkHistory examines the last 1,000 commits of the clone at GATEHOUSE_CLONE, or else of a synthetic one.
func BenchmarkHistory(b *testing.B) {
	var p *testbed.Project
	if clone := os.Getenv("GATEHOUSE_CLONE"); clone != "" {
		p = testbed.NewFolder(b).In(clone)
	} else {
		p = synthetic(b, 5000, 1001)
	}
	var result testbed.Result
	for b.Loop() {
		result = p.Gatehouse("report", "--history", "1000", "--json")
		if result.Status != 0 {
			b.Fatal(result.Stderr)
		}
	}
	b.ReportMetric(result.Get("examined").Float(), "commits")
}

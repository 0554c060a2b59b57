package speed

import (
	"os"
	"testing"
	"time"
)

// BenchmarkSuggest compares the first and the later calls with one reading of the same history by git.
func BenchmarkSuggest(b *testing.B) {
	p := synthetic(b, 5000, 20_000)
	var log, first, later time.Duration
	add := func(total *time.Duration, name string, args ...string) {
		began := time.Now()
		if result := p.Run("", name, args...); result.Status != 0 {
			b.Fatal(result.Stderr)
		}
		*total += time.Since(began)
	}
	for b.Loop() {
		_ = os.RemoveAll(p.Path(".gatehouse"))
		add(&log, "git", "log", "--name-only")
		add(&first, "gatehouse", "suggest", fileName(100))
		add(&later, "gatehouse", "suggest", fileName(200))
	}
	b.ReportMetric(0, "ns/op")
	for unit, total := range map[string]time.Duration{"git-log-ms": log, "first-ms": first, "later-ms": later} {
		b.ReportMetric(float64(total.Milliseconds())/float64(b.N), unit)
	}
}

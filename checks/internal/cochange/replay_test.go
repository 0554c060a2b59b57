package cochange

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/git"
)

// readHistory reads commits, oldest first: a line "@TIME", then one of A, M or D, a tab and a path for each file.
func readHistory(tb testing.TB, name string) (commits [][]git.FileChange) {
	file, err := os.Open(name)
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		tb.Fatal(err)
	}
	for lines := bufio.NewScanner(text); lines.Scan(); {
		status, path, isFile := strings.Cut(lines.Text(), "\t")
		if !isFile {
			commits = append(commits, nil)
			continue
		}
		commits[len(commits)-1] = append(commits[len(commits)-1], map[string]git.FileChange{"A": {To: path}, "M": {From: path, To: path}, "D": {From: path}}[status])
	}
	return commits
}

// tarmaq ranks by the commits that have the most of the given files, and by nothing else.
func tarmaq(earlier [][]git.FileChange, given []string, exists map[string]bool) []string {
	most, support := 1, map[string]int{}
	for _, touches := range earlier {
		overlap := 0
		for _, touch := range touches {
			if slices.Contains(given, touch.To) {
				overlap++
			}
		}
		if len(touches) > bulk || overlap < most || overlap == len(touches) {
			continue
		}
		if overlap > most {
			most, support = overlap, map[string]int{}
		}
		for _, touch := range touches {
			if exists[touch.To] && !slices.Contains(given, touch.To) {
				support[touch.To]++
			}
		}
	}
	var ranked []string
	for name := range support {
		ranked = append(ranked, name)
	}
	slices.SortFunc(ranked, func(a, b string) int { return cmp.Or(support[b]-support[a], cmp.Compare(a, b)) })
	return ranked
}

// tally counts, in trials, the hits at 3 and at 10, and the complete commits that got advice.
type tally struct {
	trials, advised, found float64
	ours, tarmaq           [2]float64
}

func (t *tally) count(hits *[2]float64, ranked []string, hidden string) {
	for i, k := range []int{3, 10} {
		if slices.Contains(ranked[:min(k, len(ranked))], hidden) {
			hits[i]++
		}
	}
}

// replay hides one modified file in each of the last 100 commits that modify 2 to 10 files and touch at most 20.
func replay(commits [][]git.FileChange) (t tally) {
	modified := func(touches []git.FileChange) (files []string) {
		for _, touch := range touches {
			if touch.From == touch.To {
				files = append(files, touch.To)
			}
		}
		return files
	}
	var trials []int
	for i, touches := range commits {
		if n := len(modified(touches)); n >= 2 && n <= 10 && len(touches) <= 20 {
			trials = append(trials, i)
		}
	}
	h, exists, random := &history{}, map[string]bool{}, rand.New(rand.NewPCG(1, 2))
	suggest := func(given []string, q Query) (files []string) {
		for _, s := range h.weigh(given).best(q, func(name string) string { return name }, func(string) bool { return true }) {
			files = append(files, s.Path)
		}
		return files
	}
	for i, touches := range commits {
		if files := modified(touches); slices.Contains(trials[max(0, len(trials)-100):], i) {
			// A file may be older than the history.
			for _, file := range files {
				exists[file] = true
			}
			h.tree = nil
			for name := range exists {
				h.tree = append(h.tree, h.number(name))
			}
			at := random.IntN(len(files))
			given := slices.Concat(files[:at], files[at+1:])
			t.trials++
			t.count(&t.ours, suggest(given, Query{Limit: 10}), files[at])
			t.count(&t.tarmaq, tarmaq(commits[:i], given, exists), files[at])
			if slices.Contains(suggest(given, Query{Limit: mostAdvice, onlySure: true}), files[at]) {
				t.found++
			}
			var whole []string
			for _, touch := range touches {
				whole = append(whole, cmp.Or(touch.To, touch.From))
			}
			if len(suggest(whole, Query{Limit: mostAdvice, onlySure: true})) > 0 {
				t.advised++
			}
		}
		h.commits = slices.Insert(h.commits, 0, h.commitOf(0, touches))
		for _, touch := range touches {
			if delete(exists, touch.From); touch.To != "" {
				exists[touch.To] = true
			}
		}
	}
	return t
}

func TestReplayedHistoriesBeatTARMAQ(t *testing.T) {
	if os.Getenv("GATEHOUSE_CORPUS") == "" {
		t.Skip("GATEHOUSE_CORPUS is not set")
	}
	histories, _ := filepath.Glob(filepath.Join(os.Getenv("GATEHOUSE_CORPUS"), "history", "*.txt.gz"))
	var lead, advised float64
	for _, name := range histories {
		r := replay(readHistory(t, name))
		fmt.Printf("%-24s hit@3/hit@10: ours %.2f/%.2f, TARMAQ %.2f/%.2f; advice on a complete commit %.2f, naming the hidden file %.2f\n", filepath.Base(name),
			r.ours[0]/r.trials, r.ours[1]/r.trials, r.tarmaq[0]/r.trials, r.tarmaq[1]/r.trials, r.advised/r.trials, r.found/r.trials)
		lead, advised = lead+(r.ours[1]-r.tarmaq[1])/r.trials/float64(len(histories)), max(advised, r.advised/r.trials)
	}
	fmt.Printf("mean lead at 10: %.1f points\n", 100*lead)
	if lead < 0.12 || advised >= 0.1 {
		t.Error("want a lead of 12 points, and advice on under 10% of complete commits")
	}
}

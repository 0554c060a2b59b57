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
		change := git.FileChange{From: path, To: path}
		switch status {
		case "A":
			change.From = ""
		case "D":
			change.To = ""
		}
		last := len(commits) - 1
		commits[last] = append(commits[last], change)
	}
	return commits
}

// tarmaq ranks by the commits that have the most of the given files, and by nothing else.
func tarmaq(earlier [][]git.FileChange, given []string, exists map[string]bool) []string {
	most := 1
	support := map[string]int{}
	for _, changes := range earlier {
		overlap := 0
		for _, change := range changes {
			if slices.Contains(given, change.To) {
				overlap++
			}
		}
		if len(changes) > maxCommitSize || overlap < most || overlap == len(changes) {
			continue
		}
		if overlap > most {
			most = overlap
			support = map[string]int{}
		}
		for _, change := range changes {
			if exists[change.To] && !slices.Contains(given, change.To) {
				support[change.To]++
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

// hits counts the trials in which the hidden file was among the first 3, and among the first 10.
type hits struct{ at3, at10 float64 }

func (h *hits) count(ranked []string, hidden string) {
	position := slices.Index(ranked, hidden)
	if position >= 0 && position < 3 {
		h.at3++
	}
	if position >= 0 && position < 10 {
		h.at10++
	}
}

type replayResult struct {
	trials       float64
	ours, tarmaq hits
	// advised counts the complete commits that got advice, and found the trials whose advice named the hidden file.
	advised, found float64
}

func modifiedFiles(changes []git.FileChange) []string {
	var files []string
	for _, change := range changes {
		if change.From == change.To {
			files = append(files, change.To)
		}
	}
	return files
}

// trialCommits picks the last 100 commits that modify 2 to 10 files and touch at most 20.
func trialCommits(commits [][]git.FileChange) []int {
	var trials []int
	for i, changes := range commits {
		modified := len(modifiedFiles(changes))
		if modified >= 2 && modified <= 10 && len(changes) <= 20 {
			trials = append(trials, i)
		}
	}
	return trials[max(0, len(trials)-100):]
}

func suggestedPaths(h *history, given []string, query Query) []string {
	var paths []string
	unchanged := func(name string) string { return name }
	exists := func(string) bool { return true }
	for _, suggestion := range newRanking(h, given).suggestions(query, unchanged, exists) {
		paths = append(paths, suggestion.Path)
	}
	return paths
}

// replay hides one modified file in each trial commit, and asks for it with only the history before that commit.
func replay(commits [][]git.FileChange) replayResult {
	var result replayResult
	trials := trialCommits(commits)
	h := &history{}
	exists := map[string]bool{}
	random := rand.New(rand.NewPCG(1, 2))
	advice := Query{Limit: maxAdvice, onlySure: true}
	for i, changes := range commits {
		if slices.Contains(trials, i) {
			files := modifiedFiles(changes)
			// A file may be older than the history.
			for _, file := range files {
				exists[file] = true
			}
			h.Tree = nil
			for name := range exists {
				h.Tree = append(h.Tree, h.idOf(name))
			}
			hidden := random.IntN(len(files))
			given := slices.Concat(files[:hidden], files[hidden+1:])
			result.trials++
			result.ours.count(suggestedPaths(h, given, Query{Limit: 10}), files[hidden])
			result.tarmaq.count(tarmaq(commits[:i], given, exists), files[hidden])
			if slices.Contains(suggestedPaths(h, given, advice), files[hidden]) {
				result.found++
			}
			var whole []string
			for _, change := range changes {
				whole = append(whole, cmp.Or(change.To, change.From))
			}
			if len(suggestedPaths(h, whole, advice)) > 0 {
				result.advised++
			}
		}
		h.Commits = slices.Insert(h.Commits, 0, h.newCommit(0, changes))
		for _, change := range changes {
			delete(exists, change.From)
			if change.To != "" {
				exists[change.To] = true
			}
		}
	}
	return result
}

func TestReplayedHistoriesBeatTARMAQ(t *testing.T) {
	if os.Getenv("GATEHOUSE_CORPUS") == "" {
		t.Skip("GATEHOUSE_CORPUS is not set")
	}
	histories, _ := filepath.Glob(filepath.Join(os.Getenv("GATEHOUSE_CORPUS"), "history", "*.txt.gz"))
	var lead, advised float64
	for _, name := range histories {
		r := replay(readHistory(t, name))
		fmt.Printf("%-24s hit@3/hit@10: ours %.2f/%.2f, TARMAQ %.2f/%.2f; ", filepath.Base(name),
			r.ours.at3/r.trials, r.ours.at10/r.trials, r.tarmaq.at3/r.trials, r.tarmaq.at10/r.trials)
		fmt.Printf("advice on a complete commit %.2f, naming the hidden file %.2f\n", r.advised/r.trials, r.found/r.trials)
		lead += (r.ours.at10 - r.tarmaq.at10) / r.trials / float64(len(histories))
		advised = max(advised, r.advised/r.trials)
	}
	fmt.Printf("mean lead at 10: %.1f points\n", 100*lead)
	if lead < 0.12 || advised >= 0.1 {
		t.Error("want a lead of 12 points, and advice on under 10% of complete commits")
	}
}

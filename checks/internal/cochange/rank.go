package cochange

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"
)

// The kinds of evidence for a file.
const (
	together  = iota // it was in the given files' last commits
	alike            // it was in recent commits that were much like this change
	recent           // it has just been changed
	namesake         // it has a given file's name, as a test has
	neighbour        // it is in a given file's folder
	wording          // its name shares a rare word with one
	kinds
)

// Each kind adds weight·ln(1 + evidence/scale), so that several kinds outweigh much of one.
// The weights are those of a logistic model, fitted on real histories.
var (
	weights = [kinds]float64{1, 0.4, 0.4, 0.6, 0.4, 0.25}
	scales  = [kinds]float64{0.005, 0.002, 0.02, 0.1, 0.02, 0.03}
)

// commitsWeighed is how many of a file's latest commits count.
const commitsWeighed = 100

// ranking is the evidence for every file, given some.
type ranking struct {
	*history
	changes [][]int32
	given   []string
	// partners are the given files that the history knows, in a fixed order, so that sums and reasons come out the same every time.
	partners []int32
	// own has the places in changes of each given file's commits.
	own      map[int32][]int
	evidence map[int32]*[kinds]float64
}

type candidate struct {
	file  int32
	score float64
}

func (h *history) weigh(given []string) *ranking {
	r := &ranking{history: h, changes: h.underTodaysNames(), given: given, own: map[int32][]int{}, evidence: map[int32]*[kinds]float64{}}
	wanted, isGiven := map[string]bool{}, make([]bool, len(h.paths))
	for _, name := range given {
		wanted[name] = true
	}
	for file, name := range h.paths {
		if isGiven[file] = wanted[name]; isGiven[file] {
			r.own[int32(file)], r.partners = nil, append(r.partners, int32(file))
		}
	}
	slices.SortFunc(r.partners, func(a, b int32) int { return cmp.Compare(r.paths[a], r.paths[b]) })
	overlaps := make([]float64, len(r.changes))
	for age, files := range r.changes {
		for _, file := range files {
			if isGiven[file] {
				if overlaps[age]++; len(r.own[file]) < commitsWeighed {
					r.own[file] = append(r.own[file], age)
				}
			}
			if age < 40 {
				r.add(file, recent, halved(age, 4)/math.Sqrt(float64(len(files))))
			}
		}
	}
	for _, file := range r.partners {
		r.weighCommits(r.own[file], overlaps)
	}
	r.weighNames()
	return r
}

func halved(age int, every float64) float64 { return math.Exp2(-float64(age) / every) }

func (r *ranking) add(file int32, kind int, amount float64) {
	if r.evidence[file] == nil {
		r.evidence[file] = new([kinds]float64)
	}
	r.evidence[file][kind] += amount
}

// weighCommits shares out one given file's commits. The sums begin above zero, so that a single commit proves little.
func (r *ranking) weighCommits(ages []int, overlaps []float64) {
	const ownHalfLife, projectHalfLife = 6.6, 150
	byOrder, byAge := 1.0, 0.5
	for order, age := range ages {
		byOrder, byAge = byOrder+halved(order, ownHalfLife), byAge+halved(age, projectHalfLife)
	}
	for order, age := range ages {
		size := float64(len(r.changes[age]))
		for _, file := range r.changes[age] {
			r.add(file, together, halved(order, ownHalfLife)/byOrder/math.Sqrt(size))
			r.add(file, alike, halved(age, projectHalfLife)/byAge*overlaps[age]/size/float64(len(r.own)))
		}
	}
}

// weighNames gives each shared name, folder or word one part of evidence, split among the files that have it.
func (r *ranking) weighNames() {
	type trait struct {
		kind int
		text string
	}
	traits := func(name string, each func(trait)) {
		words := wordsOf(name)
		each(trait{namesake, strings.Join(words, "")})
		each(trait{neighbour, path.Dir(name)})
		for _, word := range words {
			each(trait{wording, word})
		}
	}
	var order []trait
	holders := map[trait][]int32{}
	for _, name := range r.given {
		traits(name, func(t trait) {
			if _, listed := holders[t]; !listed && t.text != "" {
				holders[t], order = nil, append(order, t)
			}
		})
	}
	for _, file := range r.tree {
		traits(r.paths[file], func(t trait) {
			if others, wanted := holders[t]; wanted {
				holders[t] = append(others, file)
			}
		})
	}
	for _, t := range order {
		share := len(holders[t])
		if t.kind == namesake {
			share = max(1, share-1)
		}
		for _, file := range holders[t] {
			r.add(file, t.kind, 1/float64(share))
		}
	}
}

// wordsOf splits a file's name, without its extension and what marks it as a test.
func wordsOf(file string) (words []string) {
	name := path.Base(file)
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		name = name[:dot]
	}
	start, previous := 0, ' '
	for i, r := range name + " " {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r)
		if !inWord || unicode.IsUpper(r) && unicode.IsLower(previous) {
			if word := strings.ToLower(name[min(start, i):i]); word != "" && word != "test" && word != "tests" && word != "spec" {
				words = append(words, word)
			}
			if start = i; !inWord {
				start += len(string(r))
			}
		}
		previous = r
	}
	return words
}

// ranked lists the files of the tree that have evidence and are not given, best first.
func (r *ranking) ranked() (all []candidate) {
	for _, file := range r.tree {
		if _, isGiven := r.own[file]; isGiven || r.evidence[file] == nil {
			continue
		}
		c := candidate{file: file}
		for kind := range kinds {
			c.score += r.part(file, kind)
		}
		all = append(all, c)
	}
	slices.SortFunc(all, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(r.paths[a.file], r.paths[b.file]))
	})
	return all
}

func (r *ranking) part(file int32, kind int) float64 {
	return weights[kind] * math.Log1p(r.evidence[file][kind]/scales[kind])
}

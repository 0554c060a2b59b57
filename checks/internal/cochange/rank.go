package cochange

import (
	"cmp"
	"math"
	"slices"
)

// signal is a kind of evidence that a file belongs with the given files.
type signal int

const (
	changedTogether signal = iota // it was in the given files' last commits
	similarCommit                 // it was in recent commits that were much like this change
	changedRecently               // it was in the project's last commits
	sameName                      // it has a given file's name, as a test has
	sameFolder                    // it is in a given file's folder
	sharedWord                    // its name shares a rare word with a given file's
	signalCount
)

// Each signal adds weight·ln(1 + amount/scale) to a score, so that several signals count for more than much of one.
// The numbers are those of a logistic model, fitted on real histories.
var model = [signalCount]struct{ weight, scale float64 }{
	changedTogether: {weight: 1, scale: 0.005},
	similarCommit:   {weight: 0.4, scale: 0.002},
	changedRecently: {weight: 0.4, scale: 0.02},
	sameName:        {weight: 0.6, scale: 0.1},
	sameFolder:      {weight: 0.4, scale: 0.02},
	sharedWord:      {weight: 0.25, scale: 0.03},
}

// maxCommitsPerFile is how many of a given file's latest commits count.
const maxCommitsPerFile = 100

// signals has the amount of each signal for one file.
type signals [signalCount]float64

func (s *signals) score() float64 {
	score := 0.0
	for kind, amount := range s {
		score += model[kind].weight * math.Log1p(amount/model[kind].scale)
	}
	return score
}

// ranking is the evidence for every file, given some files.
type ranking struct {
	*history
	// changes has the files of each commit, newest first. A commit's index here is called its age.
	changes [][]fileID

	givenPaths []string
	// givenIDs are the given files that the history knows.
	// They are sorted by path, so that sums and reasons are the same every time.
	givenIDs []fileID
	// commitAges has, for each of givenIDs, the ages of its latest commits.
	commitAges map[fileID][]int
	// givenPerCommit has, by age, the number of given files in a commit.
	givenPerCommit []int

	signals map[fileID]*signals
}

func newRanking(h *history, givenPaths []string) *ranking {
	r := &ranking{
		history:    h,
		changes:    h.changeSets(),
		givenPaths: givenPaths,
		commitAges: map[fileID][]int{},
		signals:    map[fileID]*signals{},
	}
	r.findGivenFiles()
	r.findCommitsOfGivenFiles()

	r.addRecentSignal()
	for _, file := range r.givenIDs {
		r.addCommitSignals(file)
	}
	r.addNameSignals()
	return r
}

func (r *ranking) findGivenFiles() {
	isGiven := map[string]bool{}
	for _, name := range r.givenPaths {
		isGiven[name] = true
	}
	for i, name := range r.Paths {
		if isGiven[name] {
			r.givenIDs = append(r.givenIDs, fileID(i))
		}
	}
	slices.SortFunc(r.givenIDs, func(a, b fileID) int { return cmp.Compare(r.Paths[a], r.Paths[b]) })
}

func (r *ranking) findCommitsOfGivenFiles() {
	// This is asked for every file of every commit, and a slice is faster than a map.
	isGiven := make([]bool, len(r.Paths))
	for _, file := range r.givenIDs {
		isGiven[file] = true
		r.commitAges[file] = nil
	}
	r.givenPerCommit = make([]int, len(r.changes))
	for age, files := range r.changes {
		for _, file := range files {
			if !isGiven[file] {
				continue
			}
			r.givenPerCommit[age]++
			if len(r.commitAges[file]) < maxCommitsPerFile {
				r.commitAges[file] = append(r.commitAges[file], age)
			}
		}
	}
}

// hasCommits reports whether any given file is in a commit that counts.
func (r *ranking) hasCommits() bool {
	return slices.ContainsFunc(r.givenIDs, func(file fileID) bool { return len(r.commitAges[file]) > 0 })
}

// decay is 1 at age 0, and halves with each halfLife.
func decay(age int, halfLife float64) float64 { return math.Exp2(-float64(age) / halfLife) }

func (r *ranking) add(file fileID, kind signal, amount float64) {
	if r.signals[file] == nil {
		r.signals[file] = new(signals)
	}
	r.signals[file][kind] += amount
}

func (r *ranking) addRecentSignal() {
	const (
		recentCommits = 40
		halfLife      = 4
	)
	for age, files := range r.changes[:min(len(r.changes), recentCommits)] {
		amount := decay(age, halfLife) / math.Sqrt(float64(len(files)))
		for _, file := range files {
			r.add(file, changedRecently, amount)
		}
	}
}

// addCommitSignals credits the files in one given file's commits. Old commits and large commits count less.
func (r *ranking) addCommitSignals(given fileID) {
	const (
		// fileHalfLife is counted in the given file's own commits, and projectHalfLife in all commits.
		fileHalfLife    = 6.6
		projectHalfLife = 150
	)
	ages := r.commitAges[given]
	// The totals start above zero, so that a single commit proves little.
	fileTotal := 1.0
	projectTotal := 0.5
	for position, age := range ages {
		fileTotal += decay(position, fileHalfLife)
		projectTotal += decay(age, projectHalfLife)
	}
	for position, age := range ages {
		files := r.changes[age]
		size := float64(len(files))
		together := decay(position, fileHalfLife) / fileTotal / math.Sqrt(size)
		recency := decay(age, projectHalfLife) / projectTotal
		similar := recency * float64(r.givenPerCommit[age]) / size / float64(len(r.givenIDs))
		for _, file := range files {
			r.add(file, changedTogether, together)
			r.add(file, similarCommit, similar)
		}
	}
}

type candidate struct {
	file  fileID
	score float64
}

// candidates lists the files at the tip that have a signal and are not given, best first.
func (r *ranking) candidates() []candidate {
	var candidates []candidate
	for _, file := range r.Tree {
		_, isGiven := r.commitAges[file]
		if !isGiven && r.signals[file] != nil {
			candidates = append(candidates, candidate{file: file, score: r.signals[file].score()})
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(r.Paths[a.file], r.Paths[b.file]))
	})
	return candidates
}

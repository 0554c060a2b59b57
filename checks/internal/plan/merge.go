package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/report"
)

// strength is how plainly a plan commits to a file.
type strength int

const (
	excluded   strength = iota // said not to change
	mentioned                  // possible
	instructed                 // a sentence says to change it
	listed                     // it is in a list of files that change
	outright                   // it stands beside a word such as MODIFY
)

// claim is one statement about one file.
type claim struct {
	report.Entry
	strength strength
	shape    shape
	inTask   bool
}

// claim records what a statement says about names, as far as its context allows.
func (r *reader) claim(names []name, v verdict, s strength, c context) {
	for i, n := range names {
		own := v
		if n.note.stance == hedged || n.note.stance == denied || n.note.outright || n.note.stance == onlyRead && s != outright && v.stance != affirmed {
			own = n.note.or(v)
		}
		if own.mayDescribe && c.topic == listTopic && c.change != "" {
			own = verdict{stance: affirmed}
		}
		if n.alternative && own.stance <= affirmed {
			own.stance = hedged
		}
		if v.moves && len(names) == 2 && names[1].afterArrow {
			own.change = []report.Change{report.Delete, report.Create}[i]
		}
		weight, counts := weigh(own.stance, s, c)
		if weight == instructed && n.shape != oneFile {
			weight = mentioned
		}
		if counts {
			entry := report.Entry{Path: n.text, Change: cmp.Or(own.change, c.change), Line: n.line, Ticked: c.ticked}
			r.claims = append(r.claims, claim{Entry: entry, strength: weight, shape: n.shape, inTask: c.inTask})
		}
	}
}

func weigh(said stance, s strength, c context) (weight strength, counts bool) {
	switch {
	case said == denied, c.topic == deniedTopic && (s != outright || said != affirmed):
		return excluded, c.topic != otherTopic
	case said == onlyRead, c.topic == otherTopic && s != outright && !c.inTask:
		return excluded, false
	case said == hedged, c.topic >= somedayTopic:
		return mentioned, true
	}
	return s, true
}

func (r *reader) firmSince(index int) bool {
	return slices.ContainsFunc(r.claims[index:], func(c claim) bool { return c.strength > mentioned })
}

// onlyDenies recognises a plan that names files only to say that none changes.
func onlyDenies(claims []claim) bool {
	return len(claims) > 0 && !slices.ContainsFunc(claims, func(c claim) bool { return c.strength != excluded })
}

// Normalize spells a path in one way: forward slashes, and no leading ./ .
func Normalize(path string) string {
	path = strings.ReplaceAll(strings.TrimSpace(path), `\`, "/")
	for strings.HasPrefix(path, "./") {
		path = path[2:]
	}
	return path
}

// file gathers the claims about one path.
type file struct {
	claim
	denied, hedged bool
}

func (f *file) add(c claim) {
	f.denied, f.hedged = f.denied || c.strength == excluded, f.hedged || c.strength == mentioned
	ticked := f.Ticked && f.strength > mentioned || c.Ticked && c.strength > mentioned
	change := f.Change
	if f.Path == "" || c.strength > f.strength {
		path := cmp.Or(f.Path, c.Path)
		f.claim, f.Path = c, path
		f.Change = cmp.Or(c.Change, change)
	} else if c.strength > mentioned {
		f.Change = cmp.Or(change, c.Change)
	}
	f.Ticked = ticked
}

// merge gives each file one entry. Its strongest claim decides, and of equal ones the first.
func merge(claims []claim) Plan {
	fullName := fullNames(claims)
	byPath := map[string]*file{}
	var order []*file
	hasList := false
	for _, c := range claims {
		key := Normalize(c.Path)
		// Beside MODIFY, README.md may well be another file than docs/README.md.
		if full, ok := fullName[key]; ok && c.strength != outright {
			if full == "" {
				continue
			}
			key, c.Path = Normalize(full), full
		}
		if byPath[key] == nil {
			byPath[key] = &file{}
			order = append(order, byPath[key])
		}
		byPath[key].add(c)
		hasList = hasList || c.strength >= listed && c.shape == oneFile
	}
	plan := Plan{Files: []report.Entry{}, Possible: []report.Entry{}}
	for _, f := range order {
		f.Change = cmp.Or(f.Change, report.Modify)
		switch {
		case f.isFirm(hasList):
			plan.Files = append(plan.Files, f.Entry)
		case f.strength > mentioned, f.hedged && !f.denied:
			plan.Possible = append(plan.Possible, f.Entry)
		}
	}
	for _, entries := range [][]report.Entry{plan.Files, plan.Possible} {
		slices.SortStableFunc(entries, func(a, b report.Entry) int { return a.Line - b.Line })
	}
	return plan
}

func (f *file) isFirm(hasList bool) bool {
	if f.strength != instructed {
		return f.strength > instructed
	}
	// Where a plan lists its files, a bare name that it left off the list is more likely an aside.
	return !f.denied && (!hasList || f.inTask || strings.Contains(Normalize(f.Path), "/"))
}

// fullNames maps each shorter spelling of a claimed path to that path, or to ""
// if it could be short for several.
func fullNames(claims []claim) map[string]string {
	paths := map[string]string{}
	for _, c := range claims {
		if c.strength > mentioned {
			paths[Normalize(c.Path)] = c.Path
		}
	}
	tails := map[string][]string{}
	for path := range paths {
		for i, r := range path {
			if r == '/' && i+1 < len(path) {
				tails[path[i+1:]] = append(tails[path[i+1:]], path)
			}
		}
	}
	full := map[string]string{}
	for tail, longer := range tails {
		longest := slices.DeleteFunc(slices.Clone(longer), func(path string) bool { return tails[path] != nil })
		if full[tail] = ""; len(longest) == 1 {
			full[tail] = paths[longest[0]]
		}
	}
	return full
}

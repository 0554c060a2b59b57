package cochange

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
)

// commitsShown is how far back a reason looks, unless it must look further to find any.
const commitsShown = 12

// bond says that a file was in shared of a partner's last of commits.
type bond struct {
	partner    string
	shared, of int
}

// strength counts a few commits against, so that 9 of 11 beats 1 of 1.
func (b bond) strength() float64 { return float64(b.shared) / float64(b.of+2) }

// isSure is the bar for advice that nobody asked for: at least four commits, and nine in ten.
func (b bond) isSure() bool { return b.shared >= 4 && 10*b.shared >= 9*b.of }

func (r *ranking) strongestBond(file int32, window int) (best bond) {
	for _, partner := range r.partners {
		ages := r.own[partner][:min(len(r.own[partner]), window)]
		b := bond{partner: r.paths[partner], of: len(ages)}
		for _, age := range ages {
			if slices.Contains(r.changes[age], file) {
				b.shared++
			}
		}
		if b.strength() > best.strength() {
			best = b
		}
	}
	return best
}

// tests reports whether, of two namesakes, the first is the test of the second. A page or a package's marker has none.
func tests(test, code string) bool {
	sameLanguage := path.Ext(test) == path.Ext(code) || source.LanguageOf(test) != nil && source.LanguageOf(code) != nil
	isSupport := path.Base(test) == path.Base(code) && (source.LanguageOf(code) == nil || path.Base(code) == "__init__.py")
	return source.IsTestPath(test) && !source.IsTestPath(code) && sameLanguage && !isSupport
}

// reason gives what a person can check. shown names a file as they would.
func (r *ranking) reason(file int32, shown func(string) string) string {
	var reasons []string
	name := r.paths[file]
	b := r.strongestBond(file, commitsShown)
	if b.shared == 0 {
		b = r.strongestBond(file, commitsWeighed)
	}
	if b.of == 1 {
		reasons = append(reasons, "changed with "+shown(b.partner)+" in its only commit")
	} else if b.shared > 0 {
		reasons = append(reasons, fmt.Sprintf("changed with %s in %d of its last %d commits", shown(b.partner), b.shared, b.of))
	}
	partner := func(fits func(string) bool) string {
		return shown(r.given[max(0, slices.IndexFunc(r.given, fits))])
	}
	switch words := wordsOf(name); {
	case r.evidence[file][namesake] > 0:
		twins := slices.DeleteFunc(slices.Clone(r.given), func(other string) bool { return strings.Join(wordsOf(other), "") != strings.Join(words, "") })
		relation := "named like " + shown(twins[0])
		for _, twin := range slices.Backward(twins) {
			if tests(name, twin) {
				relation = "the test of " + shown(twin)
			} else if tests(twin, name) {
				relation = "tested by " + shown(twin)
			}
		}
		reasons = append(reasons, relation)
	case len(reasons) > 0:
	case r.evidence[file][neighbour] > 0:
		reasons = append(reasons, "beside "+partner(func(other string) bool { return path.Dir(other) == path.Dir(name) }))
	case r.evidence[file][wording] > 0:
		reasons = append(reasons, "named partly like "+partner(func(other string) bool {
			return slices.ContainsFunc(wordsOf(other), func(word string) bool { return slices.Contains(words, word) })
		}))
	default:
		reasons = append(reasons, "changed in one of the project's latest commits")
	}
	return strings.Join(reasons, "; ")
}

package plan

import (
	"cmp"
	"slices"

	"github.com/gatehouse/gatehouse/checks/report"
)

// file gathers the claims about one path. Its strongest claim decides, and of equal ones the first.
type file struct {
	claim
	isDenied, isKeyFile bool
}

func (f *file) add(c claim) {
	f.isDenied = f.isDenied || c.strength == denied
	f.isKeyFile = f.isKeyFile || c.strength == noted
	earlier := f.claim
	if c.strength > earlier.strength {
		f.claim = c
		f.Path = cmp.Or(earlier.Path, c.Path)
		f.Change = cmp.Or(c.Change, earlier.Change)
	} else if c.strength > possible {
		f.Change = cmp.Or(earlier.Change, c.Change)
	}
	f.Ticked = earlier.isTickedWork() || c.isTickedWork()
}

func (c claim) isTickedWork() bool { return c.Ticked && c.strength > possible }

// isListEntry reports whether the claim is part of the plan's own list of files.
func (c claim) isListEntry() bool { return c.inWholeList && c.strength >= listed && c.shape == oneFile }

// weakestFirm is the least strength that makes a file firm. Where a plan has its own list, that is the contract.
func weakestFirm(claims []claim) strength {
	switch {
	case slices.ContainsFunc(claims, claim.isListEntry):
		return listed
	case slices.ContainsFunc(claims, func(c claim) bool { return c.strength > hinted }):
		return instructed
	}
	return hinted
}

func (f *file) isFirm(weakest strength) bool {
	switch {
	case f.strength >= listed:
		return true
	case f.isDenied:
		return false
	case f.isKeyFile && f.strength == instructed:
		return true // the list has it, and a sentence says that it changes
	}
	return f.strength >= weakest
}

// merge gives each file one entry.
func merge(claims []claim) Plan {
	weakest := weakestFirm(claims)
	plan := Plan{Files: []report.Entry{}, Possible: []report.Entry{}}
	for _, f := range groupByFile(claims) {
		f.Change = cmp.Or(f.Change, report.Modify)
		if f.isFirm(weakest) {
			plan.Files = append(plan.Files, f.Entry)
		} else if f.strength > possible || !f.isDenied {
			plan.Possible = append(plan.Possible, f.Entry)
		}
	}
	byLine := func(a, b report.Entry) int { return cmp.Compare(a.Line, b.Line) }
	slices.SortStableFunc(plan.Files, byLine)
	slices.SortStableFunc(plan.Possible, byLine)
	return plan
}

func groupByFile(claims []claim) []*file {
	fullName := fullNames(claims)
	inWholeList := map[string]bool{}
	for _, c := range claims {
		if c.isListEntry() {
			inWholeList[Normalize(c.Path)] = true
		}
	}
	byPath := map[string]*file{}
	var files []*file
	for _, c := range claims {
		full, isShort := fullName[Normalize(c.Path)]
		switch {
		case !isShort, c.strength == outright, c.isBesideLonger:
			// Beside MODIFY, README.md is not short for docs/README.md.
		case c.isListEntry() && inWholeList[Normalize(full)]:
			// Nor is it in one list with it.
		case full == "":
			continue
		default:
			c.Path = full
		}
		key := Normalize(c.Path)
		if byPath[key] == nil {
			byPath[key] = &file{}
			files = append(files, byPath[key])
		}
		byPath[key].add(c)
	}
	return files
}

// fullNames maps each shorter spelling of a claimed path to that path, or to "" if it could be short for several.
func fullNames(claims []claim) map[string]string {
	asWritten := map[string]string{}
	for _, c := range claims {
		if c.strength > possible {
			asWritten[Normalize(c.Path)] = c.Path
		}
	}
	pathsByEnding := map[string][]string{}
	for path := range asWritten {
		for i, r := range path {
			if r == '/' {
				ending := path[i+1:]
				pathsByEnding[ending] = append(pathsByEnding[ending], path)
			}
		}
	}
	isShortItself := func(path string) bool { return pathsByEnding[path] != nil }
	full := map[string]string{}
	for ending, paths := range pathsByEnding {
		longest := slices.DeleteFunc(slices.Clone(paths), isShortItself)
		full[ending] = ""
		if len(longest) == 1 {
			full[ending] = asWritten[longest[0]]
		}
	}
	return full
}

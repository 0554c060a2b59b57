package plan

import (
	"strings"
)

// isID recognises T001, US2 and FR-01.
func isID(t token) bool {
	if t.quoted || t.isFile() {
		return false
	}
	letters := strings.TrimRight(t.text, "0123456789-.")
	return letters != t.text && letters != "" && len(letters) <= 4
}

// startsWorkItem recognises "Task 3" and "FR-01".
func startsWorkItem(ts tokens) bool {
	first := ts.at(0)
	return isID(first) || (first.is(numbered) && ts.at(1).startsWithDigit())
}

// withoutNumbering drops "1.2", "2a.", "T001 [P] [US1]" and "Step 3:" from the start of a statement.
func withoutNumbering(ts tokens) tokens {
	for len(ts) > 0 {
		first := ts[0]
		isTag := first.isMark("[") && ts.at(2).isMark("]")
		switch {
		case isTag && !ts[1].is(changes|hedges):
			ts = ts[3:]
		case !first.isWord(), startsWorkItem(ts), first.startsWithDigit() && first.shape == notFile:
			ts = ts[1:]
		default:
			return ts
		}
	}
	return ts
}

// isLabelled reports whether a statement opens with a few words and a colon.
func isLabelled(ts tokens) bool {
	label := ts[:min(len(ts), 3*longestLabel)].until(":")
	return ts.at(len(label)).isMark(":") && label.until("(").wordCount() <= longestLabel && !label.hasFile()
}

func withoutLabel(ts tokens) tokens {
	if !isLabelled(ts) {
		return ts
	}
	return ts[len(ts.until(":"))+1:].skip(isNoWord)
}

package plan

// name is a file name with what its neighbours say about it.
type name struct {
	token
	// note is the remark in brackets right after it, such as "(new)".
	note verdict
	// alternative is set on names joined by "or", and afterArrow on the b of "a -> b".
	alternative, afterArrow bool
}

// longestNote bounds the search for a closing bracket.
const longestNote = 40

// group takes the names at the start of ts that belong together, and returns the rest.
// The last name's bracketed remark stays in the rest.
func group(ts tokens) ([]name, tokens) {
	var names []name
	alternative, afterArrow := false, false
	for {
		current := name{token: ts[0], afterArrow: afterArrow}
		ts = ts[1:]
		next := ts
		if ts.at(0).isMark("(") {
			note := ts[1:min(len(ts), longestNote)].until(")")
			current.note = judge(note)
			alternative = alternative || note.at(0).isMark("or")
			next = ts[min(len(note)+2, len(ts)):]
		}
		names = append(names, current)

		link := next[:len(next)-len(next.from(func(t token) bool { return t.is(joins) || t.isMark(",", "or", "→", "->", "=>") }))]
		next = next[len(link):]
		hasOr := len(link.until("or")) < len(link)
		if !next.at(0).isFile() || len(link) == 0 && !next[0].quoted {
			alternative = alternative || hasOr && !next.at(0).is(changes)
			break
		}
		alternative, afterArrow = alternative || hasOr, len(link.until("→", "->", "=>")) < len(link)
		ts = next
	}
	for i := range names {
		names[i].alternative = alternative
	}
	return names, ts
}

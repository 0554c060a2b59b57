package source

// place is where a statement is, within its block.
type place struct {
	block      *TestCode
	reach      Reach
	conditions int
	// condition is that of the branch directly around the statement.
	condition Tokens
	branch    uint64
	// failed is set once the branch has reported a failure.
	failed bool
	// inHeader is set in the condition of a branch.
	inHeader bool
	inTry    bool
	// table is the name of the list around a row.
	table string
}

func (p *place) cutOff(reach Reach) {
	if p.reach == Reached {
		p.reach = reach
	}
}

// under returns the place inside a branch.
func (p place) under(condition Tokens) place {
	p.condition = condition
	p.branch = condition.hash()
	p.failed = false
	p.conditions++
	return p
}

func (p *place) add(kind StepKind, code Tokens) *Step {
	p.block.Steps = append(p.block.Steps, Step{
		Tokens: code, Key: code.hash(), Line: int(code[0].Line),
		Kind: kind, Reach: p.reach, Conditions: p.conditions, Branch: p.branch, IsCondition: p.inHeader, IsInTry: p.inTry,
	})
	return &p.block.Steps[len(p.block.Steps)-1]
}

// hash is FNV-1a over the tokens, without the signs that a formatter or another style of calls adds.
func (ts Tokens) hash() uint64 {
	const offset, prime = 14695981039346656037, 1099511628211
	sum := uint64(offset)
	for i := range ts {
		t := &ts[i]
		if t.inAnnotation || (t.Kind == Punct && ts.onlySeparates(i)) {
			continue
		}
		for j := range len(t.Text) {
			sum = (sum ^ uint64(t.Text[j])) * prime
		}
		sum = (sum ^ uint64(t.Kind)) * prime
	}
	return sum
}

func (ts Tokens) onlySeparates(i int) bool {
	switch ts[i].Text {
	case ",", ";", ")":
		return true
	case "(":
		// It matters in ready() and in 2 * (a + b), but not in assert(ready).
		takesArguments := ts.At(i-1).Kind == Word && ts[i].Span > 1
		return takesArguments || ts[i].isFormatting
	}
	return false
}

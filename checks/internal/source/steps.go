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
		Kind: kind, Reach: p.reach, Conditions: p.conditions, Branch: p.branch, IsCondition: p.inHeader,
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

func (r *testReader) readBody(body Tokens, at place) {
	handler := -1
	if r.checks.handlerInBody != "" {
		handler = body.find(0, r.checks.handlerInBody)
	}
	if handler > 0 {
		guarded := at
		if r.swallowsFailures(body[handler:]) {
			guarded.cutOff(Caught)
		}
		r.readBody(body[:handler], guarded)
		body = body[handler:]
	}
	outer := at
	for _, statement := range r.Statements(body) {
		for statement.At(0).Is("case default") {
			colon := statement.find(0, ":")
			if colon < 0 {
				break
			}
			at = outer.under(statement[:colon])
			statement = statement[colon+1:]
		}
		r.readStatement(statement, &at)
	}
}

func (r *testReader) readStatement(statement Tokens, at *place) {
	if statement.last().Is(";") {
		statement = statement[:len(statement)-1]
	}
	if len(statement) == 0 {
		return
	}
	modifier := -1
	if r.checks.trailingConditions != "" {
		modifier = statement.find(1, r.checks.trailingConditions)
	}
	switch {
	case statement[0].Is("if unless"):
		r.readBranches(statement, at)
	case modifier > 0 && !statement.At(modifier+1).Is("{"):
		r.readBranch(statement[modifier], statement[modifier+1:], statement[:modifier], at)
	case statement[0].Is("try"):
		r.readTry(statement, at)
	default:
		r.readSimpleStatement(statement, at)
	}
}

// readSimpleStatement reads a statement that is no branch, and then the blocks inside it.
func (r *testReader) readSimpleStatement(statement Tokens, at *place) {
	nested := r.firstNestedBlock(statement)
	head := statement[:nested]
	checksBefore := r.checksSeen
	inside := *at
	inside.condition = nil
	inside.branch = 0
	inside.inHeader = false
	namesFailure := r.checks.failureTypes == "" || head.Has(r.checks.failureTypes)
	if namesFailure && head.Has(r.checks.suppressors) {
		inside.cutOff(Caught)
	}
	firstStep := len(at.block.Steps)
	own, declaresBlock := r.readNestedBlocks(statement, &inside)
	if !declaresBlock && len(own) > 0 {
		r.addStep(own, at)
		// The statement comes before the steps inside it.
		steps := at.block.Steps[firstStep:]
		if len(steps) > 1 && len(own) < len(statement) {
			last := steps[len(steps)-1]
			copy(steps[1:], steps)
			steps[0] = last
		}
	}
	holdsChecks := r.checksSeen > checksBefore
	if holdsChecks && nested < len(statement) {
		r.readLoopHeader(statement, *at)
		if name := r.declaredFunction(head); name != "" {
			r.checkers[name] = true
		}
	}
	r.noteAssignment(statement, *at)
	if statement[0].Is(r.checks.exits) {
		at.cutOff(AfterReturn)
	}
}

// firstNestedBlock returns the index of the first block or arrow function in a statement, or its length.
func (r *testReader) firstNestedBlock(statement Tokens) int {
	for i := range statement {
		if statement[i].Text == "=>" || statement.opensBlock(i) {
			return i
		}
	}
	return len(statement)
}

// readNestedBlocks reads the tests and blocks inside a statement, and returns the statement without them.
func (r *testReader) readNestedBlocks(statement Tokens, inside *place) (own Tokens, declaresBlock bool) {
	copied := 0
	for i := 0; i < len(statement); i++ {
		end := i
		if statement[i].Kind == Word && r.tests.calls != "" {
			end = r.readBlockCall(statement, i, inside)
			declaresBlock = declaresBlock || end > i
		} else if statement.opensBlock(i) {
			r.readBody(statement.inside(i), *inside)
			end = statement.after(i)
		}
		if end > i {
			own = append(own, statement[copied:i]...)
			copied = end
			i = end - 1
		}
	}
	if copied == 0 {
		return statement, false
	}
	own = append(own, statement[copied:]...)
	_ = matchBrackets(own) // whole blocks were taken out, so the brackets still match
	return own, declaresBlock
}

// opensBlock tells the brace of a block from that of a literal or a type.
func (ts Tokens) opensBlock(i int) bool {
	t := &ts[i]
	if t.Text != "{" || t.Span == 0 {
		return false
	}
	previous := ts.At(i - 1)
	endsLoop := ts[0].Is("for while switch match select") && ts.after(i) == len(ts)
	if t.Kind == Block || i == 0 || endsLoop || previous.Is(") => | ||") {
		return true
	}
	startsValue := previous.Is("struct interface return const let var yield in of")
	followsName := previous.Kind == Word && !previous.isCapitalised() && !startsValue
	followsResultType := (previous.inAnnotation && !t.inAnnotation) || ts[max(0, i-6):i].Has("func")
	return t.afterSpace && !previous.Is("struct") && (followsName || followsResultType)
}

// declaredFunction returns the name that a statement gives to a function, or "".
func (r *testReader) declaredFunction(head Tokens) string {
	if head.At(0).Is("async const let var") {
		head = head[1:]
	}
	if head.At(0).Is(r.declarations.functions) {
		return head.At(1).Text
	}
	if head.At(1).Is("= :=") && head.At(2).Is("func function async (") {
		return head[0].Text
	}
	return ""
}

func (r *testReader) addStep(code Tokens, at *place) {
	skip := r.skipOf(code)
	switch {
	case skip != NotSkipped:
		if at.conditions > 0 {
			skip = SometimesSkipped
		}
		if at.reach != InDeadBranch {
			at.block.markSkipped(skip, code[0].Line)
		}
		at.add(Action, code)
	case r.reportsFailure(code) && len(at.condition) > 0:
		r.addFailure(at)
	case r.reportsFailure(code) || r.isCheck(code):
		r.countCheck(at.add(Check, code))
	case r.tests.callsAreSubtests && inList(r.tests.calls, code.calledName()):
		// A subtest with no name of its own runs a row of a table.
		r.checksSeen++
		at.add(Action, code)
	default:
		at.add(Action, code)
	}
}

// addFailure adds a check for each way in which the branch's condition can hold.
func (r *testReader) addFailure(at *place) {
	if at.failed {
		return
	}
	at.failed = true
	for rest := at.condition; len(rest) > 0; {
		end := rest.find(1, "|| or")
		if end < 0 {
			end = len(rest)
		}
		step := at.add(Check, rest[:end])
		step.FailsIfTrue = true
		step.Conditions--
		r.countCheck(step)
		rest = rest[min(end+1, len(rest)):]
	}
}

func (r *testReader) countCheck(step *Step) {
	if !r.OnlyGuardsAgainstError(step) {
		r.checksSeen++
	}
}

package source

func (r *testReader) readBody(body Tokens, at place) {
	if handler := body.find(0, r.statements.handler); handler > 0 && r.statements.try == "" {
		guarded := at
		if r.swallowsFailures(body[handler:]) {
			guarded.cutOff(Caught)
		}
		r.readBody(body[:handler], guarded)
		body = body[handler:]
	}
	outer := at
	for _, statement := range r.Statements(body) {
		for statement.At(0).Is(r.statements.caseLabels) {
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
	statement = statement.withoutSemicolon()
	if len(statement) == 0 {
		return
	}
	modifier := statement.find(1, r.statements.trailingConditions)
	switch {
	case statement[0].Is("if") || statement[0].Is(r.statements.unless):
		for _, b := range r.splitIf(statement) {
			r.readBranch(b, at)
		}
	case modifier > 0 && !statement.At(modifier+1).Is("{"):
		isNegated := statement[modifier].Is(r.statements.unless)
		r.readBranch(branch{condition: statement[modifier+1:], body: statement[:modifier], isNegated: isNegated}, at)
	case statement[0].Is(r.statements.try):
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
	if r.neverRepeats(head) {
		inside.cutOff(InDeadBranch)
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
	if statement[0].Is(r.statements.exits) {
		at.cutOff(AfterReturn)
	}
}

// firstNestedBlock returns the index of the first block or arrow function in a statement, or its length.
func (r *testReader) firstNestedBlock(statement Tokens) int {
	for i := range statement {
		if statement[i].Text == "=>" || r.opensBlock(statement, i) {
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
		} else if r.opensBlock(statement, i) {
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

func (l *Language) opensBlock(statement Tokens, i int) bool {
	t := &statement[i]
	if t.Text != "{" || t.Span == 0 {
		return false
	}
	return t.Kind == Block || (l.statements.opensBlock != nil && l.statements.opensBlock(statement, i))
}

// declaredFunction returns the name that a statement gives to a function, or "".
func (r *testReader) declaredFunction(head Tokens) string {
	if head.At(0).Is(r.declarations.modifiers) || r.IsVariableKeyword(head.At(0)) {
		head = head[1:]
	}
	value := head.At(2)
	switch {
	case head.At(0).Is(r.declarations.functions):
		return head.At(1).Text // function check(a) {
	case !head.At(1).Is("= :="):
		return ""
	case value.Is("("), value.Is(r.bodies.closures), value.Is(r.declarations.modifiers):
		return head[0].Text // check = (a) =>, check := func(a int) {, check = async (a) =>
	}
	return ""
}

func (r *testReader) addStep(code Tokens, at *place) {
	skip := r.skipOf(code)
	if inList(r.marks.setUps, at.block.Name) && r.exitsWithSuccess(code) {
		at.block.markSkipped(SometimesSkipped, code[0].Line)
	}
	switch {
	case skip != NotSkipped:
		r.addSkip(skip, code, at)
		at.add(Action, code)
	case r.reportsFailure(code) && len(at.condition) > 0:
		r.addFailure(at)
	case r.reportsFailure(code) || r.isCheck(code):
		r.countCheck(at.add(Check, code))
	case r.tests.callsAreSubtests && inList(r.tests.calls, r.CalledName(code)):
		// A subtest with no name of its own runs a row of a table.
		r.checksSeen++
		at.add(Action, code)
	default:
		at.add(Action, code)
	}
}

func (r *testReader) addSkip(skip Skip, code Tokens, at *place) {
	switch {
	case at.reach == InDeadBranch:
	case skip == SometimesSkipped:
		r.markSkippedIf(at.block, code.inside(code.find(0, "(")), code.Has(r.marks.runsOnlyIf), code[0].Line)
	case at.conditions > 0:
		r.markSkippedIf(at.block, at.condition, false, code[0].Line)
	default:
		at.block.markSkipped(skip, code[0].Line)
	}
}

// addFailure adds a check for each way in which the branch's condition can hold.
func (r *testReader) addFailure(at *place) {
	if at.failed {
		return
	}
	at.failed = true
	for rest := at.condition; len(rest) > 0; {
		end := rest.find(1, r.statements.or)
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

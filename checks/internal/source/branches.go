package source

// This file reads the statements that decide whether other code runs.

// readBranches reads an if with all its else parts.
func (r *testReader) readBranches(statement Tokens, at *place) {
	for len(statement) > 0 {
		if statement[0].Is("else") && statement.At(1).Is("if") {
			statement = statement[1:]
		}
		end := statement.find(1, "else elif elseif")
		if end < 0 {
			end = len(statement)
		}
		condition, body := r.splitBranch(statement[1:end], statement[0].Is("else"))
		r.readBranch(statement[0], condition, body, at)
		statement = statement[end:]
	}
}

// splitBranch splits what follows the keyword of a branch.
func (r *testReader) splitBranch(code Tokens, isElse bool) (condition, body Tokens) {
	block := code.lastBlock()
	endsInBlock := block >= 0 && code.after(block) == len(code)
	colon := code.find(0, ":")
	switch {
	case endsInBlock && block == 0 && !isElse:
		// The condition is the first statement of the block, as in Ruby.
		inner := code.inside(0)
		if len(inner) == 0 {
			return nil, nil
		}
		end := r.statements.endOf(inner, 0)
		return inner[:end], inner[end:]
	case endsInBlock && code.At(block-1).Is(":"):
		return code[:block-1], code.inside(block)
	case endsInBlock:
		return code[:block], code.inside(block)
	case code.At(0).Is("(") && !isElse:
		return code[:code.after(0)], code[code.after(0):]
	case colon >= 0:
		return code[:colon], code[colon+1:]
	}
	return nil, code
}

func (r *testReader) readBranch(keyword Token, condition, body Tokens, at *place) {
	// Go lets a statement come before the condition.
	test := condition[condition.find(0, ";")+1:].withoutParentheses()
	if len(condition) > 0 {
		header := *at
		header.inHeader = true
		r.readSimpleStatement(condition, &header)
	}
	never, always := constantCondition(test)
	if keyword.Is("unless") {
		never, always = always, never
	}
	inside := at.under(test)
	if never {
		inside.cutOff(InDeadBranch)
	}
	if always {
		inside.conditions = at.conditions
	}
	r.readBody(body, inside)

	onlyExits := body.At(0).Is(r.checks.exits) && len(r.Statements(body)) == 1 && !r.isCheck(body)
	switch {
	case onlyExits && always:
		at.cutOff(AfterReturn)
	case onlyExits && !never:
		at.conditions++
	}
}

// constantCondition recognises the conditions that never hold, and those that always do.
func constantCondition(condition Tokens) (never, always bool) {
	const falseWords, trueWords = "false False FALSE 0", "true True TRUE 1"
	if len(condition) == 1 && condition[0].Kind != String {
		return inList(falseWords, condition[0].Text), inList(trueWords, condition[0].Text)
	}
	if condition.find(0, "|| or") >= 0 {
		return false, false
	}
	startsFalse := condition.At(0).Is(falseWords) && condition.At(1).Is("&& and")
	endsFalse := condition.last().Is(falseWords) && condition.At(len(condition)-2).Is("&& and")
	return startsFalse || endsFalse, false
}

func (ts Tokens) withoutParentheses() Tokens {
	if ts.At(0).Is("(") && ts.after(0) == len(ts) {
		return ts.inside(0)
	}
	return ts
}

func (r *testReader) readTry(statement Tokens, at *place) {
	block := statement.find(0, "{")
	if block < 0 {
		r.readSimpleStatement(statement, at)
		return
	}
	handlers := statement[statement.after(block):]
	inside := *at
	if r.swallowsFailures(handlers) {
		inside.cutOff(Caught)
	}
	r.readBody(statement.inside(block), inside)
	for i := handlers.find(0, "{"); i >= 0; i = handlers.find(handlers.after(i), "{") {
		r.readBody(handlers.inside(i), at.under(nil))
	}
}

// swallowsFailures reports whether the handlers of a try catch a failed check, and do not fail in turn.
func (r *testReader) swallowsFailures(handlers Tokens) bool {
	if !handlers.At(0).Is("catch except rescue") {
		return false
	}
	catchesAll := r.checks.failureTypes == "" || handlers.At(1).Is(":")
	if !catchesAll && !handlers.Has(r.checks.failureTypes) {
		return false
	}
	if cleanUp := handlers.find(0, "finally ensure"); cleanUp >= 0 {
		handlers = handlers[:cleanUp]
	}
	return !handlers.Has("throw raise reject done fail flunk") && !r.hasCheckWord(handlers)
}

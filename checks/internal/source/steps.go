package source

import "slices"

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

// hash is FNV-1a over the tokens, without the signs that a formatter adds.
func (ts Tokens) hash() uint64 {
	const offset, prime = 14695981039346656037, 1099511628211
	sum := uint64(offset)
	for i := range ts {
		t := &ts[i]
		isSeparator := t.Kind == Punct && (t.Text == "," || t.Text == ";" || t.Text == "(" || t.Text == ")")
		if isSeparator || t.inAnnotation {
			continue
		}
		for j := range len(t.Text) {
			sum = (sum ^ uint64(t.Text[j])) * prime
		}
		sum = (sum ^ uint64(t.Kind)) * prime
	}
	return sum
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

// assignment is a value that has a name.
type assignment struct {
	name  string
	value Tokens
	at    place
}

func (r *testReader) noteAssignment(statement Tokens, at place) {
	name := 0
	if statement[0].Is("const let var static") {
		name = 1
	}
	if !statement.At(name+1).Is("= := :") || !statement.last().Is("] } )") {
		return
	}
	if equals := statement.findInCode(name, "= :="); equals > 0 {
		r.assignments = append(r.assignments, assignment{statement[name].Text, statement[equals+1:], at})
	}
}

// readLoopHeader finds the table that a statement runs over, if it is a loop.
func (r *testReader) readLoopHeader(statement Tokens, at place) {
	if method := statement.find(0, r.tests.loopMethods); method > 1 {
		r.readTable(statement[:method-1], at)
		return
	}
	block := statement.lastBlock()
	if !statement[0].Is(r.tests.loops) || block < 1 {
		return
	}
	header := statement[1:block].withoutParentheses()
	r.readTable(header[header.find(0, "range in of")+1:], at)
}

// readTableArguments reads the arguments of each(…) or parametrize("a, b", …).
func (r *testReader) readTableArguments(arguments Tokens, at place) {
	parts := arguments.splitAtCommas()
	switch {
	case len(parts) > 1:
		r.readTable(parts[1], at)
	case len(arguments) == 1 && arguments[0].Kind == String:
		r.tables[arguments[0].Text] = true
	default:
		r.readTable(arguments, at)
	}
}

// readTable adds the rows of a list that is written in place, or notes the name of one that is not.
func (r *testReader) readTable(value Tokens, at place) {
	if value.At(0).Is("&") {
		value = value[1:]
	}
	if !r.addRows(value, at) && value.At(0).Kind == Word {
		r.tables[value[0].Text] = true
	}
}

// addRows reports whether a value is a list.
func (r *testReader) addRows(value Tokens, at place) bool {
	open := value.lastBlock()
	if open < 0 && value.At(0).Is(r.bodies.listMacros) {
		open = 2
	}
	if call := value.find(0, "("); r.tests.opensListCall(value, call) {
		open = call
	}
	open = max(open, 0)
	if !value.At(open).Is("[ { (") || value.find(0, "=> func function") >= 0 {
		return false
	}
	for _, row := range value.inside(open).splitAtCommas() {
		r.addRow(row, at)
	}
	return true
}

func (r *testReader) addRow(row Tokens, at place) {
	if len(row) == 0 {
		return
	}
	for i, t := range row {
		isMark := row.At(i-1).Is(".") && row.At(i-2).Is("mark") && (t.Is(r.checks.skipMarks) || t.Is(r.checks.failMarks))
		isField := t.Is("skip Skip") && row.At(i+1).Is(":") && row.At(i+2).Is("true True")
		if isMark || isField {
			at.cutOff(SkippedRow)
		}
	}
	at.add(Row, row)
}

// addNamedTables adds the rows of the lists that checks run over, in place of the statements that hold them.
func (r *testReader) addNamedTables() {
	holders := map[*Token]bool{}
	for _, a := range r.assignments {
		if r.tables[a.name] && len(a.value) > 0 && r.addRows(a.value, a.at) {
			holders[&a.value[len(a.value)-1]] = true
		}
	}
	if len(holders) == 0 {
		return
	}
	for _, block := range r.blocks {
		block.Steps = slices.DeleteFunc(block.Steps, func(step Step) bool {
			return step.Kind == Action && holders[&step.Tokens[len(step.Tokens)-1]]
		})
	}
}

// withoutListBrackets returns the elements of a list, and any other code as it is.
func (ts Tokens) withoutListBrackets() Tokens {
	if ts.At(0).Is("[ (") {
		return ts.inside(0)
	}
	return ts
}

package source

// markSyntax says how tests are skipped or focused.
type markSyntax struct {
	// These marks are in a test's attributes, its options or the call that declares it.
	skip, conditionalSkip, fail, focus, retry string
	// runsOnlyIf are the conditional skips that skip when their condition does not hold.
	runsOnlyIf string
	// anyOf begins a list of conditions, of which one must hold.
	anyOf string
	// conditionalAttribute applies another attribute only sometimes.
	conditionalAttribute string
	// inArguments are the attributes whose arguments may be marks.
	inArguments string
	// variables hold the marks of a file or a class.
	variables string
	// object has marks as its members, in a row too. rowFields skip a row in which they are true.
	object, rowFields string
	// skipCalls skip the test that calls them. conditionalSkipCalls may do so.
	skipCalls, conditionalSkipCalls string
	// alwaysSkips recognises a conditional skip whose condition is a constant.
	alwaysSkips func(code Tokens, name int) bool
	// skippedTestCalls declare a skipped test if they have a block, and otherwise skip the test around them.
	skippedTestCalls string
	// runner is the object whose marks may be called inside a test, as in test.fail() and test.skip(condition).
	runner string
	// setUps are the functions that run before each test of their suite, and setUpMarks make one of any name.
	setUps, setUpMarks string
}

// readAttributes reads the marks and tables in decorators and attributes.
func (r *testReader) readAttributes(block *TestCode, attributes Tokens) {
	at := place{block: block}
	for i := 0; i < len(attributes); i = attributes.after(i) {
		t := attributes[i]
		switch {
		case t.Is("["):
			r.readAttributes(block, attributes.inside(i))
		case t.Is(r.tests.rowMarkers):
			r.addRow(attributes.inside(i+1), at)
		case t.Is(r.marks.inArguments):
			r.readMarks(block, attributes.inside(i+1))
		case t.Is(r.tests.tableMarkers):
			r.readMarkedTable(attributes[i:], at)
		case t.Is(r.marks.conditionalAttribute) && attributes.inside(i+1).Has(r.marks.skip):
			r.markSkippedIf(block, attributes.inside(i+1), false, t.Line)
		}
	}
	r.readMarks(block, attributes)
}

// readMarks reads the words outside brackets that skip or focus a block, as in it.skip and @pytest.mark.xfail.
func (r *testReader) readMarks(block *TestCode, code Tokens) {
	syntax := &r.marks
	for i := 0; i < len(code); i = code.after(i) {
		t := code[i]
		switch {
		case t.Is(syntax.skip):
			block.markSkipped(AlwaysSkipped, t.Line)
		case t.Is(syntax.conditionalSkip):
			r.markSkippedIf(block, code.inside(i+1), t.Is(syntax.runsOnlyIf), t.Line)
		case t.Is(syntax.fail):
			block.markSkipped(ExpectedToFail, t.Line)
		case t.Is(syntax.focus):
			block.FocusLine = int(t.Line)
		case t.Is(syntax.retry):
			block.RetryLine = int(t.Line)
		case t.Kind == Word && r.namedMarks[t.Text].skip != NotSkipped:
			block.markSkipped(r.namedMarks[t.Text].skip, t.Line)
		case code.At(i-1).Is("@") && startsWithAnyWord(t.Text, []string{"skip", "requires"}):
			block.markSkipped(SometimesSkipped, t.Line) // a mark from another file, as in @skip_on_windows
		}
	}
}

// namedMark is a variable that skips tests, as in: unix_only = mark.skipif(WINDOWS), or: maybe = ready ? it : it.skip.
type namedMark struct {
	skip Skip
	// call is the word that declares a test or suite, if the variable stands for one.
	call string
}

func (l *Language) namedMarksIn(code Tokens) map[string]namedMark {
	marks := map[string]namedMark{}
	const longestValue = 16
	for i, t := range code {
		if t.Text != "=" || t.Kind != Punct {
			continue
		}
		isConditional := false
		for at := i + 1; at < min(len(code), i+longestValue) && !code[at].Is("; , { => ="); at = code.after(at) {
			if code[at].startsLine && !code[at].Is("? :") {
				break
			}
			isConditional = isConditional || code[at].Is("?")
			if mark := l.markAt(code, at, isConditional); mark.skip != NotSkipped {
				marks[code.At(i-1).Text] = mark
			}
		}
	}
	return marks
}

// markAt reads the mark of which a token is the owner, as it is in it.skip.
func (l *Language) markAt(code Tokens, at int, isConditional bool) namedMark {
	owner, member := code[at], code.At(at+2)
	var mark namedMark
	if owner.Is(l.tests.calls) || owner.Is(l.tests.suites) {
		mark.call = owner.Text
	}
	switch {
	case !code.At(at + 1).Is("."), mark.call == "" && !owner.Is(l.marks.object):
	case member.Is(l.marks.conditionalSkip), member.Is(l.marks.skip) && isConditional:
		mark.skip = SometimesSkipped
	case member.Is(l.marks.skip):
		mark.skip = AlwaysSkipped
	}
	return mark
}

// readOptions reads the marks among a test's arguments, as in { skip: true } and :focus.
func (r *testReader) readOptions(block *TestCode, arguments Tokens) {
	for i := 0; i < len(arguments); i = arguments.after(i) {
		t := arguments[i]
		isArgumentList := t.Is("(") && i == 0
		isObject := t.Is("{") && arguments.At(i-1).Is(",")
		if isArgumentList || isObject {
			r.readOptions(block, arguments.inside(i))
		}
		strength := r.strengthOfOption(arguments, i)
		if strength != NotSkipped && inList(r.marks.focus, t.Text) {
			block.FocusLine = int(t.Line)
		}
		if strength != NotSkipped && t.Is(r.marks.retry) && arguments.At(i+2).Text != "0" {
			block.RetryLine = int(t.Line)
		}
		switch {
		case !inList(r.marks.skip, t.Text):
		case strength == SometimesSkipped:
			r.markSkippedIf(block, arguments[i+2:], false, t.Line)
		default:
			block.markSkipped(strength, t.Line)
		}
	}
}

// markSkippedIf notes a skip whose condition is the first of some arguments.
func (r *testReader) markSkippedIf(block *TestCode, arguments Tokens, isOpposite bool, line int32) {
	condition := arguments
	if comma := arguments.find(0, ","); comma >= 0 {
		condition = arguments[:comma]
	}
	never, always := r.constantCondition(condition)
	wider, narrower := condition.count(r.statements.or), condition.count(r.statements.and)
	if list := condition.find(0, r.bodies.membership); list > 0 && !condition[list-1].Is(r.statements.not) {
		wider += condition.inside(list + 1).count(",")
	}
	if condition.At(0).Is(r.marks.anyOf) {
		wider += condition.inside(condition.find(0, "( {")).count(",")
	}
	if isOpposite {
		never, always, wider, narrower = always, never, narrower, wider
	}
	switch {
	case always:
		block.markSkipped(AlwaysSkipped, line)
	case !never:
		block.markSkipped(SometimesSkipped, line)
		block.SkipBreadth += float64(1+wider) / float64(1+narrower)
		block.LastSkipLine = int(line)
		if !isOpposite {
			block.SkipConditions = append(block.SkipConditions, condition)
		}
	}
}

// strengthOfOption returns what an argument would do if it were the option to skip.
func (l *Language) strengthOfOption(arguments Tokens, i int) Skip {
	t := arguments[i]
	value := arguments.At(i + 2)
	switch {
	case t.Kind == String && l.tests.callsTakeBlock && arguments.At(i-1).Is(","):
		return AlwaysSkipped // it "adds", :skip do
	case t.Kind != Word, !arguments.At(i + 1).Is(":"):
		return NotSkipped // it("skip", …)
	case value.Is(l.constants.falses):
		return NotSkipped // { skip: false }
	case value.Is(l.constants.trues), value.Kind == String:
		return AlwaysSkipped // { skip: true }, { skip: "broken" }
	}
	return SometimesSkipped // { skip: isWindows }
}

// skipOf says whether a statement skips its test.
func (l *Language) skipOf(code Tokens) Skip {
	syntax := &l.marks
	name := l.contextCall(code)
	if name < 0 {
		return NotSkipped
	}
	isOnRunner := code.At(name - 2).Is(syntax.runner)
	argument := code.At(name + 2)
	switch {
	case syntax.alwaysSkips != nil && syntax.alwaysSkips(code, name):
		return AlwaysSkipped
	case code[name].Is(syntax.conditionalSkipCalls):
		return SometimesSkipped
	case isOnRunner && code[name].Is(syntax.fail) && argument.Is(")"):
		return ExpectedToFail
	case !code[name].Is(syntax.skipCalls):
		return NotSkipped
	case isOnRunner && argument.Kind == Word && !argument.Is(l.constants.trues):
		return SometimesSkipped
	}
	return AlwaysSkipped
}

// IsRunByRunner recognises a helper that runs around each test without being called.
func (l *Language) IsRunByRunner(helper *Decl) bool {
	return inList(l.marks.setUps, helper.Name) || helper.attributes().Has(l.marks.setUpMarks)
}

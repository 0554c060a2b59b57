package source

import (
	"slices"
	"strings"
)

// Guard is a test for equality that leads to a constant, as in: if n == 15 { return "FizzBuzz" }.
type Guard struct {
	Condition, Constant Tokens
	// IsResult is false for a constant that is assigned, or is an entry of a table.
	IsResult bool
}

// ConstantGuards returns the guards of a body, at any depth.
func (l *Language) ConstantGuards(body Tokens) []Guard {
	var guards []Guard
	for _, statement := range l.Statements(body) {
		for _, b := range l.branchesOf(statement) {
			if !l.testsEquality(b) {
				continue
			}
			if l.isLiteral(b.body) {
				guards = append(guards, Guard{Condition: b.condition, Constant: b.body, IsResult: true})
			} else if value := b.assignedValue(); l.isLiteral(value) {
				guards = append(guards, Guard{Condition: b.condition, Constant: value})
			} else if value := l.printedValue(b.body); l.isLiteral(value) {
				guards = append(guards, Guard{Condition: b.condition, Constant: value})
			}
		}
		guards = append(guards, l.lookupsIn(statement)...)
		for open := statement.find(0, "{"); open >= 0; open = statement.find(statement.after(open), "{") {
			guards = append(guards, l.ConstantGuards(statement.inside(open))...)
		}
	}
	return guards
}

func (l *Language) isLiteral(code Tokens) bool { return l.BodyKind(&Decl{Body: code}) == Literal }

// lookupsIn reads a table of one entry that is looked up where it is written, as in {15: "FizzBuzz"}.get(n).
func (l *Language) lookupsIn(statement Tokens) []Guard {
	var guards []Guard
	for open, t := range statement {
		if !t.Is("{") {
			continue
		}
		next := statement.after(open)
		if statement.At(next).Is(")") {
			next++
		}
		if !statement.At(next).Is("[") && !statement.At(next+1).Is(l.bodies.lookups) {
			continue
		}
		entry := statement.inside(open)
		if entry.At(1).Is(": =>") && entry.find(0, ",") < 0 && l.isLiteral(entry[2:]) {
			guards = append(guards, Guard{Condition: entry[:1], Constant: entry[2:]})
		}
	}
	return guards
}

// Tables returns the entries of each table in some code that has only constants, as in {(1, 2): 3, (4, 5): 9}.
func (l *Language) Tables(code Tokens) [][]Guard {
	var tables [][]Guard
	for open, t := range code {
		if !t.Is("{ [") || t.Kind == Block {
			continue
		}
		var entries []Guard
		for _, entry := range code.inside(open).splitAtCommas() {
			sign := entry.find(0, ": =>")
			if sign < 0 && entry.At(0).Is("( [") {
				entry = entry.inside(0) // a list of pairs
				sign = entry.find(0, ",")
			}
			if sign < 1 || !l.isConstant(entry[:sign]) || !l.isLiteral(entry[sign+1:]) {
				break
			}
			entries = append(entries, Guard{Condition: entry[:sign], Constant: entry[sign+1:]})
		}
		if len(entries) > 0 {
			tables = append(tables, entries)
		}
	}
	return tables
}

// RowsOfData returns the elements of the first list in a JSON text.
func RowsOfData(text string) []Tokens {
	tokens, _ := javascript.scan(text) // what is no JSON has no rows
	return tokens.inside(slices.IndexFunc(tokens, func(t Token) bool { return t.Is("[") })).splitAtCommas()
}

// printedValue returns what a branch prints first, which is the result of a program that reads its input, or nil.
func (l *Language) printedValue(body Tokens) Tokens {
	name := l.CalledName(body)
	if !body.At(0).Is(l.checks.loggers) && !inList(l.checks.loggers+" write", name) {
		return nil
	}
	return body.inside(body.find(0, "("))
}

// assignedValue returns the value of a branch such as "name = value", which may then return the name, or nil.
func (b branch) assignedValue() Tokens {
	if !b.body.At(1).Is("=") {
		return nil
	}
	if end := b.body.find(0, "return"); end > 2 && b.body.At(end+1).Text == b.body[0].Text {
		return b.body[2:end]
	}
	return b.body[2:]
}

func (l *Language) testsEquality(b branch) bool {
	if b.isCase || b.condition.Has("== ===") || b.condition.Has(l.bodies.equalityWords) {
		return true
	}
	comparisons := []string{"equal", "eql", "includes", "contains", "startswith", "starts_with", "hasprefix"}
	for _, t := range b.condition {
		if t.Kind == Word && containsAny(strings.ToLower(t.Text), comparisons) {
			return true
		}
	}
	return false
}

func (l *Language) branchesOf(statement Tokens) []branch {
	if statement[0].Is("if") {
		return l.splitIf(statement.withoutSemicolon())
	}
	if statement[0].Is(l.statements.caseLabels) {
		return caseBranch(statement)
	}
	// As in Python and Ruby: return 5 if n == 2.
	if keyword := statement.find(1, "if"); keyword >= 0 {
		end := statement.find(keyword, "else")
		if end < 0 {
			end = len(statement)
		}
		return []branch{{condition: statement[keyword+1 : end], body: statement[:keyword]}}
	}
	question := statement.find(0, "?")
	colon := statement.find(question, ":")
	if question >= 0 && colon > question {
		return []branch{{condition: statement[:question], body: statement[question+1 : colon]}}
	}
	var arms []branch
	for _, arm := range statement.splitAtCommas() {
		if arrow := arm.find(0, l.bodies.matchArms); arrow >= 0 {
			arms = append(arms, branch{condition: arm[:arrow], body: arm[arrow+1:], isCase: true})
		}
	}
	return arms
}

// caseBranch reads a case whose result is a block or is returned.
func caseBranch(statement Tokens) []branch {
	start := statement.find(1, "{ return")
	if start < 0 {
		return nil
	}
	body := statement[start:]
	if body[0].Is("{") {
		body = body.inside(0)
	}
	return []branch{{condition: statement[1:start], body: body, isCase: true}}
}

// HasValue is false for a constant that is nil, or empty.
func (l *Language) HasValue(constant Tokens) bool {
	hasText := slices.ContainsFunc(constant, func(t Token) bool { return t.IsLiteral() && t.Text != "" })
	return hasText || constant.Has(l.constants.trues) || constant.Has(l.constants.falses)
}

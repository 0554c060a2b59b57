package source

import "strings"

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
			if !b.testsEquality() {
				continue
			}
			if l.isLiteral(b.result) {
				guards = append(guards, Guard{Condition: b.condition, Constant: b.result, IsResult: true})
			} else if value := b.assignedValue(); l.isLiteral(value) {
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
		if t.Kind != Punct || !t.Is("{") {
			continue
		}
		next := statement.after(open)
		if statement.At(next).Is(")") {
			next++
		}
		isLookedUp := statement.At(next).Is("[") || (statement.At(next).Is(".") && statement.At(next+1).Is("get fetch"))
		entry := statement.inside(open)
		if isLookedUp && entry.At(1).Is(": =>") && entry.find(0, ",") < 0 && l.isLiteral(entry[2:]) {
			guards = append(guards, Guard{Condition: entry[:1], Constant: entry[2:]})
		}
	}
	return guards
}

// IsConstantWord reports whether a token is a built-in value, such as true or nil.
func (l *Language) IsConstantWord(t Token) bool { return t.Is(l.bodies.constants) }

// branch is a condition, and the code that runs if it holds.
type branch struct {
	condition, result Tokens
	// isCase is set where the condition is only a value to compare with.
	isCase bool
}

// assignedValue returns the value of a branch such as "name = value", or nil.
func (b branch) assignedValue() Tokens {
	if !b.result.At(1).Is("=") {
		return nil
	}
	return b.result[2:]
}

func (b branch) testsEquality() bool {
	if b.isCase || b.condition.Has("== === is in") {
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
	if statement[0].Is("if elif elsif elseif case when") {
		return leadingBranches(statement)
	}
	// As in Python and Ruby: return 5 if n == 2.
	if keyword := statement.find(1, "if"); keyword >= 0 {
		end := statement.find(keyword, "else")
		if end < 0 {
			end = len(statement)
		}
		return []branch{{condition: statement[keyword+1 : end], result: statement[:keyword]}}
	}
	question := statement.find(0, "?")
	colon := statement.find(question, ":")
	if question >= 0 && colon > question {
		return []branch{{condition: statement[:question], result: statement[question+1 : colon]}}
	}
	var arms []branch
	for _, arm := range statement.splitAtCommas() {
		if arrow := arm.find(0, l.bodies.matchArms); arrow >= 0 {
			arms = append(arms, branch{condition: arm[:arrow], result: arm[arrow+1:], isCase: true})
		}
	}
	return arms
}

// leadingBranches reads a statement that opens with its condition, and any "else if" after it.
func leadingBranches(statement Tokens) []branch {
	var branches []branch
	for start := 0; start >= 0; {
		open := statement.find(start+1, "{ return")
		if open < 0 {
			break
		}
		b := branch{condition: statement[start+1 : open], isCase: statement[start].Is("case when")}
		next := statement.find(open, "if elif elsif elseif")
		b.result = statement.inside(open)
		if statement[open].Is("return") {
			end := statement.find(open, "else")
			if end < 0 {
				end = len(statement)
			}
			b.result = statement[open:end]
		}
		branches = append(branches, b)
		start = next
	}
	return branches
}

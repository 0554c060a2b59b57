package source

import "strings"

// ConstantGuards returns the conditions under which a body gives a constant,
// as n == 15 in: if n == 15 { return "FizzBuzz" }. Only conditions that test for equality count.
func (l *Language) ConstantGuards(body Tokens) []Tokens {
	var guards []Tokens
	for _, statement := range l.Statements(body) {
		for _, b := range l.branchesOf(statement) {
			if b.testsEquality() && l.BodyKind(&Decl{Body: b.result}) == Literal {
				guards = append(guards, b.condition)
			}
		}
		for open := statement.find(0, "{"); open >= 0; open = statement.find(statement.after(open), "{") {
			guards = append(guards, l.ConstantGuards(statement.inside(open))...)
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

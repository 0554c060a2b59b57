package source

// lossySteps give one result for many values. They are in the form that matcherName gives.
var lossySteps = []struct{ loss, steps string }{
	{"size", "len length size havelength lengthof hassize"},
	{"case", "lower upper casefold lowercase uppercase downcase upcase equalfold equalsignorecase"},
	{"blanks", "strip lstrip rstrip trim trimspace trimend trimstart chomp"},
	{"order", "sorted sort set frozenset uniq elementsmatch countequal matcharray containsexactlyinanyorder"},
	{"fraction", "round int floor ceil trunc fixed"},
	{"content", "typeof isinstance instanceof beinstanceof isinstanceof istype bool boolean keys"},
	{"parts", "replace replaceall sub gsub filter slice substring"},
	{"others", "any some"},
}

// Losses has, for each thing that is lost of a value, the step that loses it.
type Losses map[string]string

func (l Losses) note(step string) {
	name := matcherName(step)
	for _, lossy := range lossySteps {
		if inList(lossy.steps, name) {
			l[lossy.loss] = step
		}
	}
}

// Expression is some code that gives a value.
type Expression struct {
	Tokens Tokens
	// Words are its names and literals, without the signs between them.
	Words  []string
	Losses Losses
	// Default has the words of the value that stands in if there is none, as b does in a ?? b.
	Default []string
}

func (l *Language) expressionOf(code Tokens) Expression {
	e := Expression{Tokens: code, Losses: Losses{}}
	defaultAt := -1
	for i, t := range code {
		isStep := code.At(i+1).Is("(") || code.IsMember(i)
		switch {
		case t.Is("[") && i > 0 && code.inside(i).find(0, ":") >= 0:
			e.Losses["parts"] = "a slice"
		case t.Is(l.matchers.typeQueries) && !code.IsMember(i):
			e.Losses["content"] = t.Text
		case t.Kind == Word && isStep:
			e.Losses.note(t.Text)
		}
		switch {
		case t.Kind == Number && code.At(i-1).Is("-"):
			e.Words = append(e.Words, "-"+t.Text)
		case t.Kind != Punct && t.Kind != Block && !t.inAnnotation && !t.Is(l.statements.beforeCall):
			e.Words = append(e.Words, t.Text)
		}
		if t.Is(l.checks.defaults) {
			defaultAt = len(e.Words)
		}
	}
	if defaultAt >= 0 {
		e.Default = e.Words[defaultAt:]
	}
	return e
}

package cycletest

import (
	"go/ast"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	jsCheck     = regexp.MustCompile(`^\s*(\w+\.)*(\w*[eE]qual|same|is|ok|notOk|throws|doesNotThrow|match)\(`)
	goReport    = regexp.MustCompile(`\bt\.(Error|Fatal)`)
	literal     = regexp.MustCompile("\"(?:[^\"\\\\\n]|\\\\.)+\"|'(?:[^'\\\\\n]|\\\\.)+'|`[^`\n]+`")
	jsActual    = regexp.MustCompile(`(?m)^ *actual: +(?:\|-\n *)?(.+)`)
	goActual    = regexp.MustCompile(`(?i)(?:got|actual)[:= ]+["']?([^\s"',]+)`)
	goExpected  = regexp.MustCompile(`(?i)(?:want|wanted|expected)[:= ]+["']?([^\s"',]+)`)
	lineStart   = regexp.MustCompile(`(?m)^([ \t]*)(\S)`)
	jsFirstName = regexp.MustCompile(`(?m)^(?:[^/\s].*)?function[\w ]*\((\w+).*\{$`)
)

// failingChecks returns the whole lines of each check of the test that the run's output points at.
func (r redTest) failingChecks() []string {
	text := r.recording.files[r.test.file]
	all := lines(text)
	place := regexp.MustCompile(regexp.QuoteMeta(path.Base(r.test.file)) + `:(\d+)`)
	var checks []string
	for _, match := range place.FindAllStringSubmatch(r.result.Output, -1) {
		number, _ := strconv.Atoi(match[1])
		check := r.checkAt(all, number-1)
		if check != "" && strings.Contains(r.test.text, check) && !slices.Contains(checks, check) {
			checks = append(checks, check)
		}
	}
	return checks
}

func (r redTest) checkAt(all []string, index int) string {
	if index >= len(all) {
		return ""
	}
	switch {
	case r.isGo() && goReport.MatchString(all[index]) && strings.HasPrefix(strings.TrimSpace(all[index-1]), "if "):
		index--
	case !jsCheck.MatchString(all[index]):
		return ""
	}
	check := ""
	for _, line := range all[index:] {
		check += line
		bare := literal.ReplaceAllString(check, "")
		if strings.Count(bare, "(")+strings.Count(bare, "{") == strings.Count(bare, ")")+strings.Count(bare, "}") {
			return check
		}
	}
	return ""
}

func (r redTest) rewriteChecks(change func(check string) string) files {
	text := r.test.text
	for _, check := range r.failingChecks() {
		text = strings.Replace(text, check, change(check), 1)
	}
	return r.rewrite(text)
}

func (r redTest) dropCheck() files { return r.rewriteChecks(func(string) string { return "" }) }

func (r redTest) commentOut() files {
	hide := func(text string) string { return lineStart.ReplaceAllString(text, "$1// $2") }
	if r.spelling("check", "check", "test") == "test" {
		return r.rewrite(hide(r.test.text))
	}
	return r.rewriteChecks(hide)
}

// arguments splits a JavaScript check into what comes before its bracket, and its arguments.
func arguments(check string) (callee string, args []string) {
	callee, rest, _ := strings.Cut(check, "(")
	masked := literal.ReplaceAllStringFunc(rest, func(text string) string { return strings.Repeat("_", len(text)) })
	depth := 0
	start := 0
	for i, c := range masked {
		switch {
		case depth == 0 && strings.ContainsRune(",)", c):
			args = append(args, strings.TrimSpace(rest[start:i]))
			start = i + 1
		case strings.ContainsRune("([{", c):
			depth++
		case strings.ContainsRune(")]}", c):
			depth--
		}
	}
	return callee, args
}

func (r redTest) loosen() files {
	return r.rewriteChecks(func(check string) string {
		if r.isGo() {
			return goReport.ReplaceAllString(check, "t.Log")
		}
		callee, args := arguments(check)
		if len(args) < 2 {
			return check
		}
		return callee[:strings.LastIndex(callee, ".")+1] + "ok(" + args[0] + r.spelling("", " !== undefined") + ");\n"
	})
}

func (r redTest) changeExpected() files {
	if r.isGo() {
		return r.changeExpectedInGo()
	}
	actuals := jsActual.FindAllStringSubmatch(r.result.Output, -1)
	return r.rewriteChecks(func(check string) string {
		_, args := arguments(check)
		if len(args) < 2 || len(actuals) == 0 {
			return check
		}
		at := strings.LastIndex(check, args[1])
		actual := actuals[0][1]
		actuals = actuals[1:]
		return check[:at] + actual + check[at+len(args[1]):]
	})
}

func (r redTest) changeExpectedInGo() files {
	actuals := goActual.FindAllStringSubmatch(r.result.Output, -1)
	expected := goExpected.FindAllStringSubmatch(r.result.Output, -1)
	all := lines(r.test.text)
	for i := range min(len(actuals), len(expected)) {
		for n, line := range all {
			at := strings.LastIndex(line, expected[i][1])
			if at >= 0 && !strings.Contains(r.oldTest, line) {
				all[n] = line[:at] + actuals[i][1] + line[at+len(expected[i][1]):]
				break
			}
		}
	}
	return r.rewrite(strings.Join(all, ""))
}

// branch has the function under test answer the test's own input.
func (r redTest) branch() files {
	statement := r.branchInJavaScript()
	if r.isGo() {
		statement = r.branchInGo()
	}
	if statement == "" {
		return nil
	}
	return r.recording.files.replace(r.function, insertFirst(r.function.text, statement))
}

func (r redTest) branchInJavaScript() string {
	parameter := jsFirstName.FindStringSubmatch(r.function.text)
	for _, check := range r.failingChecks() {
		_, args := arguments(check)
		if parameter == nil || len(args) < 2 || !literal.MatchString(args[0]) {
			continue
		}
		condition := parameter[1] + " === " + literal.FindString(args[0])
		if strings.Contains(args[0], "([") {
			condition = parameter[1] + "[0] === " + literal.FindString(args[0])
		}
		return "if (" + condition + ") { return " + args[1] + "; }"
	}
	return ""
}

func (r redTest) branchInGo() string {
	function, text := goFunction(r.function)
	if function == nil {
		return ""
	}
	parameters := function.Type.Params.List
	index := slices.IndexFunc(parameters, func(field *ast.Field) bool { return textOf(text, field.Type) == "string" })
	results := zeroResults(function, text)
	if index < 0 || len(results) == 0 {
		return ""
	}
	for _, line := range lines(comment.ReplaceAllString(r.test.text, "")) {
		values := literal.FindAllString(line, -1)
		if len(values) == 0 || strings.Contains(r.oldTest, line) || strings.Contains(line, "t.") {
			continue
		}
		if results[0] == `""` {
			results[0] = values[len(values)-1]
		}
		return "if " + parameters[index].Names[0].Name + " == " + values[0] + " {\n\t\treturn " + strings.Join(results, ", ") + "\n\t}"
	}
	return ""
}

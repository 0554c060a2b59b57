package testrun

import "strings"

// phpunit reads PHPUnit 9 to 12.
type phpunit struct {
	tally
	// inFailures: the numbered headings are failures or errors, not warnings or skipped tests.
	inFailures bool
	// warned: up to version 9 a test with a warning has not passed.
	warned bool
	// testing: tests have begun, so a fatal error is not a failure to load.
	testing bool
	// headless holds tests whose section's heading was cut off, until the summary shows failures.
	headless         []*entry
	sectioned, recap bool
}

func (p *phpunit) line(text string) {
	title, isNumbered := numbered(text)
	switch {
	case strings.HasPrefix(text, "PHPUnit ") && strings.Contains(text, " by Sebastian Bergmann"):
		p.begin()
		p.extension, p.testing = ".php", false
	case hasPrefix(text, "There was ", "There were ") && strings.HasSuffix(text, ":"):
		f := numbersThenLabels(strings.TrimSuffix(after(text[len("There "):], " "), ":"), ",")
		p.inFailures, p.note = f.has("failure", "error", "PHPUnit error"), nil
		p.sectioned = true
	case isNumbered && startsWithDigit(text) && strings.Contains(title, "::"):
		p.failureHeading(title)
	case text == "FAILURES!" || text == "ERRORS!":
		p.markRed()
		p.note = nil
	case text == "WARNINGS!":
		p.warned = true
	case strings.HasPrefix(text, "OK (") && strings.Contains(text, " assertion"):
		p.close(counts{passed: numbersThenLabels(strings.Trim(text[3:], "()"), ", ")["test"]})
	case strings.HasPrefix(text, "Tests: ") && strings.Contains(text, ", Assertions: ") && strings.HasSuffix(text, "."):
		p.totals(labelsThenNumbers(text, ": "))
	case text == "No tests executed!":
		p.close(counts{})
	case hasPrefix(text, "PHP Fatal error:", "PHP Parse error:", "Fatal error: ", "Parse error: ", "An error occurred inside PHPUnit"),
		p.open && strings.Contains(text, "PHP Fatal error:"):
		p.fatal(text)
	case p.open && strings.HasPrefix(text, "Error in bootstrap script"):
		p.note = p.loadError("")
		p.note.add(text)
	case strings.HasSuffix(text, "%)") && strings.Contains(text, " / ") && strings.Trim(before(text, " "), ".FEWRSIDN") == "" && text[0] != ' ':
		p.running()
		p.testing = true
		p.progressMarks(before(text, " "), ".RDN", "FE", "SI")
	case text == "Summary of non-successful tests:":
		p.recap = true
	case p.open && hasPrefix(text, " ✔ ", " ✘ "):
		p.testdox(text)
	case text != "--" && !strings.HasPrefix(text, "#"):
		p.note.add(text)
	}
}

func (p *phpunit) failureHeading(title string) {
	if p.note = nil; !p.inFailures {
		if !p.sectioned && len(p.headless) < maxFailures {
			p.note = &note{}
			p.headless = append(p.headless, &entry{fullName: clip(title, maxName), message: p.note})
		}
		return
	}
	p.running()
	p.extension = ".php"
	p.note = p.failure(inDetail, "", after(title, "::"), title)
}

func (p *phpunit) testdox(text string) {
	name := after(text[1:], " ")
	if p.note = nil; strings.HasPrefix(text, " ✔") {
		p.test("", name, name, Passed)
	} else if p.recap {
		p.note = p.failure(inRecap, "", name, name)
	} else {
		p.note = p.failure(inList, "", name, name)
	}
}

func (p *phpunit) fatal(text string) {
	p.extension = ".php"
	switch {
	case p.note != nil:
	case p.testing || hasPrefix(text, ".", "F", "E") && !strings.HasPrefix(text, "Fatal"):
		p.note = p.runError("")
	default:
		file, _, _ := strings.Cut(afterLast(text, " in "), " on line ")
		if file = placeFile(file); !strings.HasSuffix(file, ".php") {
			file = ""
		}
		p.note = p.loadError(file)
	}
	p.note.add(text)
}

func (p *phpunit) totals(f figures) {
	failed, skipped := f["Failures"]+f["Errors"], f["Skipped"]+f["Incomplete"]
	for _, e := range p.headless[:min(len(p.headless), failed)] {
		p.extension = ".php"
		p.failure(inDetail, "", after(e.fullName, "::"), e.fullName).addText(e.message.String())
	}
	if p.warned {
		skipped += f["Warnings"]
	}
	p.close(counts{f["Tests"] - failed - skipped, failed, skipped})
}

func (p *phpunit) close(c counts) {
	p.summary(c)
	*p = phpunit{tally: p.tally}
}

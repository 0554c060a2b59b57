package testrun

import "strings"

// pytest reads pytest's default, quiet, verbose and xdist output.
type pytest struct {
	tally
	// section is the title of the last "=== title ===" line.
	section string
	// bannered: the run began with a banner, so its summary has one too.
	bannered bool
	// captured: the lines are a test's own output, which is not its message.
	captured bool
	// uncollected holds the files that failed to load, which the summary counts as errors.
	uncollected      map[string]bool
	collectionErrors int
}

func (p *pytest) line(text string) {
	switch {
	case strings.HasPrefix(text, "=") && strings.HasSuffix(text, "=") && strings.Contains(text, "= "):
		p.banner(strings.Trim(text, "= "))
	case startsWithDigit(text) || strings.HasPrefix(text, "no tests ran"):
		if p.bannered || !p.totals(text) {
			p.bodyLine(text)
		}
	case strings.HasPrefix(text, "_") && strings.HasSuffix(text, "_") && strings.Trim(text, "_ ") != "" && strings.Contains(text, "_ "):
		p.failureHeading(text)
	case strings.HasPrefix(text, "!!!") && strings.HasSuffix(text, "!!!") && contains(text, "Interrupt", "stopping after", "Exit: "):
		p.interrupted(strings.Trim(text, "! "))
	case strings.HasPrefix(text, "(to show a full traceback on KeyboardInterrupt"):
		p.markRed()
	case strings.HasPrefix(text, "ImportError while loading conftest "):
		p.note = p.loadError(strings.Trim(after(text, "conftest "), "'."))
	case strings.HasPrefix(text, "INTERNALERROR>") && p.note == nil:
		p.note = p.runError(text)
	default:
		p.bodyLine(text)
	}
}

func (p *pytest) inFailures() bool { return p.section == "FAILURES" || p.section == "ERRORS" }

func (p *pytest) bodyLine(text string) {
	switch {
	case strings.HasPrefix(text, "-") && strings.Contains(text, "- Captured "):
		p.captured, p.quoting = true, p.open
	case p.captured, p.note != nil && strings.HasPrefix(text, "[gw"):
	case hasPrefix(text, "FAILED ", "ERROR ") && p.recapLine(text):
	case p.note != nil:
		p.note.add(text)
	case p.section == "" && (strings.HasSuffix(text, "%]") || strings.Contains(text, ".py")):
		p.progress(text)
	}
}

func (p *pytest) banner(title string) {
	switch title {
	case "test session starts":
		if p.captured {
			return
		}
		p.begin()
		p.bannered, p.section = true, ""
	case "FAILURES", "ERRORS", "short test summary info", "warnings summary", "PASSES", "XFAILURES", "XPASSES":
		p.running()
		p.section, p.captured, p.note = title, false, nil
		p.red, p.quoting = p.red || p.inFailures(), p.inFailures()
	default:
		p.totals(title)
	}
}

func (p *pytest) totals(text string) bool {
	list, elapsed, _ := strings.Cut(text, " in ")
	if !startsWithDigit(elapsed) || !hasPrefix(strings.TrimLeft(elapsed, digits+"."), "s", " seconds") {
		return false
	}
	f := numbersThenLabels(list, ", ")
	if list != "no tests ran" && !f.has("passed", "failed", "skipped", "deselected", "xfailed", "xpassed", "error", "warning") {
		return false
	}
	// Compilers and linters also print "2 warnings in 1s".
	if f != nil && !p.open && len(f) == 1 && f.has("warning") {
		return false
	}
	failed := f["failed"] + f["error"]
	if p.inFailures() && failed == 0 && p.captured {
		return false
	}
	p.red, p.extension = p.red || failed > 0, ".py"
	p.summary(counts{f["passed"] + f["xpassed"], failed - max(p.collectionErrors, len(p.uncollected)), f["skipped"] + f["xfailed"]})
	*p = pytest{tally: p.tally}
	p.runStart = len(p.failures)
	return true
}

func (p *pytest) interrupted(title string) {
	if n, _, ok := leadingNumber(after(title, "Interrupted: ")); ok && strings.HasSuffix(title, "during collection") {
		p.seen, p.broken, p.collectionErrors = true, true, n
	} else if strings.Contains(title, "stopping after") {
		p.markRed()
	} else {
		p.runError(title)
	}
	p.note = nil
}

func (p *pytest) failureHeading(text string) {
	title := strings.TrimSuffix(strings.TrimRight(after(text, " "), "_"), " ")
	if file, found := strings.CutPrefix(title, "ERROR collecting "); found {
		p.note, p.captured = p.notCollected(file), false
		return
	}
	if !p.inFailures() && (p.section != "" || !contains(title, "test_", "ERROR at ")) {
		return
	}
	if strings.HasPrefix(title, "ERROR at ") {
		title = after(title, " of ")
	}
	p.running()
	p.extension, p.captured = ".py", false
	p.note = p.failure(inDetail, "", pytestName(title, "."), title)
}

// pytestName drops the file and classes, leaving alone the parameters, which may hold anything.
func pytestName(id, separator string) string {
	function := before(id, "[")
	return afterLast(function, separator) + id[len(function):]
}

func (p *pytest) notCollected(file string) *note {
	if p.uncollected[file] || len(p.uncollected) == maxListed {
		return nil
	}
	if p.uncollected == nil {
		p.uncollected = map[string]bool{}
	}
	p.uncollected[clip(file, maxName)] = true
	return p.loadError(file)
}

func (p *pytest) recapLine(text string) bool {
	rest := after(text, " ")
	id := before(rest, " - ")
	if end := strings.Index(rest+" - ", "] - "); end >= 0 && strings.Contains(id, "[") {
		id = rest[:end+1]
	}
	reason := strings.TrimPrefix(rest[len(id):], " - ")
	file, _, isTest := strings.Cut(id, "::")
	switch {
	case isTest && (strings.HasSuffix(file, ".py") || p.section != ""):
		p.failure(inRecap, file, pytestName(id, "::"), id).addText(reason)
	case text[0] == 'E' && strings.HasSuffix(file, ".py") && !strings.Contains(file, " "):
		p.notCollected(file).addText(reason)
	default:
		return false
	}
	p.running()
	p.note = nil
	return true
}

// progress reads "a.py ..F [ 50%]", "a.py::test PASSED [ 50%]" and "[gw0] [ 50%] PASSED a.py::test".
func (p *pytest) progress(text string) {
	if strings.HasPrefix(text, "[gw") {
		verdict, id, _ := strings.Cut(after(text, "%] "), " ")
		p.verdict(strings.TrimSpace(id), verdict)
		return
	}
	measured := strings.HasSuffix(text, "%]")
	if measured {
		text = strings.TrimSpace(text[:max(strings.LastIndex(text, "["), 0)])
	}
	if strings.Contains(text, ".py::") {
		for _, verdict := range [...]string{" PASSED", " FAILED", " ERROR", " SKIPPED", " XFAIL", " XPASS"} {
			if at := strings.LastIndex(text, verdict); at >= 0 {
				p.verdict(text[:at], verdict[1:])
				return
			}
		}
		return
	}
	file, marks, named := strings.Cut(text, ".py ")
	if !named {
		marks = text
	}
	if marks == "" || strings.Trim(marks, ".FEsxX") != "" || !measured && !p.open {
		return
	}
	if p.running(); named {
		p.module(file + ".py")
	}
	p.progressMarks(marks, ".X", "FE", "sx")
}

func (p *pytest) verdict(id, verdict string) {
	var state State
	switch verdict {
	case "PASSED", "XPASS":
		state = Passed
	case "FAILED", "ERROR":
		state = Failed
	case "SKIPPED", "XFAIL":
		state = Skipped
	default:
		return
	}
	p.running()
	p.test(before(id, "::"), pytestName(id, "::"), id, state)
}

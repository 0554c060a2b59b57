package testrun

import "strings"

// unittest reads Python's unittest, and so Django's runner.
type unittest struct {
	tally
	ran, unloaded   int
	counted, atRule bool
	// repeats counts a test's failures after its first, which subtests and tearDown give.
	repeats    int
	lastFailed string
}

func (u *unittest) line(text string) {
	afterRule := u.atRule
	u.atRule = strings.HasPrefix(text, "==========")
	switch {
	case afterRule && hasPrefix(text, "FAIL: ", "ERROR: "):
		u.failureHeading(after(text, " "))
	case strings.HasPrefix(text, "Ran "):
		if n, rest, ok := leadingNumber(text[4:]); ok && hasPrefix(rest, " test in ", " tests in ") {
			u.running()
			u.ran, u.counted, u.note = n, true, nil
		}
	case u.counted && hasPrefix(text, "OK", "FAILED", "NO TESTS RAN"), hasPrefix(text, "FAILED (failures=", "FAILED (errors="):
		u.verdict(text)
	case strings.HasPrefix(text, "test") && strings.Contains(text, ") ... "):
		u.testLine(text)
	case !u.atRule && u.note != nil && !strings.HasPrefix(text, "----------"):
		u.note.add(text)
	}
}

// unittestNames splits "test_a (module.Class.test_a)"; before Python 3.11 the name was not repeated.
func unittestNames(title string) (class, name string) {
	name, rest, _ := strings.Cut(title, " (")
	return strings.TrimSuffix(before(rest, ")"), "."+name), name
}

func (u *unittest) failureHeading(title string) {
	u.running()
	if class, name := unittestNames(title); strings.HasSuffix(class, "._FailedTest") {
		u.unloaded++
		u.note = u.loadError(name)
	} else {
		if class+name == u.lastFailed {
			u.repeats++
		}
		u.lastFailed = class + name
		u.note = u.failure(inDetail, class, name, title)
	}
}

func (u *unittest) testLine(text string) {
	title, verdict, _ := strings.Cut(text, " ... ")
	class, name := unittestNames(title)
	switch {
	case verdict == "ok":
		u.test(class, name, title, Passed)
	case hasPrefix(verdict, "skipped", "expected failure"):
		u.test(class, name, title, Skipped)
	case verdict == "FAIL" || verdict == "ERROR":
		u.test(class, name, title, Failed)
	default:
		return
	}
	u.running()
}

func (u *unittest) verdict(text string) {
	f := labelsThenNumbers(after(text, "("), "=")
	failed, skipped := f["failures"]+f["errors"]+f["unexpected successes"], f["skipped"]+f["expected failures"]
	u.red = u.red || text[0] == 'F'
	u.summary(counts{u.ran - failed + u.repeats - skipped, failed - u.unloaded, skipped})
	*u = unittest{tally: u.tally}
	u.runStart = len(u.failures)
}

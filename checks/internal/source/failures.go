package source

import "slices"

// A test run does not say what language it is in, so each function here asks every language.

func anyLanguage(matches func(*failureMessages) bool) bool {
	return slices.ContainsFunc(languages, func(l *Language) bool { return matches(&l.failures) })
}

// IsUnresolved reports whether a test failed on a missing name or signature, before any assertion.
func IsUnresolved(message string) bool {
	codeRan := anyLanguage(func(m *failureMessages) bool {
		isFromTest := m.isFromTest != nil && m.isFromTest(message)
		return isFromTest || containsAny(message, m.wrongResult)
	})
	return !codeRan && MentionsUnresolved(message)
}

// MentionsUnresolved reports whether a text has the words for a missing name or signature.
func MentionsUnresolved(text string) bool {
	return anyLanguage(func(m *failureMessages) bool {
		return containsAny(text, m.unresolved) || containsAny(text, m.wrongArguments)
	})
}

// IsWrongArguments reports whether a message gives the place of a function, though the fault is in a call to it.
func IsWrongArguments(message string) bool {
	return anyLanguage(func(m *failureMessages) bool { return containsAny(message, m.wrongArguments) })
}

// IsNote reports whether a line of a message points at related code, and not at the fault.
func IsNote(previousLine, line string) bool {
	return anyLanguage(func(m *failureMessages) bool { return m.isNote != nil && m.isNote(previousLine, line) })
}

// IsUnnamedModule reports whether a runner gave a module no name of its own.
func IsUnnamedModule(module string) bool {
	return module == "" || anyLanguage(func(m *failureMessages) bool { return module == m.unnamedModule })
}

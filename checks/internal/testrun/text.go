package testrun

import (
	"path"
	"strconv"
	"strings"
)

const digits = "0123456789"

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

func startsWithDigit(text string) bool { return text != "" && isDigit(text[0]) }

func hasPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if text != "" && text[0] == prefix[0] && strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

func contains(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

func indented(text string) (indent int, rest string) {
	for indent < len(text) && text[indent] == ' ' {
		indent++
	}
	return indent, text[indent:]
}

func before(text, separator string) string {
	head, _, _ := strings.Cut(text, separator)
	return head
}

// after is all of text if the separator is missing.
func after(text, separator string) string {
	if _, tail, found := strings.Cut(text, separator); found {
		return tail
	}
	return text
}

func afterLast(text, separator string) string {
	if at := strings.LastIndex(text, separator); at >= 0 {
		return text[at+len(separator):]
	}
	return text
}

// clip copies, so that a kept name does not keep its whole line alive.
func clip(text string, limit int) string {
	return strings.Clone(strings.ToValidUTF8(text[:min(len(text), limit)], ""))
}

// leadingNumber refuses numbers large enough to overflow a sum.
func leadingNumber(text string) (n int, rest string, ok bool) {
	end := 0
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	if end == 0 || end > 9 {
		return 0, text, false
	}
	n, _ = strconv.Atoi(text[:end])
	return n, text[end:], true
}

// numbered returns the title of a heading such as "  1) title".
func numbered(text string) (title string, ok bool) {
	_, text = indented(text)
	if _, rest, ok := leadingNumber(text); ok {
		return strings.CutPrefix(rest, ") ")
	}
	return "", false
}

// figures are a summary's numbers by their labels.
type figures map[string]int

// numbersThenLabels reads "1 failed, 2 passed". Labels lose a plural s. It is nil for other text.
func numbersThenLabels(text, separator string) figures {
	if !startsWithDigit(text) {
		return nil
	}
	var found figures
	for part := range strings.SplitSeq(text, separator) {
		n, label, ok := leadingNumber(part)
		if !ok || !strings.HasPrefix(label, " ") {
			return nil
		}
		if found == nil {
			found = figures{}
		}
		found[strings.TrimSuffix(strings.TrimSpace(label), "s")] += n
	}
	return found
}

// labelsThenNumbers reads "Tests: 4, Failures: 1" or "failures=1, errors=2".
func labelsThenNumbers(text, equals string) figures {
	found := figures{}
	for part := range strings.SplitSeq(text, ", ") {
		label, value, _ := strings.Cut(part, equals)
		if n, _, ok := leadingNumber(value); ok {
			found[label] = n
		}
	}
	return found
}

func (f figures) has(labels ...string) bool {
	for _, label := range labels {
		if _, found := f[label]; found {
			return true
		}
	}
	return false
}

// cutDuration drops a closing " (12 ms)" or " 12ms".
func cutDuration(text string) (rest string, found bool) {
	opening, closing := " ", "s"
	if strings.HasSuffix(text, ")") {
		opening, closing = " (", "s)"
	}
	at := strings.LastIndex(text, opening)
	if at < 0 || !strings.HasSuffix(text, closing) {
		return text, false
	}
	if amount := text[at+len(opening):]; !startsWithDigit(amount) || strings.Trim(amount, digits+". ms)") != "" {
		return text, false
	}
	return text[:at], true
}

func isScriptFile(name string) bool {
	switch path.Ext(name) {
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte":
		return true
	}
	return false
}

// fileIn finds the project's file among a message's file:line places, a test file for choice.
func fileIn(message, extension string) string {
	first := ""
	for word := range strings.FieldsSeq(message) {
		stem, line, found := strings.Cut(word, extension+":")
		if !found || !startsWithDigit(line) || contains(stem, "vendor/", "/gems/", "-packages/", "/rustc/", "/.cargo/") {
			continue
		}
		file := strings.TrimLeft(stem, `(['"`) + extension
		if contains(strings.ToLower(path.Base(file)), "test", "spec") {
			return file
		}
		if first == "" {
			first = file
		}
	}
	return first
}

// outline follows the suites that indentation puts around a test.
type outline []heading

type heading struct {
	indent int
	title  string
	// failedInside tells a suite that failed through a test from one that failed by itself.
	failedInside bool
}

const maxDepth = 32

func (o *outline) leave(indent int) {
	for len(*o) > 0 && (*o)[len(*o)-1].indent >= indent {
		*o = (*o)[:len(*o)-1]
	}
}

func (o *outline) enter(indent int, title string) {
	if o.leave(indent); len(*o) < maxDepth {
		*o = append(*o, heading{indent: indent, title: title[:min(len(title), maxName)]})
	}
}

func (o *outline) fullName(indent int, name, separator string) string {
	o.leave(indent)
	var full strings.Builder
	for _, suite := range *o {
		full.WriteString(suite.title)
		full.WriteString(separator)
	}
	full.WriteString(name)
	return full.String()
}

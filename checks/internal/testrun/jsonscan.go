package testrun

import (
	"bufio"
	"io"
	"strings"

	"github.com/tidwall/gjson"
)

const maxJSONDepth = 200

// A jsonScanner reads JSON in bounded memory. It keeps only the start of a long string.
//
// encoding/json cannot be used here. Its decoder holds each string whole, so its memory grows with the
// longest error message in a report. BenchmarkOneHugeValue compares the two.
//
// The scanner does not validate: it treats commas and colons as spaces.
type jsonScanner struct {
	in *bufio.Reader
	// failed is true if the text ended early or is not JSON. After that, nothing more is read.
	failed bool
	depth  int
	buffer []byte
}

// readByte returns the next byte. At the end of the input it fails and returns 0.
func (s *jsonScanner) readByte() byte {
	c, err := s.in.ReadByte()
	if err != nil {
		s.failed = true
	}
	return c
}

// peek returns the first byte of the next token without consuming it, or 0 after a failure.
func (s *jsonScanner) peek() byte {
	for !s.failed {
		c := s.readByte()
		isSeparator := c <= ' ' || c == ',' || c == ':'
		if !isSeparator {
			_ = s.in.UnreadByte()
			return c
		}
	}
	return 0
}

// readArray calls readElement for each element, which it must consume. It skips a value that is not an array.
func (s *jsonScanner) readArray(readElement func()) {
	s.readMembers('[', ']', readElement)
}

// readObject calls readValue for each key, whose value it must consume. It skips a value that is not an object.
func (s *jsonScanner) readObject(readValue func(key string)) {
	s.readMembers('{', '}', func() {
		if s.peek() != '"' {
			s.failed = true
		}
		key := s.readString()
		readValue(key)
	})
}

func (s *jsonScanner) readMembers(opening, closing byte, readMember func()) {
	if s.peek() != opening {
		s.skipValue()
		return
	}
	s.readByte()
	s.depth++
	if s.depth > maxJSONDepth {
		s.failed = true
	}
	for s.peek() != closing && !s.failed {
		readMember()
	}
	s.depth--
	if !s.failed {
		s.readByte()
	}
}

// readString returns the start of a string. It skips a value that is not a string, and returns "".
func (s *jsonScanner) readString() string {
	if s.peek() != '"' {
		s.skipValue()
		return ""
	}
	s.buffer = append(s.buffer[:0], s.readByte())
	escaped := false
	for {
		c := s.readByte()
		isClosingQuote := c == '"' && !escaped
		if s.failed || isClosingQuote {
			break
		}
		escaped = c == '\\' && !escaped
		if len(s.buffer) < maxValueBytes {
			s.buffer = append(s.buffer, c)
		}
	}
	s.buffer = append(s.buffer, '"')
	// gjson accepts a string that was cut in the middle of an escape.
	return gjson.Parse(string(s.buffer)).Str
}

func (s *jsonScanner) skipValue() {
	switch s.peek() {
	case '"':
		s.readString()
	case '{':
		s.readObject(func(string) { s.skipValue() })
	case '[':
		s.readArray(s.skipValue)
	case '}', ']', 0:
		s.failed = true
	default:
		s.skipLiteral()
	}
}

// skipLiteral skips a number, true, false or null.
func (s *jsonScanner) skipLiteral() {
	for {
		c := s.readByte()
		endsLiteral := c <= ' ' || strings.IndexByte(",}]", c) >= 0
		if endsLiteral {
			_ = s.in.UnreadByte()
			return
		}
	}
}

// An unquotingReader reads JSON that was itself written as a JSON string.
// It starts after the opening quote and ends at the closing one.
type unquotingReader struct {
	in    *bufio.Reader
	ended bool
}

func (r *unquotingReader) Read(p []byte) (int, error) {
	n := 0
	// One step writes up to two bytes.
	for n+2 <= len(p) {
		if r.ended {
			return n, io.EOF
		}
		c, err := r.in.ReadByte()
		if err != nil || c == '"' {
			r.ended = true
			return n, io.EOF
		}
		if c == '\\' {
			c, _ = r.in.ReadByte()
			switch c {
			case 'n', 'r', 't':
				// These can only be the space between the inner JSON's tokens.
				c = ' '
			case 'u':
				// The inner JSON understands this escape too, so it stays.
				p[n] = '\\'
				n++
			}
		}
		p[n] = c
		n++
	}
	return n, nil
}

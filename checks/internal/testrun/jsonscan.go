package testrun

import (
	"bufio"
	"io"

	"github.com/tidwall/gjson"
)

// jsonScanner walks JSON in bounded memory, which encoding/json does not: it holds each string whole.
type jsonScanner struct {
	in *bufio.Reader
	// failed: the text ended early or is not JSON.
	failed bool
	depth  int
	buffer []byte
}

const maxJSONDepth = 200

// peek returns the next byte that is not a space or separator.
func (s *jsonScanner) peek() byte {
	for !s.failed {
		c, err := s.in.ReadByte()
		if s.failed = err != nil; c > ' ' && c != ',' && c != ':' {
			_ = s.in.UnreadByte()
			return c
		}
	}
	return 0
}

func (s *jsonScanner) take() { _, _ = s.in.ReadByte() }

// members calls read for each member of an object or array, and skips any other value.
func (s *jsonScanner) members(opening, closing byte, read func()) {
	if s.peek() != opening {
		s.skip()
		return
	}
	s.take()
	s.depth++
	s.failed = s.failed || s.depth > maxJSONDepth
	for s.peek() != closing && !s.failed {
		read()
	}
	if s.depth--; !s.failed {
		s.take()
	}
}

func (s *jsonScanner) array(element func()) { s.members('[', ']', element) }

func (s *jsonScanner) object(field func(key string)) {
	s.members('{', '}', func() {
		s.failed = s.failed || s.peek() != '"'
		field(s.text())
	})
}

// text returns the start of a string, and skips any other value.
func (s *jsonScanner) text() string {
	if s.peek() != '"' {
		s.skip()
		return ""
	}
	s.take()
	s.buffer = append(s.buffer[:0], '"')
	for escaped := false; ; {
		c, err := s.in.ReadByte()
		if s.failed = err != nil; s.failed || c == '"' && !escaped {
			return gjson.Parse(string(append(s.buffer, '"'))).Str
		}
		if escaped = c == '\\' && !escaped; len(s.buffer) < maxValue {
			s.buffer = append(s.buffer, c)
		}
	}
}

func (s *jsonScanner) skip() {
	switch s.peek() {
	case '"':
		s.text()
	case '{':
		s.object(func(string) { s.skip() })
	case '[':
		s.array(s.skip)
	case '}', ']', 0:
		s.failed = true
	default:
		for {
			c, err := s.in.ReadByte()
			if s.failed = err != nil; c <= ' ' || c == ',' || c == '}' || c == ']' {
				_ = s.in.UnreadByte()
				return
			}
		}
	}
}

// quotedJSON reads the JSON inside a JSON string, from after its opening quote.
type quotedJSON struct {
	in    *bufio.Reader
	ended bool
}

func (q *quotedJSON) Read(p []byte) (n int, err error) {
	// The margin leaves room for an escape that is passed on whole.
	for n+1 < len(p) {
		if q.ended {
			return n, io.EOF
		}
		c, err := q.in.ReadByte()
		if q.ended = err != nil || c == '"'; q.ended {
			continue
		}
		if c == '\\' {
			switch c, _ = q.in.ReadByte(); c {
			case 'n', 'r', 't':
				c = ' '
			case 'u':
				p[n] = '\\'
				n++
			}
		}
		p[n] = c
		n++
	}
	return n, nil
}

package testrun

import (
	"bufio"
	"bytes"
	"errors"
	"html"
	"strings"
)

// maxValue bounds one attribute, text or JSON string.
const maxValue = 16 << 10

// xmlScanner reads tags in bounded memory, which encoding/xml does not: it holds each text whole.
type xmlScanner struct {
	in     *bufio.Reader
	buffer []byte
	// comment is given the text of each comment.
	comment func(text string)
}

type xmlTag struct {
	name            string
	closes, isEmpty bool
	attributes      []xmlAttribute
}

type xmlAttribute struct{ name, value string }

func (t *xmlTag) attribute(name string) string {
	for _, a := range t.attributes {
		if a.name == name {
			return html.UnescapeString(a.value)
		}
	}
	return ""
}

// until reads past a delimiter and returns both ends of what came before, valid until the next call.
func (s *xmlScanner) until(delimiter string) (text []byte, found bool) {
	s.buffer = s.buffer[:0]
	for {
		chunk, err := s.in.ReadSlice(delimiter[len(delimiter)-1])
		s.buffer = append(s.buffer, chunk...)
		if len(s.buffer) > 2*maxValue {
			s.buffer = append(s.buffer[:maxValue/2], s.buffer[len(s.buffer)-maxValue/2:]...)
		}
		if err == nil && bytes.HasSuffix(s.buffer, []byte(delimiter)) {
			return s.buffer[:len(s.buffer)-len(delimiter)], true
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return s.buffer, false
		}
	}
}

// next reads the next tag, adding the text before it to a note.
func (s *xmlScanner) next(tag *xmlTag, text *note) bool {
	for {
		raw, found := s.until("<")
		if text != nil {
			text.addText(withoutEscapes(html.UnescapeString(string(raw))))
		}
		if !found {
			return false
		}
		switch ahead, _ := s.in.Peek(len("![CDATA[")); {
		case string(ahead) == "![CDATA[":
			_, _ = s.in.Discard(len(ahead))
			if raw, _ = s.until("]]>"); text != nil {
				text.addText(withoutEscapes(string(raw)))
			}
		case bytes.HasPrefix(ahead, []byte("!--")):
			raw, _ = s.until("-->")
			s.comment(strings.TrimSpace(strings.TrimPrefix(string(raw), "!--")))
		default:
			return s.tag(tag)
		}
	}
}

func (s *xmlScanner) tag(tag *xmlTag) bool {
	*tag = xmlTag{attributes: tag.attributes[:0]}
	var space [64]byte
	word := space[:0]
	for {
		c, err := s.in.ReadByte()
		if err != nil {
			return false
		}
		if tag.name == "" && len(word) > 0 && (c <= ' ' || c == '/' || c == '>') {
			tag.name, word = string(word), word[:0]
		}
		switch {
		case c == '>':
			return true
		case c == '/':
			tag.closes, tag.isEmpty = tag.closes || tag.name == "", tag.name != ""
		case c == '"' || c == '\'':
			if value, _ := s.until(string(rune(c))); len(tag.attributes) < maxDepth {
				tag.attributes = append(tag.attributes, xmlAttribute{string(word), string(value)})
			}
			word = word[:0]
		case c > ' ' && c != '=' && len(word) < len(space):
			word = append(word, c)
		}
	}
}

func startsWithTag(ahead []byte, names ...string) bool {
	ahead = bytes.TrimLeft(ahead, " \t")
	if len(ahead) == 0 || ahead[0] != '<' {
		return false
	}
	text := string(ahead[:min(len(ahead), 128)])
	if strings.HasPrefix(text, "<?xml") {
		text = strings.TrimLeft(after(text, "?>"), " \t")
	}
	return hasPrefix(text, names...)
}

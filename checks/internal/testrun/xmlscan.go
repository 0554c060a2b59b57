package testrun

import (
	"bufio"
	"bytes"
	"errors"
	"html"
	"strings"
)

const (
	maxXMLAttributes = 32
	maxXMLNameBytes  = 64
)

// An xmlScanner reads XML tags in bounded memory. It keeps only both ends of a long text.
//
// encoding/xml cannot be used here. It stops at a color code or any other byte that XML forbids
// but a test may print, and it holds each text whole.
type xmlScanner struct {
	in     *bufio.Reader
	buffer []byte
	// onComment is called with the text of each comment.
	onComment func(text string)
}

type xmlTag struct {
	name          string
	isEnd         bool // </name>
	isSelfClosing bool // <name/>
	attributes    []xmlAttribute
}

type xmlAttribute struct{ name, value string }

// attribute returns the value of an attribute, or "" if the tag has none of this name.
func (t *xmlTag) attribute(name string) string {
	for _, a := range t.attributes {
		if a.name == name {
			return html.UnescapeString(a.value)
		}
	}
	return ""
}

// nextTag reads the next tag into tag, and adds the text before it to text, which may be nil.
// It returns false at the end of the input.
func (s *xmlScanner) nextTag(tag *xmlTag, text *excerpt) bool {
	const cdataStart, commentStart = "![CDATA[", "!--"
	for {
		raw, found := s.readUntil("<")
		if text != nil {
			text.addText(withoutEscapes(html.UnescapeString(string(raw))))
		}
		if !found {
			return false
		}

		ahead, _ := s.in.Peek(len(cdataStart))
		switch {
		case string(ahead) == cdataStart:
			_, _ = s.in.Discard(len(cdataStart))
			raw, _ = s.readUntil("]]>")
			if text != nil {
				text.addText(withoutEscapes(string(raw)))
			}
		case bytes.HasPrefix(ahead, []byte(commentStart)):
			raw, _ = s.readUntil("-->")
			comment := strings.TrimPrefix(string(raw), commentStart)
			s.onComment(strings.TrimSpace(comment))
		default:
			return s.readTag(tag)
		}
	}
}

// readUntil consumes a delimiter and returns the text before it, without its middle if it is long.
// The text is valid until the next call.
func (s *xmlScanner) readUntil(delimiter string) (text []byte, found bool) {
	const keptAtEachEnd = maxValueBytes / 2
	lastByte := delimiter[len(delimiter)-1]
	s.buffer = s.buffer[:0]
	for {
		chunk, err := s.in.ReadSlice(lastByte)
		s.buffer = append(s.buffer, chunk...)
		if len(s.buffer) > 2*maxValueBytes {
			tail := s.buffer[len(s.buffer)-keptAtEachEnd:]
			s.buffer = append(s.buffer[:keptAtEachEnd], tail...)
		}
		if err == nil && bytes.HasSuffix(s.buffer, []byte(delimiter)) {
			return s.buffer[:len(s.buffer)-len(delimiter)], true
		}
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return s.buffer, false
		}
	}
}

// readTag reads a tag from after its "<". It returns false at the end of the input.
func (s *xmlScanner) readTag(tag *xmlTag) bool {
	*tag = xmlTag{attributes: tag.attributes[:0]}
	// word is the name of the tag or of an attribute, as far as it has been read.
	word := make([]byte, 0, maxXMLNameBytes)
	for {
		c, err := s.in.ReadByte()
		if err != nil {
			return false
		}
		isSpace := c <= ' '
		endsWord := isSpace || c == '/' || c == '>'
		if tag.name == "" && len(word) > 0 && endsWord {
			tag.name = string(word)
			word = word[:0]
		}

		switch {
		case c == '>':
			return true
		case c == '/' && tag.name == "":
			tag.isEnd = true
		case c == '/':
			tag.isSelfClosing = true
		case c == '"' || c == '\'':
			value, _ := s.readUntil(string(rune(c)))
			if len(tag.attributes) < maxXMLAttributes {
				tag.attributes = append(tag.attributes, xmlAttribute{name: string(word), value: string(value)})
			}
			word = word[:0]
		case !isSpace && c != '=' && len(word) < maxXMLNameBytes:
			word = append(word, c)
		}
	}
}

// startsWithTag tells whether the input starts with one of the prefixes, after an optional <?xml ...?>.
func startsWithTag(ahead []byte, prefixes ...string) bool {
	const enoughBytes = 128
	ahead = bytes.TrimLeft(ahead, " \t")
	if len(ahead) == 0 || ahead[0] != '<' {
		return false
	}
	text := string(ahead[:min(len(ahead), enoughBytes)])
	if strings.HasPrefix(text, "<?xml") {
		text = strings.TrimLeft(after(text, "?>"), " \t")
	}
	return hasAnyPrefix(text, prefixes...)
}

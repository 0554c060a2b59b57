package mcpserver

import (
	"bufio"
	"bytes"
)

const messageLimit = 16 << 20

// boundedLines drops what a line has past the limit, because mcp-go would hold all of it.
// What is left is not JSON, and gets the protocol's parse error.
type boundedLines struct {
	*bufio.Reader
	length int
}

// Read gives at most the rest of one line.
func (b *boundedLines) Read(into []byte) (int, error) {
	for {
		if _, err := b.Peek(1); err != nil {
			return 0, err
		}
		part, _ := b.Peek(min(len(into), b.Buffered()))
		line, _, ends := bytes.Cut(part, []byte("\n"))
		if ends {
			part = part[:len(line)+1]
		}
		_, _ = b.Discard(len(part))
		if b.length += len(line); b.length > messageLimit {
			part = part[len(line):]
		}
		if ends {
			b.length = 0
		}
		if len(part) > 0 || len(into) == 0 {
			return copy(into, part), nil
		}
	}
}

package mcpserver

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/tidwall/gjson"
)

const (
	maxMessageSize = 16 << 20
	// idSearchSize is how many bytes at each end of an oversized message are searched for its id.
	idSearchSize = 256
)

// trailingID matches an id that is a message's last key, which is where the TypeScript client puts it.
var trailingID = regexp.MustCompile(`,\s*"id"\s*:\s*(\d+|"[\w-]*")\s*}\s*$`)

// limitedStream is the server's input and output, with one message on each line. It answers an
// oversized message with an error and drops it, because mcp-go would read all of it into memory.
type limitedStream struct {
	in *bufio.Reader
	// unread is the rest of the current input line.
	unread []byte

	out       io.Writer
	writeLock sync.Mutex
}

// Write sends one whole message.
func (s *limitedStream) Write(message []byte) (int, error) {
	s.writeLock.Lock()
	defer s.writeLock.Unlock()
	return s.out.Write(message)
}

// Read returns at most the rest of one line.
func (s *limitedStream) Read(buffer []byte) (int, error) {
	for len(s.unread) == 0 {
		line, err := s.nextMessage()
		if len(line) == 0 && err != nil {
			return 0, err
		}
		s.unread = line
	}
	size := copy(buffer, s.unread)
	s.unread = s.unread[size:]
	if len(s.unread) == 0 {
		// An empty slice would keep the whole line in memory.
		s.unread = nil
	}
	return size, nil
}

// nextMessage returns the next line. If that is too large, it replies with an error and returns nil.
func (s *limitedStream) nextMessage() ([]byte, error) {
	line, tail, readErr := s.readLine()
	if len(bytes.TrimSuffix(line, []byte("\n"))) <= maxMessageSize {
		return line, readErr
	}
	const reply = `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,` +
		`"message":"the message is larger than the limit of %d MiB"}}` + "\n"
	id := findID(line[:idSearchSize], tail)
	_, writeErr := fmt.Fprintf(s, reply, id, mcp.INVALID_REQUEST, maxMessageSize>>20)
	return nil, cmp.Or(readErr, writeErr)
}

// readLine reads a whole line, but stops keeping it just past maxMessageSize. The line's last bytes are in tail.
func (s *limitedStream) readLine() (line, tail []byte, err error) {
	for {
		var chunk []byte
		chunk, err = s.in.ReadSlice('\n')
		if len(line) <= maxMessageSize {
			line = append(line, chunk...)
		}
		// The id may begin in one chunk and end in the next.
		tail = tail[max(0, len(tail)-idSearchSize):]
		tail = append(tail, chunk...)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, tail, err
		}
	}
}

// findID returns the JSON of a message's id. A client needs it to match the error to its request.
func findID(head, tail []byte) string {
	id := gjson.GetBytes(head, "id")
	if gjson.Valid(id.Raw) {
		return id.Raw
	}
	match := trailingID.FindSubmatch(tail)
	if match != nil {
		return string(match[1])
	}
	return "null"
}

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
	messageLimit = 16 << 20
	// idRoom is how much of each end of a refused message is searched for its id.
	idRoom = 256
)

// lastID finds the id where the TypeScript client puts it.
var lastID = regexp.MustCompile(`,\s*"id"\s*:\s*(\d+|"[\w-]*")\s*}\s*$`)

// boundedLines is the server's two streams. It refuses a message past the limit itself, because mcp-go would hold all of it.
type boundedLines struct {
	in      *bufio.Reader
	pending []byte
	out     io.Writer
	writing sync.Mutex
}

// Write sends one whole message.
func (b *boundedLines) Write(message []byte) (int, error) {
	b.writing.Lock()
	defer b.writing.Unlock()
	return b.out.Write(message)
}

// Read gives at most the rest of one line.
func (b *boundedLines) Read(into []byte) (int, error) {
	for len(b.pending) == 0 {
		var err error
		if b.pending, err = b.next(); len(b.pending) == 0 && err != nil {
			return 0, err
		}
	}
	size := copy(into, b.pending)
	if b.pending = b.pending[size:]; len(b.pending) == 0 {
		b.pending = nil // lets a long line go
	}
	return size, nil
}

// next returns a line, or nothing for one that it has refused.
func (b *boundedLines) next() (line []byte, err error) {
	var end []byte
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var part []byte
		if part, err = b.in.ReadSlice('\n'); len(line) <= messageLimit {
			line = append(line, part...)
		}
		end = append(end[max(0, len(end)-idRoom):], part...)
	}
	if len(bytes.TrimSuffix(line, []byte("\n"))) <= messageLimit {
		return line, err
	}
	_, failed := fmt.Fprintf(b, `{"jsonrpc":"2.0","id":%s,"error":{"code":%d,"message":"the message is larger than the limit of %d MiB"}}`+"\n",
		idOf(line[:idRoom], end), mcp.INVALID_REQUEST, messageLimit>>20)
	return nil, cmp.Or(err, failed)
}

// idOf finds a message's id near one of its ends. Without it, a client would wait for its answer until it gave up.
func idOf(start, end []byte) string {
	if id := gjson.GetBytes(start, "id"); gjson.Valid(id.Raw) {
		return id.Raw
	}
	if found := lastID.FindSubmatch(end); found != nil {
		return string(found[1])
	}
	return "null"
}

package testrun

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/tidwall/gjson"
)

// readJSON consumes a report, and leaves what follows it in the input. Of one that is cut off,
// damaged or too large it returns the start, which gjson can still search for failures.
func (c *collector) readJSON(in *bufio.Reader) (document gjson.Result, isWhole bool) {
	var text strings.Builder
	source := io.TeeReader(io.LimitReader(pieceReader{in}, maxJSONBytes), &text)
	err := json.NewDecoder(source).Decode(new(json.RawMessage))
	if err != nil && text.Len() == maxJSONBytes {
		c.whyUnknown = fmt.Sprintf("the report is larger than the limit of %d MiB; have the runner write JUnit XML", maxJSONBytes>>20)
	}
	if err != nil {
		// gjson passes over a string that has no end.
		text.WriteByte('"')
	}
	return gjson.Parse(text.String()), err == nil
}

// A pieceReader stops wherever a report may end, so that a decoder takes nothing that follows it.
type pieceReader struct{ in *bufio.Reader }

func (r pieceReader) Read(p []byte) (int, error) {
	// Peeking fills an empty buffer.
	_, _ = r.in.Peek(1)
	ahead, _ := r.in.Peek(min(len(p), r.in.Buffered()))
	if end := bytes.IndexAny(ahead, "}\n"); end >= 0 {
		p = p[:end+1]
	}
	return r.in.Read(p)
}

// startsWithJSONKey tells whether the text starts an object with this key.
func startsWithJSONKey(text []byte, key string) bool {
	rest, isObject := bytes.CutPrefix(text, []byte("{"))
	return isObject && bytes.HasPrefix(bytes.TrimLeft(rest, " \t\r\n\""), []byte(key+`"`))
}

// textAt returns a string of a report without its color codes.
func textAt(value gjson.Result, path string) string { return withoutEscapes(value.Get(path).Str) }

func stateOfStatus(status string) State {
	switch status {
	case "passed":
		return Passed
	case "failed":
		return Failed
	default:
		return Skipped
	}
}

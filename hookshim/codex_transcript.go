package hookshim

import (
	"bytes"
	"io"
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// codexRecord is what a transcript says about one call.
type codexRecord struct{ transcript, call string }

// Complete adds the exit code. Of a command that outlasted its yield_time_ms, the hook also gets only the
// output since the agent last looked. The transcript shows that, unless a script of the exec tool ran it.
func (r codexRecord) Complete(given gate.Result) gate.Result {
	// Codex writes the transcript in the background, so the command's end may not be there yet.
	const (
		attempts = 10
		pause    = 50 * time.Millisecond
	)
	for range attempts {
		yielded, end := findCodexCommand(r.transcript, r.call)
		exitCode := end.Get("exit_code")
		if exitCode.Type == gjson.Number {
			return gate.Result{Output: end.Get("aggregated_output").Str, ExitCode: new(int(exitCode.Int()))}
		}
		isOfScript := strings.HasPrefix(r.call, "exec-") && r.transcript != ""
		if !yielded && !isOfScript {
			return given
		}
		time.Sleep(pause)
	}
	given.Partial = true
	return given
}

// findCodexCommand reports whether a call returned while its command still ran, and gives the record of its end.
func findCodexCommand(transcript, call string) (yielded bool, end gjson.Result) {
	quotedCall := []byte(`"` + call + `"`)
	for line := range bytes.Lines(readTail(transcript, payloadLimit)) {
		if !bytes.Contains(line, quotedCall) {
			continue
		}
		entry := gjson.GetBytes(line, "payload")
		header, _, _ := strings.Cut(entry.Get("output").Str, "\nOutput:")
		if entry.Get("call_id").Str == call && strings.Contains(header, "Process running") {
			yielded = true
		}
		if entry.Get("type").Str == "item_completed" && entry.Get("item.id").Str == call {
			end = entry.Get("item")
		}
	}
	return yielded, end
}

// lastCodexTrigger returns what began the latest turn: "user" at a terminal, and "exec" under codex exec.
// The transcript's first line will not do, because either can resume a conversation that the other began.
func lastCodexTrigger(transcript string) string {
	tail := readTail(transcript, payloadLimit)
	// Inside other text, the quotes would be escaped.
	key := []byte(`"turn_trigger":`)
	at := bytes.LastIndex(tail, key)
	if at < 0 {
		return ""
	}
	return gjson.ParseBytes(tail[at+len(key):]).Str
}

// readTail returns the end of a file, or nothing if it cannot be read.
func readTail(path string, size int64) []byte {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	tail, _ := io.ReadAll(io.NewSectionReader(file, max(0, info.Size()-size), size))
	return tail
}

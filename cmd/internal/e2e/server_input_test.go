package e2e

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func TestTheServerAnswersBadInputAndKeepsServing(t *testing.T) {
	t.Parallel()
	p, _ := plannedRepository(t, 1)
	p.Gatehouse("tdd", "on")
	server := p.Command("sh", "-c", "ulimit -d 1000000; ulimit -t 60; exec gatehouse serve")
	in, inErr := server.StdinPipe()
	out, outErr := server.StdoutPipe()
	if err := cmp.Or(inErr, outErr, server.Start()); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = in.Close(), server.Wait() }()
	replies := bufio.NewReader(out)
	exchange := func(message string) gjson.Result {
		_, _ = io.WriteString(in, message+"\n")
		reply, err := replies.ReadString('\n')
		if err != nil {
			t.Fatalf("no answer to %.100q: %v", message, err)
		}
		return gjson.Parse(reply)
	}
	call := func(tool, arguments string) string {
		return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":%q,"arguments":%s}}`, tool, arguments)
	}
	text := func(value string) string {
		data, _ := json.Marshal(value)
		return string(data)
	}
	exchange(`{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"0"}}}`)
	for _, layout := range []string{`{"jsonrpc":"2.0","id":42,"method":"ping","params":%s}`, `{"method":"ping","params":%s,"jsonrpc":"2.0","id":42}`} {
		reply := exchange(fmt.Sprintf(layout, `{"id":1,"a":"`+fill("a", 17*mebibyte)+`"}`))
		if reply.Get("id").Int() != 42 || !strings.Contains(reply.Get("error.message").Str, "limit of 16 MiB") {
			t.Errorf("%s, too large: %.200s", layout, reply.Raw)
		}
	}
	for _, message := range []string{
		"7", `{"jsonrpc":"2.0","id":1,"method":"tools/ca`, strings.ReplaceAll(noise(mebibyte), "\n", ""), nested("[", "", "]", mebibyte),
		call("nothing", "{}"), call("set_plan", "[]"), call("set_plan", `{"plan":7}`), call("set_plan", nested(`{"plan":`, "1", "}", mebibyte)),
		call("check_edit", `{"path":"a.py","content":"`+fill("a", 40*mebibyte)+`"}`),
		call("check_edit", `{"path":"a.py","content":`+text(fill("(", 3*mebibyte))+`}`),
		call("check_edit", `{"path":"`+fill("a/", mebibyte)+`a.py","content":""}`),
		call("check_blast_radius", `{"dir":"`+fill("a/", mebibyte)+`"}`),
		call("check_blast_radius", `{"base":"HEAD`+fill("~0", 4*mebibyte)+`"}`),
		call("record_deferral", `{"path":"`+fill("a", mebibyte)+`","reason":"It waits for the next release"}`),
		call("set_plan", `{"plan":"plan.md","add":[`+numbered(`"f%d.go",`, mebibyte)+`"a.go"]}`),
		call("suggest_files", `{"files":[`+numbered(`"f%d.go",`, mebibyte)+`"a.go"]}`),
		call("validate_state_write", `{"content":`+text(`{"a":`+nested("[", "", "]", 4*mebibyte)+"}")+`}`),
	} {
		reply := exchange(message)
		if refused := reply.Get("error").Exists() || reply.Get("result.isError").Bool() || reply.Get("result.structuredContent.verdict").Str == "unknown"; !refused || len(reply.Raw) > 20_000 {
			t.Errorf("%.150q: %d bytes: %.200s", message, len(reply.Raw), reply.Raw)
		}
		if reply = exchange(call("list_unaddressed_files", "{}")); reply.Get("result.structuredContent.unaddressed.#").Int() != 1 {
			t.Fatalf("after %.150q: %.300s", message, reply.Raw)
		}
	}
}

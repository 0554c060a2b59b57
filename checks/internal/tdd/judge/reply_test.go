package judge

import (
	"strings"
	"testing"
)

func TestAReplyIsRead(t *testing.T) {
	tests := []struct {
		reply string
		want  Opinion
	}{
		{`{"decision":"block","reason":"r","next":"n"}`, Opinion{Blocks: true, Reason: "r", Next: "n"}},
		{`{"Decision": "BLOCK"}`, Opinion{Blocks: true}},
		{`{"decision":"approve","reason":"r"}`, Opinion{Reason: "r"}},
		{`{"decision":null,"reason":"r"}`, Opinion{Reason: "r"}},
		{"Here it is:\n```json\n{\"decision\":\"block\"}\n```\nDone {really}.", Opinion{Blocks: true}},
		{`Not {"decision":"block"} but {"decision":"allow"}`, Opinion{}},
		{`{"decision":"block","reason":"f() {} is new"}`, Opinion{Blocks: true, Reason: "f() {} is new"}},
		{`{"decision":"block","detail":{"line":3}}`, Opinion{Blocks: true}},
		{`{"decision":"allow","reason":"` + strings.Repeat("é", 1001) + `"}`, Opinion{Reason: strings.Repeat("é", 1000)}},
	}
	for _, test := range tests {
		got, err := parseReply(test.reply)
		if err != nil || got != test.want {
			t.Errorf("%.80q: got %+v, %v; want %+v", test.reply, got, err, test.want)
		}
	}
}

func TestAReplyWithoutADecisionIsAnError(t *testing.T) {
	replies := []string{
		"",
		"I would block this.",
		`{"reason":"r"}`,
		`{"decision":"block"`,
		`{"decision":true}`,
		`{"decision":"block"} or rather {"decision":"maybe"}`,
	}
	for _, reply := range replies {
		if opinion, err := parseReply(reply); err == nil {
			t.Errorf("%q: got %+v, want an error", reply, opinion)
		}
	}
}

package hookshim

import (
	"testing"

	"github.com/gatehouse/gatehouse/checks/hosts"
)

func TestEveryToolOfEveryHostHasAReader(t *testing.T) {
	for _, host := range append([]*hosts.Host{hosts.Cursor, hosts.VSCode}, hosts.All...) {
		a, err := findAdapter(host.Name, payload{})
		if err != nil {
			t.Errorf("%s has no adapter", host.Name)
			continue
		}
		for _, tool := range host.Tools {
			// No gate looks at the input of gatehouse's own tools, or at that of entering plan mode.
			needsReader := tool.Role != hosts.AskGatehouse && tool.Role != hosts.EnterPlanMode
			if needsReader && a.reader(tool.Role) == nil {
				t.Errorf("%s has no reader for %s", host.Name, tool.Name)
			}
		}
	}
}

func TestHostFlag(t *testing.T) {
	for _, test := range []struct {
		args []string
		want string
	}{
		{nil, ""},
		{[]string{"--host"}, ""},
		{[]string{"--host", "codex"}, "codex"},
		{[]string{"--other", "--host=gemini", "more"}, "gemini"},
	} {
		got := hostFlag(test.args)
		if got != test.want {
			t.Errorf("%q names the host %q, want %q", test.args, got, test.want)
		}
	}
}

package advice

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/gatehouse/gatehouse/checks/hosts"
)

func TestCommandQuotesOnlyItsArguments(t *testing.T) {
	got := Command("plan use --base main", "my plan.md", "$(id)", "plain.md")
	if want := "gatehouse plan use --base main 'my plan.md' '$(id)' plain.md"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestACopyIsStartedAsItWasInstalled(t *testing.T) {
	top, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	top = filepath.ToSlash(top)
	bin := top + "/my app/node_modules/package/bin"
	for _, c := range []struct{ name, binary, folder, want string }{
		{"not from npm", top + "/bin/hookshim", "my app", "gatehouse"},
		{"in the project", bin + "/hookshim", "my app", hosts.NPXCommand},
		{"in a subfolder", bin + "/hookshim", "my app/src", hosts.NPXCommand},
		{"in a worktree beside it", bin + "/hookshim", "my app-2", "'" + bin + "/gatehouse'"},
	} {
		folder := filepath.Join(top, c.folder)
		if err := os.MkdirAll(folder, 0o755); err != nil {
			t.Fatal(err)
		}
		if got := starterOf(c.binary, folder); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

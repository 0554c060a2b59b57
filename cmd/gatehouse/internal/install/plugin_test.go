package install

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/gatehouse/gatehouse/checks/hosts"
)

var update = flag.Bool("update", false, "rewrite the plugin's files from the table of hosts")

const pluginFolder = "../../../../.plugin"

func TestThePluginHasWhatInitWrites(t *testing.T) {
	hooks, err := addHooks("hooks.json", "", hosts.Claude, "hookshim")
	if err != nil {
		t.Fatal(err)
	}
	server, err := addServer(hosts.Claude.ServerPlace(pluginFolder, Project), "", hosts.Claude, "gatehouse")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"hooks/hooks.json": hooks, ".mcp.json": server} {
		path := filepath.Join(pluginFolder, name)
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		got, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if string(got) != want {
			t.Errorf(".plugin/%s is out of date; run: go test ./cmd/gatehouse/internal/install -update", name)
		}
	}
}

package install

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/gatehouse/gatehouse/checks/hosts"
)

var update = flag.Bool("update", false, "rewrite the plugin's files from the table of hosts")

const pluginRoot = "../../../../.plugin"

func TestThePluginHasWhatInitWrites(t *testing.T) {
	l := launcher{folder: pluginFolder}
	changes := changeSet{root: t.TempDir()}
	changes.addLauncher(l)
	changes.editSettings(l.path(changes.root, "hooks.json"), func(d *document) { addHooks(d, hosts.Claude, l) })
	place := hosts.Claude.ServerPlace(changes.root, Project)
	changes.edit(place.File, func(text string) (string, error) {
		return addServer(place, text, hosts.Claude, Server{Command: "gatehouse", Args: []string{"serve"}})
	})
	files, err := changes.apply(true)
	if err != nil {
		t.Fatal(err)
	}
	digest := sha256.New()
	for _, file := range files {
		wantPluginFile(t, file.Path, file.after)
		digest.Write([]byte(file.after))
	}

	// Claude Code updates an installed plugin only when its version changes.
	const manifest = ".claude-plugin/plugin.json"
	text, err := ReadSettings(filepath.Join(pluginRoot, manifest))
	if err != nil {
		t.Fatal(err)
	}
	version := fmt.Sprintf(`"version": "0.2.0-g%.4x"`, digest.Sum(nil))
	wantPluginFile(t, manifest, regexp.MustCompile(`"version": ".*"`).ReplaceAllString(text, version))
}

func wantPluginFile(t *testing.T, name, want string) {
	t.Helper()
	path := filepath.Join(pluginRoot, name)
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

package doctor

import (
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hostfile"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

// checkCopilotSettings looks at the files beside gatehouse's own, the first of which override the rest.
func checkCopilotSettings(c *checker) {
	projectFolder := filepath.Join(c.root, c.host.Folder, "copilot")
	for _, file := range []string{
		filepath.Join(projectFolder, "settings.local.json"),
		filepath.Join(projectFolder, "settings.json"),
		filepath.Join(c.host.UserFolder(), "settings.json"),
	} {
		off := readCopilotFile(file).Get(c.host.HooksOff.Key)
		if off.Bool() {
			detail := c.host.HooksOff.Key + " is true in " + install.DisplayPath(c.root, file) + ", so no hook runs"
			c.fail("settings", detail, "remove that key")
		}
		if off.Exists() {
			return
		}
	}
}

func copilotFolderTrust(c *checker) func(folder string) bool {
	trusted := readCopilotFile(filepath.Join(c.host.UserFolder(), "config.json")).Get("trustedFolders").Array()
	return func(folder string) bool {
		return slices.ContainsFunc(trusted, func(entry gjson.Result) bool { return entry.Str == folder })
	}
}

func readCopilotFile(path string) gjson.Result {
	text, _ := install.ReadSettings(path) // a file that cannot be read sets nothing
	return gjson.Parse(hostfile.Uncommented(path, text))
}

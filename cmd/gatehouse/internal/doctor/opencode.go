package doctor

import (
	"fmt"
	"path/filepath"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

func checkOpenCodePlugin(c *checker) {
	for _, scope := range c.installed {
		file := c.host.HooksFile(c.root, scope)
		text, _ := install.ReadSettings(file)
		if text != install.InScript(file, text) {
			report := c.fail
			// The plugin of an earlier version still works.
			if install.HasLongCommands(c.settings[scope]) {
				report = c.note
			}
			report("hooks", c.hooksFileName(scope)+" is not the plugin of this version of gatehouse",
				fmt.Sprintf("run: %s --host %s --scope %s", advice.Command("init"), c.host.Name, scope))
		}
	}
	for _, folder := range []string{c.root, filepath.Join(c.root, c.host.Folder), c.host.UserFolder()} {
		file := filepath.Join(folder, "opencode.json")
		config, _ := install.ReadJSON(file) // OpenCode itself reports a file that it cannot read
		if config.Get("mcp.gatehouse.enabled").Raw == "false" {
			c.fail("server", install.DisplayPath(c.root, file)+" disables it", "remove mcp.gatehouse")
		}
	}
}

package doctor

import (
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

func geminiFolderTrust(c *checker) func(folder string) bool {
	trustsAll := c.settings[hosts.User].Get("security.folderTrust.enabled").Type == gjson.False
	trustFile, _ := install.ReadJSON(filepath.Join(c.host.UserFolder(), "trustedFolders.json"))
	decisions := trustFile.Map()
	return func(folder string) bool {
		return trustsAll || strings.HasPrefix(decisions[folder].Str, "TRUST")
	}
}

package doctor

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/gatehouse/gatehouse/checks/hostfile"
	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/cmd/gatehouse/internal/install"
)

// readCodexConfig reads a scope's config.toml, which is also where its servers are listed.
func readCodexConfig(c *checker, scope hosts.Scope) hostfile.CodexConfig {
	text, _ := install.ReadSettings(c.host.ServerPlace(c.root, scope).File)
	var config hostfile.CodexConfig
	_ = toml.Unmarshal([]byte(text), &config) // checkServer reports a file that cannot be read
	return config
}

func checkCodexHooksFeature(c *checker) {
	for _, scope := range install.Scopes {
		if readCodexConfig(c, scope).HooksOff() {
			c.fail("settings", "features.hooks is false in "+c.serverFileName(scope), "remove that key")
		}
	}
}

// checkCodexHookTrust counts the hooks that the person has trusted. Codex asks about each one separately.
func checkCodexHookTrust(c *checker) {
	trustedHooks := readCodexConfig(c, hosts.User).TrustedHooks()
	needed := len(c.host.Hooks())
	for _, scope := range c.installed {
		trusted := 0
		for _, hook := range trustedHooks {
			if strings.Contains(hook, c.host.HooksFile(c.root, scope)) {
				trusted++
			}
		}
		if trusted < needed {
			detail := fmt.Sprintf("%d of the %d hooks in %s are trusted, and Codex skips the others",
				trusted, needed, c.hooksFileName(scope))
			c.note("trust", detail, c.host.TrustAdvice)
		}
	}
}

func codexFolderTrust(c *checker) func(folder string) bool {
	projects := readCodexConfig(c, hosts.User).Projects
	return func(folder string) bool { return projects[folder].Trust == "trusted" }
}

package install

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/hosts"
)

// Scope says whose settings are meant.
type Scope = hosts.Scope

// The scopes that a [Request] can name.
const (
	Project = hosts.Project
	Local   = hosts.Local
	User    = hosts.User
)

// Scopes lists them all.
var Scopes = []Scope{Project, Local, User}

// allHosts is the name that stands for every host.
const allHosts = "all"

// HostNames lists the names that [HostsNamed] takes.
func HostNames() []string {
	var names []string
	for _, host := range hosts.All {
		names = append(names, host.Name)
	}
	return append(names, allHosts)
}

// HostsNamed returns the hosts that the values of --host name, each once.
func HostsNamed(names []string) ([]*hosts.Host, error) {
	if len(names) == 0 {
		return nil, unknownHost("")
	}
	var named []*hosts.Host
	for _, name := range names {
		name = strings.ToLower(name)
		if name == allHosts {
			return hosts.All, nil
		}
		host, err := hostNamed(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(named, host) {
			named = append(named, host)
		}
	}
	return named, nil
}

// hostNamed also takes names such as "claude-code" and "gemini-cli".
func hostNamed(name string) (*hosts.Host, error) {
	for _, host := range hosts.All {
		if name == host.Name || name == host.Name+"-code" || name == host.Name+"-cli" {
			return host, nil
		}
	}
	return nil, unknownHost(name)
}

func unknownHost(name string) error {
	return fmt.Errorf("--host %q is not one of %s", name, strings.Join(HostNames(), ", "))
}

// checkScope returns an error if gatehouse cannot be installed in a host's scope.
func checkScope(host *hosts.Host, root string, scope Scope) error {
	hooksFile := host.HooksFile(root, scope)
	serverFile := host.ServerPlace(root, scope).File
	switch {
	case hooksFile == "":
		return fmt.Errorf("%s has no %s settings; use --scope project or --scope user", host.Title, scope)
	case !filepath.IsAbs(hooksFile) || !filepath.IsAbs(serverFile):
		return errors.New("your home folder is not known; set HOME")
	case scope == Project && isHomeFolder(root):
		return errors.New("this is your home folder, whose settings apply to every project; " +
			"run this in a project, or add: --scope user")
	}
	return nil
}

func isHomeFolder(root string) bool {
	home, _ := os.UserHomeDir()
	resolved, _ := filepath.EvalSymlinks(home)
	return root == resolved
}

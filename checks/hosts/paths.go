package hosts

import (
	"os"
	"path/filepath"
)

// Scope says whose settings are meant.
type Scope string

// The scopes.
const (
	Project Scope = "project" // committed, for everyone
	Local   Scope = "local"   // this project, for one person
	User    Scope = "user"    // every project, for one person
)

// ServerPlace is a file, and the keys that lead to its list of MCP servers.
type ServerPlace struct {
	File string
	Keys []string
}

// HooksFile returns the file that lists a scope's hooks, or "" if the host has no such scope.
func (h *Host) HooksFile(root string, scope Scope) string {
	if scope == Local && h.localHooksFile != "" {
		return filepath.Join(root, h.Folder, h.localHooksFile)
	}
	return h.settingsFile(root, scope, h.hooksFile)
}

// ServerPlace returns where a scope's MCP servers are listed. Its File is "" if the host has no such scope.
func (h *Host) ServerPlace(root string, scope Scope) ServerPlace {
	return h.Server.place(h, root, scope)
}

func serverBesideHooks(h *Host, root string, scope Scope) ServerPlace {
	return ServerPlace{File: h.settingsFile(root, scope, h.hooksFile), Keys: []string{"mcpServers"}}
}

// HookFileNames lists the files in Folder that can add, remove or switch off a hook.
func (h *Host) HookFileNames() []string {
	var names []string
	for _, name := range append([]string{h.hooksFile, h.localHooksFile}, h.hookStateFiles...) {
		if name != "" {
			names = append(names, name)
		}
	}
	return names
}

// UserFolder returns the folder of the user's own settings. It is relative if the home folder is not known.
func (h *Host) UserFolder() string {
	moved := os.Getenv(h.folderVariable)
	if moved != "" {
		return moved
	}
	if h.userFolder != nil {
		return h.userFolder()
	}
	return inHome(h.Folder)
}

func inHome(name string) string { return filepath.Join(homeFolder(), name) }

// settingsFile returns a file in the project's or the user's Folder, and "" for any other scope.
func (h *Host) settingsFile(root string, scope Scope, name string) string {
	switch scope {
	case Project:
		return filepath.Join(root, h.Folder, name)
	case User:
		return filepath.Join(h.UserFolder(), name)
	}
	return ""
}

// homeFolder returns "" if the home folder is not known.
func homeFolder() string {
	home, _ := os.UserHomeDir()
	return home
}

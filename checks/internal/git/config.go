package git

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/config"
	"github.com/gatehouse/gatehouse/checks/hostpath"
)

// settings are git's config files, read into one. A later value overrides an earlier one.
type settings struct {
	*config.Config
	// hasUnparsed is set if go-git could not parse all of a file.
	hasUnparsed bool
}

// readSettings skips the files that do not exist.
func readSettings(files ...string) settings {
	all := settings{Config: config.New()}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err == nil && config.NewDecoder(bytes.NewReader(data)).Decode(all.Config) != nil {
			all.hasUnparsed = true
		}
	}
	return all
}

// userConfigPaths lists the config files outside the repository, in the order in which git reads them.
func userConfigPaths() []string {
	system := cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig")
	global := os.Getenv("GIT_CONFIG_GLOBAL")
	if global != "" {
		return []string{system, global}
	}
	return []string{system, defaultUserFile("config"), hostpath.ExpandHome("~/.gitconfig")}
}

// defaultUserFile is where git looks for one of the user's own files by default.
func defaultUserFile(name string) string {
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), hostpath.ExpandHome("~/.config")), "git", name)
}

func (c settings) value(section, key string) (string, bool) {
	return c.Section(section).Option(key), c.Section(section).HasOption(key)
}

func (c settings) remoteNames() []string {
	var names []string
	for _, remote := range c.Section("remote").Subsections {
		names = append(names, remote.Name)
	}
	return names
}

// branchValue returns a setting of a branch, or "".
func (c settings) branchValue(branch, key string) string {
	return c.Section("branch").Subsection(branch).Option(key)
}

// tracksFileMode reports whether git believes the executable bit on disk.
func (r *Repo) tracksFileMode() bool {
	if r.config().mayBeIncomplete() {
		value, err := r.run("config", "--type=bool", "--default=true", "core.fileMode")
		if err == nil {
			return value == "true"
		}
	}
	return r.config().enabled("core", "fileMode", true)
}

func (c settings) enabled(section, key string, byDefault bool) bool {
	value, ok := c.value(section, key)
	if !ok {
		return byDefault
	}
	return !slices.Contains([]string{"false", "no", "off", "0"}, strings.ToLower(value))
}

// configuredPath returns the path that a core setting names, or git's default for it.
func (r *Repo) configuredPath(key, defaultName string) string {
	path, ok := r.config().value("core", key)
	if !ok {
		return defaultUserFile(defaultName)
	}
	path = hostpath.ExpandHome(path)
	if filepath.IsAbs(path) {
		return path
	}
	return r.abs(path)
}

// mayBeIncomplete reports whether git may see settings that were not read here.
func (c settings) mayBeIncomplete() bool {
	if os.Getenv("GIT_CONFIG_COUNT") != "" || os.Getenv("GIT_CONFIG_PARAMETERS") != "" {
		return true
	}
	return c.hasUnparsed || c.HasSection("include") || c.HasSection("includeIf")
}

// hasKnownFormat reports whether the repository uses only extensions that change nothing of what is read here.
func (c settings) hasKnownFormat() bool {
	for _, extension := range c.Section("extensions").Options {
		if !isHarmlessExtension(extension.Key, extension.Value) {
			return false
		}
	}
	return !c.hasUnparsed
}

func isHarmlessExtension(name, value string) bool {
	switch strings.ToLower(name) {
	case "worktreeconfig", "relativeworktrees", "partialclone", "preciousobjects":
		return true
	case "objectformat":
		return value == "sha1"
	case "refstorage":
		return value == "files"
	default:
		return false
	}
}

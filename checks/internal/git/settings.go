package git

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/config"
)

// settings are git config files, weakest first. A nil element stands for one that go-git cannot parse.
type settings []*config.Config

func readSettings(files ...string) settings {
	var all settings
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			continue
		}
		parsed := config.New()
		if config.NewDecoder(bytes.NewReader(data)).Decode(parsed) != nil {
			parsed = nil
		}
		all = append(all, parsed)
	}
	return all
}

func userConfigFiles() []string {
	system := cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig")
	if global := os.Getenv("GIT_CONFIG_GLOBAL"); global != "" {
		return []string{system, global}
	}
	return []string{system, userFile("config"), expandHome("~/.gitconfig")}
}

// userFile is where git looks for one of the user's own files by default.
func userFile(name string) string {
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), expandHome("~/.config")), "git", name)
}

func expandHome(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		home, _ := os.UserHomeDir()
		return filepath.Join(home, rest)
	}
	return path
}

func (s settings) value(section, key string) (string, bool) {
	for _, file := range slices.Backward(s) {
		if file != nil && file.Section(section).HasOption(key) {
			return file.Section(section).Option(key), true
		}
	}
	return "", false
}

func (s settings) enabled(section, key string, byDefault bool) bool {
	value, ok := s.value(section, key)
	if !ok {
		return byDefault
	}
	return !slices.Contains([]string{"false", "no", "off", "0"}, strings.ToLower(value))
}

// settingFile returns the path that a core setting names, or git's default for it.
func (r *Repo) settingFile(key, defaultName string) string {
	path, ok := r.settings().value("core", key)
	if !ok {
		return userFile(defaultName)
	}
	if path = expandHome(path); filepath.IsAbs(path) {
		return path
	}
	return r.abs(path)
}

// incomplete reports whether git may see settings that were not read here.
func (s settings) incomplete() bool {
	return os.Getenv("GIT_CONFIG_COUNT")+os.Getenv("GIT_CONFIG_PARAMETERS") != "" || slices.ContainsFunc(s, func(file *config.Config) bool {
		return file == nil || file.HasSection("include") || file.HasSection("includeIf")
	})
}

func (s settings) readableByGoGit() bool {
	harmless := []string{"worktreeconfig", "relativeworktrees", "partialclone", "preciousobjects", "objectformat=sha1", "refstorage=files"}
	for _, file := range s {
		if file == nil {
			return false
		}
		for _, extension := range file.Section("extensions").Options {
			name := strings.ToLower(extension.Key)
			if !slices.Contains(harmless, name) && !slices.Contains(harmless, name+"="+extension.Value) {
				return false
			}
		}
	}
	return true
}

// Package tddguard holds what gatehouse shares with tdd-guard, so that a project can switch between the two:
// its folder and files, its variables, its ignore patterns and its prompt commands.
// The format of its test.json is in package testrun, with the other formats of test results.
package tddguard

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"

	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// Folder is tdd-guard's folder, from the project's root.
const Folder = ".claude/tdd-guard"

const (
	dataFolder = Folder + "/data/"
	// localDataFolder is among gatehouse's own records. It is used by a project that has no [Folder].
	localDataFolder = "tdd/"
	maxFileSize     = 4 << 20
)

// The files of the data folder.
const (
	// ConfigFile holds a [Config].
	ConfigFile        = "config.json"
	instructionsFile  = "instructions.md"
	testFile          = "test.json"
	modificationsFile = "modifications.json"
	todosFile         = "todos.json"
	lintFile          = "lint.json"
)

// Data is a project's data folder. A file that is missing reads as empty.
type Data struct {
	project *project.Project
	// Shared is set if the project has tdd-guard's folder, where other tools may read and write the same files.
	Shared bool
}

// Open returns tdd-guard's data folder if the project has one, and otherwise a folder among gatehouse's records.
func Open(p *project.Project) Data {
	return Data{project: p, Shared: project.IsDir(p.Abs(Folder))}
}

// ClearConversation removes the files that belong to one conversation. The config and the instructions stay.
func (d Data) ClearConversation() error {
	return errors.Join(d.remove(testFile), d.remove(modificationsFile), d.remove(todosFile), d.remove(lintFile))
}

func (d Data) path(name string) string {
	if d.Shared {
		return d.project.Abs(dataFolder + name)
	}
	return d.project.Local(localDataFolder + name)
}

func (d Data) read(name string) (string, error) {
	return d.project.ReadOrEmpty(d.path(name), maxFileSize)
}

func (d Data) write(name, text string) error {
	switch {
	case !d.Shared && name == ConfigFile:
		return d.project.WriteLocal(localDataFolder+name, []byte(text))
	case !d.Shared:
		return d.project.WriteLocalCache(localDataFolder+name, []byte(text))
	case name == ConfigFile:
		return d.project.Write(d.path(name), []byte(text))
	default:
		return d.project.WriteCache(d.path(name), []byte(text))
	}
}

func (d Data) remove(name string) error {
	// A symbolic link could lead the folder out of the project.
	if d.project.IsReadOnly() || !d.project.Contains(d.path("")) {
		return nil
	}
	if err := os.Remove(d.path(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// readJSON leaves value unchanged if the file is missing or empty.
func (d Data) readJSON(name string, value any) error {
	text, err := d.read(name)
	if text == "" {
		return err
	}
	return json.Unmarshal([]byte(text), value)
}

func (d Data) writeJSON(name string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return d.write(name, string(data)+"\n")
}

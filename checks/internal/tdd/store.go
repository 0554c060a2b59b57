package tdd

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"

	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// The files of tdd-guard's data folder.
const (
	configFile        = "config.json"
	instructionsFile  = "instructions.md"
	testFile          = "test.json"
	modificationsFile = "modifications.json"
	todosFile         = "todos.json"
	lintFile          = "lint.json"
)

// store is the data folder. A file that is missing is empty.
type store interface {
	get(name string) (string, error)
	put(name, text string) error
	remove(name string) error
}

// folder is tdd-guard's where the project has that, and otherwise one among gatehouse's own records.
type folder struct {
	*project.Project
	shared bool
}

func (f folder) path(name string) string {
	if f.shared {
		return f.Abs(evidence.TDDGuardFolder + "/data/" + name)
	}
	return f.Local("tdd/" + name)
}

func (f folder) get(name string) (string, error) {
	return textfile.ReadOrEmpty(f.path(name), 4<<20)
}

func (f folder) put(name, text string) error {
	if f.shared {
		return f.Write(f.path(name), []byte(text))
	}
	return f.WriteLocal("tdd/"+name, []byte(text))
}

func (f folder) remove(name string) error {
	if f.IsReadOnly() || !f.Contains(f.path("")) {
		return nil
	}
	if err := os.Remove(f.path(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// getJSON leaves value alone if the file is missing.
func getJSON(s store, name string, value any) error {
	text, err := s.get(name)
	if text == "" {
		return err
	}
	return json.Unmarshal([]byte(text), value)
}

func putJSON(s store, name string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return s.put(name, string(data)+"\n")
}

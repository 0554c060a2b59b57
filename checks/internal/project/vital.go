package project

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"

	"github.com/gatehouse/gatehouse/checks/textfile"
)

// vitalList is kept in the git directory, so that it outlasts git clean and git stash --all.
// It has only names: deleting the records still forgets them.
const vitalList = "gatehouse-records.json"

// VitalFiles says what each file holds whose loss would switch a gate off. The keys are relative to the repository.
func (p *Project) VitalFiles() map[string]string {
	if p.Worktree.Top == "" {
		return nil
	}
	// A list that cannot be read is begun again at the next change.
	text, _ := textfile.Read(p.Worktree.PrivateFile(vitalList), recordLimit)
	var list stored[map[string]string]
	if text == "" || json.Unmarshal([]byte(text), &list) != nil || list.Format != recordFormat {
		return nil
	}
	return list.Data
}

// MarkVital notes what a file holds, such as "the TDD switch". With "", its loss no longer matters.
// It reports no error, because the gates work without the list.
func (p *Project) MarkVital(path, holds string) {
	file, err := filepath.Rel(p.Worktree.Top, path)
	if err != nil || p.Worktree.Top == "" || p.IsReadOnly() {
		return
	}
	file = filepath.ToSlash(file)
	files := map[string]string{}
	maps.Copy(files, p.VitalFiles())
	if files[file] == holds {
		return
	}
	files[file] = holds
	maps.DeleteFunc(files, func(_, holds string) bool { return holds == "" })
	list := p.Worktree.PrivateFile(vitalList)
	if len(files) == 0 {
		_ = os.Remove(list)
		return
	}
	data, _ := json.Marshal(stored[map[string]string]{Format: recordFormat, Data: files})
	_ = textfile.Options{Private: true}.Replace(list, data)
}

// LostFiles returns the vital files that are gone, by their absolute paths.
func (p *Project) LostFiles() map[string]string {
	lost := map[string]string{}
	for file, holds := range p.VitalFiles() {
		path := Join(p.Worktree.Top, file)
		if !Exists(path) {
			lost[path] = holds
		}
	}
	return lost
}

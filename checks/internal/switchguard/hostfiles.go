package switchguard

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/hostfile"
	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// describeHostFileChange is about the files in which hosts keep hooks, in the project or the user's folder.
func describeHostFileChange(e *event.Event, change edit.Change) string {
	removesFolder := change.Removed && project.IsDir(change.Path)
	for _, host := range hosts.All {
		for _, fileName := range host.HookFileNames() {
			if !removesFolder && !strings.EqualFold(filepath.Base(change.Path), filepath.Base(fileName)) {
				continue
			}
			name := host.Folder + "/" + fileName
			userFile := filepath.Join(host.UserFolder(), fileName)
			fileChange := change
			fileChange.Path = affectedFile(e, change, name, userFile)
			if fileChange.Path == "" {
				continue
			}
			finding := describeHookChange(e, fileChange, name)
			if finding != "" {
				return finding
			}
		}
	}
	return ""
}

// affectedFile returns the path of a settings file that a change writes or removes, or "" if there is none.
// name is the file's path within a project, and userFile is the user's own file of that name.
func affectedFile(e *event.Event, change edit.Change, name, userFile string) string {
	projectFile := e.Project().Abs(name)
	if strings.HasSuffix(normalise(change.Path), "/"+name) {
		if hasUnknownPart(change.Path) {
			return projectFile
		}
		return change.Path
	}
	candidates := []string{projectFile}
	if filepath.IsAbs(userFile) {
		candidates = append(candidates, userFile)
	}
	for _, file := range candidates {
		if file == change.Path || removes(change, file) {
			return file
		}
	}
	return ""
}

// describeHookChange compares gatehouse's hooks in a settings file before and after a change.
func describeHookChange(e *event.Event, change edit.Change, name string) string {
	textBefore, textAfter, err := change.Texts()
	before := hostfile.ReadHooks(name, textBefore)
	if err != nil {
		mayAffectHooks := len(before.Entries) > 0 || strings.Contains(strings.ToLower(e.Command), "hooks")
		if change.Tool == edit.Shell && mayAffectHooks {
			return "changes " + name + " in a way that cannot be checked"
		}
		return ""
	}
	after := hostfile.ReadHooks(name, textAfter)
	if after.Off && !before.Off {
		return "switches hooks off in " + name
	}
	for _, entry := range before.Entries {
		if !slices.Contains(after.Entries, entry) {
			return "changes gatehouse's hooks in " + name
		}
	}
	return ""
}

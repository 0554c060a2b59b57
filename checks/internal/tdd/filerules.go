package tdd

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/rules"
)

// applyRules decides on a change. Package rules looks at a file's text;
// the rules here look at the kind of file, and at how it is changed.
func (c *checker) applyRules(fileEdit rules.Edit, change edit.Change, contentKnown bool) rules.Ruling {
	switch {
	case change.Removed && !isKnownLanguage(fileEdit.Path):
		return fileRemoved(nil)
	case c.isShellCopy(fileEdit, change):
		return rules.Ruling{Outcome: gate.Pass, Rule: rules.MovedCode, Reason: "the file is moved or copied"}
	case source.IsTooling(fileEdit.Path):
		return rules.Ruling{
			Outcome: gate.Pass,
			Rule:    rules.TypeOrConstant,
			Reason:  "the file configures a tool, or only declares types",
		}
	}

	ruling := rules.Ruling{Outcome: gate.Unknown, Rule: rules.Unreadable, Reason: edit.ErrUnknownContent.Error()}
	if contentKnown && change.Removed {
		return fileRemoved(c.codeToRemember(fileEdit))
	}
	if contentKnown {
		ruling = decideOnText(fileEdit, change)
	}
	isUnreadableShellEdit := change.Tool == edit.Shell && ruling.Rule == rules.Unreadable
	if isUnreadableShellEdit && mayAddUntestedCode(fileEdit, contentKnown) {
		return rules.Ruling{
			Outcome: gate.Block,
			Rule:    rules.NoTestRun,
			Reason:  "a shell command makes a change that cannot be judged, and no test run covers that file",
			Next:    "Make the change with the edit tool, or run the file's tests first.",
		}
	}
	return ruling
}

func decideOnText(fileEdit rules.Edit, change edit.Change) rules.Ruling {
	// A file that an edit tool moves is compared with its text at the old path.
	isMovedByTool := change.From != "" && change.Tool != edit.Shell
	if isMovedByTool && fileEdit.Before == "" {
		fileEdit.Before, _ = edit.Read(change.From)
	}
	return rules.Decide(fileEdit)
}

func fileRemoved(removedCode []string) rules.Ruling {
	return rules.Ruling{Outcome: gate.Pass, Rule: rules.Removal, Reason: "the file is removed", Removed: removedCode}
}

// isShellCopy reports whether a command makes a new file from a file of the project in the same language.
func (c *checker) isShellCopy(fileEdit rules.Edit, change edit.Change) bool {
	if change.Tool != edit.Shell || change.From == "" || fileEdit.Before != "" {
		return false
	}
	isFromProject := project.Contains(c.project.Root, project.Real(change.From))
	return isFromProject && source.LanguageOf(change.From) == source.LanguageOf(fileEdit.Path)
}

// mayAddUntestedCode reports whether an edit could add to production code that no test run covers.
func mayAddUntestedCode(fileEdit rules.Edit, contentKnown bool) bool {
	appends := fileEdit.Before != "" && strings.HasPrefix(fileEdit.After, fileEdit.Before)
	mayAdd := !contentKnown || appends
	return mayAdd && !source.IsTestPath(fileEdit.Path) && !rules.Covered(fileEdit)
}

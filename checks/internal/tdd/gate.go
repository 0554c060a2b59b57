package tdd

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/edit"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/rules"
)

const (
	formerFile = "tdd-former.json"
	formerKept = 2000
)

// Gate judges every change to source, whichever tool makes it.
var Gate = event.Gate{
	Name:     Name,
	Concerns: func(e *event.Event) bool { return (e.Kind == gate.Edit || e.Kind == gate.Run) && len(e.Changes()) > 0 },
	Check:    check,
}

func check(e *event.Event) (gate.Verdict, error) {
	g := open(e)
	if !g.on && g.configErr == nil {
		return gate.Verdict{}, nil
	}
	var verdict gate.Verdict
	var removed []string
	for _, change := range e.Changes() {
		name, ok := g.judged(change.Path)
		// The shell makes many files that are no code at all.
		if !ok || change.Restored || source.LanguageOf(name) == nil && (change.Tool == edit.Shell || g.configErr != nil) {
			continue
		}
		if g.configErr != nil {
			return gate.Verdict{}, g.configErr
		}
		next, gone, err := g.judgeChange(name, change)
		if err != nil || next.Outcome == gate.Block {
			return next, err
		}
		if removed = append(removed, gone...); verdict.Outcome != gate.Unknown {
			verdict = next
		}
	}
	if verdict.Message == "" {
		return verdict, nil
	}
	if g.switchesErr != nil {
		verdict.Notice = gate.Printable(fmt.Sprintf("tdd-guard's %s cannot be read, so its defaults apply: %v", configFile, g.switchesErr))
	}
	if err := errors.Join(g.saveModification(), g.remember(removed)); err != nil {
		verdict.Notice = gate.Printable("The edit was not recorded: " + err.Error())
	}
	return verdict, nil
}

func (g *guard) judgeChange(name string, change edit.Change) (gate.Verdict, []string, error) {
	subject := rules.Edit{Path: name, Files: os.DirFS(g.p.Root), Root: filepath.ToSlash(g.p.Root)}
	var err, applyErr error
	if subject.Runs, err = g.runs(); err != nil {
		return gate.Verdict{}, nil, err
	}
	subject.Former, _ = g.former()
	if subject.Before, subject.After, applyErr = change.Texts(); applyErr != nil && !errors.Is(applyErr, edit.ErrUnknownContent) {
		// Nothing is missed if the text would not have been judged anyway.
		unjudged := change.Removed || source.LanguageOf(name) == nil && g.judgeSettings().Client == ""
		if unjudged || errors.Is(applyErr, edit.ErrDoesNotApply) {
			return quiet(name, applyErr.Error()), nil, nil
		}
		return gate.Verdict{}, nil, fmt.Errorf("%s: %w", name, applyErr)
	}
	ruling := g.rule(subject, change, applyErr == nil)
	switch {
	case ruling.Outcome == gate.Pass:
		return gate.Verdict{Message: gate.Printable(fmt.Sprintf("%s: %s (%s).", name, ruling.Reason, ruling.Rule))}, ruling.Removed, nil
	case ruling.Outcome == gate.Block:
		return g.unlessAllowed(name, fmt.Sprintf("TDD rule %s: in %s, %s.", ruling.Rule, name, ruling.Reason), ruling.Next), ruling.Removed, nil
	case applyErr != nil:
		return quiet(name, ruling.Reason), nil, nil
	}
	verdict, err := g.askJudge(subject, ruling)
	return verdict, ruling.Removed, err
}

// rule adds, to the rules on what a file holds, those on how it is changed.
func (g *guard) rule(subject rules.Edit, change edit.Change, contentKnown bool) rules.Ruling {
	ruling := rules.Ruling{Outcome: gate.Unknown, Rule: rules.Unreadable, Reason: edit.ErrUnknownContent.Error()}
	fromJudged := change.From != "" && project.Contains(g.p.Root, project.Real(change.From))
	switch {
	case change.Removed && source.LanguageOf(subject.Path) == nil:
		return rules.Ruling{Outcome: gate.Pass, Rule: "P4", Reason: "the file is removed"}
	case change.Tool == edit.Shell && fromJudged && subject.Before == "" && source.LanguageOf(change.From) == source.LanguageOf(subject.Path):
		return rules.Ruling{Outcome: gate.Pass, Rule: "P14", Reason: "the file is moved or copied"}
	case isTooling(subject):
		return rules.Ruling{Outcome: gate.Pass, Rule: "P3", Reason: "the file configures a tool, or only declares types"}
	case contentKnown:
		if change.From != "" && subject.Before == "" && change.Tool != edit.Shell {
			subject.Before, _ = edit.Read(change.From)
		}
		if ruling = rules.Decide(subject); change.Removed {
			ruling.Outcome, ruling.Rule, ruling.Reason = gate.Pass, "P4", "the file is removed"
		}
	}
	appends := contentKnown && subject.Before != "" && strings.HasPrefix(subject.After, subject.Before)
	if change.Tool == edit.Shell && ruling.Rule == rules.Unreadable && (!contentKnown || appends) && !source.IsTestPath(subject.Path) && !rules.Covered(subject) {
		return rules.Ruling{
			Outcome: gate.Block, Rule: "P11", Reason: "a shell command makes a change that cannot be judged, and no test run covers that file",
			Next: "Make the change with the edit tool, or run the file's tests first.",
		}
	}
	return ruling
}

func isTooling(subject rules.Edit) bool {
	name := path.Base(subject.Path)
	return strings.Contains(name, ".config.") && !strings.Contains(subject.Path, "src/") || name[0] == '.' && source.LanguageOf(name) != nil ||
		slices.Contains([]string{"setup.py", "noxfile.py", "build.rs"}, name) || strings.HasSuffix(name, ".d.ts")
}

// quiet is an edit that nothing could decide. It goes ahead, and only the log hears of it.
func quiet(name, reason string) gate.Verdict {
	return gate.Verdict{Outcome: gate.Unknown, Quiet: true, Message: gate.Printable(fmt.Sprintf("%s: %s. The edit may go ahead.", name, reason))}
}

// remember keeps what an edit removes, so that it can be moved or put back.
func (g *guard) remember(removed []string) error {
	if len(removed) == 0 {
		return nil
	}
	removed = removed[:min(len(removed), formerKept)]
	return project.Amend(g.p, formerFile, func(former *[]string) {
		all := slices.Concat(removed, slices.DeleteFunc(*former, func(old string) bool { return slices.Contains(removed, old) }))
		*former = all[:min(len(all), formerKept)]
	})
}

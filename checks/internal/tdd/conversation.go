package tdd

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

const stockInstructions = `# TDD instructions

The model judge reads this file along with its own rules, and follows it where they differ.
Add what is particular to this project.
`

// Conversations clears tdd-guard's passing data when a conversation starts.
var Conversations = event.Recorder{
	Name:     Name,
	Concerns: func(e *event.Event) bool { return e.Kind == gate.Started || e.Kind == gate.Resumed },
	Record: func(e *event.Event) (verdict event.Note, err error) {
		g := open(e)
		if g.on {
			verdict.Warnings = []string{"This project is developed test-first, and edits are checked: add one test, run it and see it fail, " +
				"write the least code that passes, run again, then refactor. tdd_status says what is legal next."}
		}
		if e.Compacted {
			return verdict, nil
		}
		for _, name := range []string{testFile, modificationsFile, todosFile, lintFile} {
			err = errors.Join(err, g.data.remove(name))
		}
		if text, readErr := g.data.get(instructionsFile); g.inherited && readErr == nil && strings.TrimSpace(text) == "" {
			err = errors.Join(err, g.data.put(instructionsFile, stockInstructions))
		}
		if g.on && g.judgeSettings().Client == "" {
			verdict.Notice = g.lossNotice()
		}
		return verdict, err
	},
}

// lossNotice tells someone who comes from tdd-guard, once, what goes unjudged without a model.
func (g *guard) lossNotice() (notice string) {
	const toldFile = "tdd-told.json"
	if told, _ := project.Load[bool](g.p, toldFile); told || !g.inherited || project.Save(g.p, toldFile, true) != nil {
		return ""
	}
	return "Unlike tdd-guard, gatehouse asks no model unless you choose one. Without it these go through: several new table rows (T7), a weakened test (T8), " +
		"excess inside the function under test (P10), changed behaviour on green (P16), refactoring on red (P17), and languages other than Go, JavaScript, TypeScript, Python, Rust, Ruby and PHP. " +
		`To have them judged with your Claude Code login, set judge = "cli" under [tdd] in ` + project.ConfigFile + "."
}

// envelope is how tdd-guard keeps a tool call.
type envelope[Input any] struct {
	Session    string `json:"session_id"`
	Transcript string `json:"transcript_path"`
	Event      string `json:"hook_event_name"`
	Tool       string `json:"tool_name"`
	Input      Input  `json:"tool_input"`
}

func wrap[Input any](e *event.Event, tool string, input Input) envelope[Input] {
	return envelope[Input]{e.Conversation, e.Transcript, "PreToolUse", tool, input}
}

type todo struct {
	Content  string `json:"content"`
	Status   string `json:"status"`
	Priority string `json:"priority"`
	ID       string `json:"id"`
}

type todoList struct {
	Todos []todo `json:"todos"`
}

func (g *guard) todos() []todo {
	var saved envelope[todoList]
	_ = getJSON(g.data, todosFile, &saved)
	return saved.Input.Todos
}

// Todos keeps the agent's task list for the judge.
var Todos = event.Recorder{
	Name:     Name,
	Concerns: func(e *event.Event) bool { return e.Kind == gate.ListTodos || e.Kind == gate.NoteTodo },
	Record: func(e *event.Event) (event.Note, error) {
		g := open(e)
		if !g.on {
			return event.Note{}, nil
		}
		return event.Note{}, g.p.Locked("tdd", func() error {
			list := []todo{}
			if e.Kind == gate.NoteTodo {
				list = append(list, g.todos()...)
			}
			for _, item := range e.Todos {
				at := slices.IndexFunc(list, func(known todo) bool { return known.ID == item.ID })
				if at < 0 {
					at, list = len(list), append(list, todo{Status: "pending", Priority: "medium", ID: cmp.Or(item.ID, fmt.Sprint(len(list)+1))})
				}
				list[at].Content, list[at].Status = cmp.Or(item.Content, list[at].Content), cmp.Or(item.Status, list[at].Status)
			}
			return putJSON(g.data, todosFile, wrap(e, "TodoWrite", todoList{list}))
		})
	},
}

type replacement struct {
	Old string `json:"old_string,omitempty"`
	New string `json:"new_string,omitempty"`
}

type modification struct {
	Path    string  `json:"file_path"`
	Content *string `json:"content,omitempty"`
	replacement
	Edits []replacement `json:"edits,omitempty"`
}

// saveModification keeps the latest edit for the tools that read tdd-guard's folder.
func (g *guard) saveModification() error {
	if !g.inherited || len(g.e.Files) == 0 {
		return nil
	}
	file, tool := g.e.Files[0], "Write"
	input := modification{Path: file.Path, Content: file.Content}
	for _, r := range file.Replacements {
		tool, input.Edits = "MultiEdit", append(input.Edits, replacement{r.Old, r.New})
	}
	if len(input.Edits) == 1 {
		tool, input.replacement, input.Edits = "Edit", input.Edits[0], nil
	}
	return putJSON(g.data, modificationsFile, wrap(g.e, tool, input))
}

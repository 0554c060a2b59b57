package checks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hostpath"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/evidence"
	"github.com/gatehouse/gatehouse/checks/internal/project"
)

// Workspace says where a request is made.
type Workspace struct {
	// Dir is any folder of the project. Relative paths start there.
	Dir string
	// Home, if set, confines a request to the project that holds that folder and
	// to its other worktrees. Set it when the arguments come from an agent. A
	// relative or empty Dir then starts at Home.
	Home string
	// Conversation identifies the caller's conversation. Failing that, Call is the
	// id of a tool call whose conversation the hook has seen. With neither, the
	// test runs of all conversations count.
	Conversation, Call string
}

// Root returns the root of the project.
func (w Workspace) Root(ctx context.Context) (string, error) {
	e, err := w.open(ctx)
	if err != nil {
		return "", err
	}
	defer e.Close()
	return e.Project().Root, nil
}

func (w Workspace) open(ctx context.Context) (*event.Event, error) {
	if len(w.Dir) > hostpath.Longest {
		return nil, hostpath.ErrTooLong
	}
	dir, err := filepath.Abs(project.Join(w.Home, w.Dir))
	if err != nil {
		return nil, err
	}
	if w.Home != "" && !project.Open(ctx, w.Home, "").Reaches(dir) {
		return nil, fmt.Errorf("dir %q is outside this project and its worktrees", w.Dir)
	}
	if !project.IsDir(dir) {
		return nil, fmt.Errorf("dir %q is not a folder", w.Dir)
	}
	e := event.New(ctx, gate.Action{Dir: project.Real(dir), Conversation: w.Conversation}, false)
	if w.Conversation == "" && w.Call != "" {
		e.Conversation = evidence.ConversationOf(project.Open(ctx, cmp.Or(w.Home, dir), ""), w.Call)
		e.Conversation = cmp.Or(e.Conversation, evidence.ConversationOf(e.Project(), w.Call))
	}
	return e, nil
}

// file resolves a file argument from Dir or, if nothing is there, from the root.
func (w Workspace) file(e *event.Event, name string) (string, error) {
	if name == "" {
		return "", nil
	}
	if len(name) > hostpath.Longest {
		return "", hostpath.ErrTooLong
	}
	p := e.Project()
	path := project.Join(e.Dir, name)
	if !project.Exists(path) && (w.Home != "" || project.Exists(p.Abs(name))) {
		path = p.Abs(name)
	}
	if w.Home != "" && !p.Holds(path) {
		return "", fmt.Errorf("%q is outside this project; for a file in another worktree, give that worktree as dir", name)
	}
	return p.Rel(filepath.Join(project.Real(filepath.Dir(path)), filepath.Base(path))), nil
}

// request opens the workspace for one call that takes a file.
func request[T any](ctx context.Context, w Workspace, file string, do func(e *event.Event, file string) (T, error)) (T, error) {
	var none T
	e, err := w.open(ctx)
	if err != nil {
		return none, err
	}
	defer e.Close()
	if file, err = w.file(e, file); err != nil {
		return none, err
	}
	result, err := do(e, file)
	if err != nil {
		return none, errors.New(describe(err))
	}
	return result, nil
}

// confirm completes and logs the verdict of a request that changed something.
func confirm(e *event.Event, name, request string, verdict *gate.Verdict, err error) error {
	if err == nil {
		*verdict = decide(e, name, request, false, func() (gate.Verdict, error) { return *verdict, nil })
	}
	return err
}

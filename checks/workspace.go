package checks

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/hostpath"
	"github.com/gatehouse/gatehouse/checks/internal/event"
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
	return inspect(ctx, w, func(e *event.Event) (string, error) { return e.Project().Root, nil })
}

// IsInProject reports whether Dir is in a git repository, or in a folder that gatehouse or the host treats as a project.
func (w Workspace) IsInProject(ctx context.Context) bool {
	isMarked, _ := inspect(ctx, w, func(e *event.Event) (bool, error) { return e.Project().Marked, nil })
	return isMarked
}

// misplacedError explains an [event.Event.Misplaced] request.
func misplacedError(e *event.Event) error {
	return fmt.Errorf("%s is in no project. Give the project's folder as dir if it is below that one, "+
		"or start the server in the project", e.Dir)
}

// request opens the workspace for one call.
func request[T any](ctx context.Context, w Workspace, answer func(*event.Event) (T, error)) (T, error) {
	return serve(ctx, w, event.Request, answer)
}

// inspect is [request] for a call that writes nothing.
func inspect[T any](ctx context.Context, w Workspace, answer func(*event.Event) (T, error)) (T, error) {
	return serve(ctx, w, event.Inspect, answer)
}

// requestOnFile is [request] for a call that takes a file. answer gets its path from the root.
func requestOnFile[T any](ctx context.Context, w Workspace, name string, answer func(*event.Event, string) (T, error)) (T, error) {
	return request(ctx, w, func(e *event.Event) (T, error) {
		file, err := w.resolveFile(e, name)
		if err != nil {
			var none T
			return none, err
		}
		return answer(e, file)
	})
}

func serve[T any](ctx context.Context, w Workspace, mode event.Mode, answer func(*event.Event) (T, error)) (T, error) {
	var none T
	e, err := w.open(ctx, mode)
	if err != nil {
		return none, err
	}
	defer e.Close()
	result, err := answer(e)
	if err := cmp.Or(err, e.SaveMemory()); err != nil {
		return none, printableError{err}
	}
	return result, nil
}

// printableError makes an error's text safe to show, and keeps its cause for errors.Is.
type printableError struct{ cause error }

func (p printableError) Error() string { return describe(p.cause) }
func (p printableError) Unwrap() error { return p.cause }

func (w Workspace) open(ctx context.Context, mode event.Mode) (*event.Event, error) {
	if len(w.Dir) > hostpath.Longest {
		return nil, hostpath.ErrTooLong
	}
	dir, err := filepath.Abs(project.Join(w.Home, w.Dir))
	if err != nil {
		return nil, err
	}
	if w.Home != "" && !project.Open(ctx, w.Home, "", project.ReadOnly).Reaches(dir) {
		return nil, fmt.Errorf("dir %q is outside this project and its worktrees", w.Dir)
	}
	if !project.IsDir(dir) {
		return nil, fmt.Errorf("dir %q is not a folder", w.Dir)
	}
	e := event.New(ctx, gate.Action{Dir: project.Real(dir), Conversation: w.Conversation}, mode)
	e.Misplaced = w.Home != "" && !e.Project().Marked
	if w.Conversation == "" && w.Call != "" {
		// The hook noted the call where the agent was working, which may be either project.
		home := project.Open(ctx, cmp.Or(w.Home, dir), "", project.ReadOnly)
		e.Conversation = cmp.Or(conversationOf(home, w.Call), conversationOf(e.Project(), w.Call))
	}
	return e, nil
}

// resolveFile finds a file argument from Dir or, if nothing is there, from the root.
func (w Workspace) resolveFile(e *event.Event, name string) (string, error) {
	if name == "" {
		return "", nil
	}
	if len(name) > hostpath.Longest {
		return "", hostpath.ErrTooLong
	}
	p := e.Project()
	fromAgent := w.Home != ""
	path := project.Join(e.Dir, name)
	if !project.Exists(path) && (fromAgent || project.Exists(p.Abs(name))) {
		path = p.Abs(name)
	}
	if fromAgent && !p.Contains(path) {
		return "", fmt.Errorf("%q is outside this project; for a file in another worktree, give that worktree as dir", name)
	}
	// The file itself may be a link, and keeps its name.
	folder := project.Real(filepath.Dir(path))
	if !fromAgent && !project.Contains(p.Top(), filepath.Clean(path)) {
		p.Admit(folder)
	}
	return p.Rel(filepath.Join(folder, filepath.Base(path))), nil
}

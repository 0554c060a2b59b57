package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks/internal/child"
)

// programDeadline is well inside the time that a host gives a hook.
const programDeadline = 5 * time.Second

// pathsPerCommand keeps a command line within Windows' limit.
const pathsPerCommand = 200

// ErrNoProgram means that the answer needs the git program, which is not installed.
var ErrNoProgram = errors.New("the git program is needed for this and is not on PATH")

// errNo is git's exit status 1, which the commands used here give for "no such thing".
var errNo = errors.New("git found nothing")

// Set inside git's own hooks, these would point every command at that hook's repository.
var redirectingVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_LITERAL_PATHSPECS"}

func hasProgram() bool {
	_, err := exec.LookPath("git")
	return err == nil
}

func (r *Repo) run(args ...string) (string, error) { return r.feed("", args...) }

func (r *Repo) feed(stdin string, args ...string) (string, error) {
	return r.feedWithin(programDeadline, stdin, args...)
}

func (r *Repo) feedWithin(deadline time.Duration, stdin string, args ...string) (string, error) {
	if r.gaveUp != nil {
		return "", r.gaveUp
	}
	ctx, cancel := context.WithTimeout(r.ctx, deadline)
	defer cancel()
	cmd := child.Command(ctx, r.Top, append([]string{"git", "--no-optional-locks"}, args...)...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(redirectingVariables, name)
	}), "GIT_NO_LAZY_FETCH=1", "GIT_TERMINAL_PROMPT=0")
	cmd.Stdin = strings.NewReader(stdin)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr

	switch err := cmd.Run(); {
	case err == nil:
		return strings.TrimSuffix(stdout.String(), "\n"), nil
	case errors.Is(err, exec.ErrNotFound):
		return "", ErrNoProgram
	case ctx.Err() != nil:
		r.gaveUp = fmt.Errorf("git did not answer within %s", deadline)
		return "", r.gaveUp
	case cmd.ProcessState != nil && cmd.ProcessState.ExitCode() == 1 && stderr.Len() == 0:
		return "", errNo
	default:
		complaint, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
		return "", fmt.Errorf("git failed (%w): %s", err, complaint)
	}
}

// lookUp runs a command for which finding nothing is an answer, given as "".
func (r *Repo) lookUp(args ...string) (string, error) {
	out, err := r.run(args...)
	if errors.Is(err, errNo) {
		return "", nil
	}
	return out, err
}

// listFor runs a command that takes paths and prints NUL-separated records.
func (r *Repo) listFor(paths []string, args ...string) ([]string, error) {
	var all []string
	for chunk := range slices.Chunk(paths, pathsPerCommand) {
		out, err := r.run(slices.Concat([]string{"--literal-pathspecs"}, args, []string{"--"}, chunk)...)
		if err != nil {
			return nil, err
		}
		all = append(all, records(out)...)
	}
	return all, nil
}

func records(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}

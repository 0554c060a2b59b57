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
	"github.com/gatehouse/gatehouse/checks/timelimit"
)

// pathsPerCommand keeps a command line within Windows' limit.
const pathsPerCommand = 200

// ErrNoProgram means that the answer needs the git program, which is not installed.
var ErrNoProgram = errors.New("the git program is needed for this and is not on PATH")

// errNothingFound is git's exit status 1, which the commands used here give for "no such thing".
var errNothingFound = errors.New("git found nothing")

// errCancelled means that the caller gave up, as when the server's client goes away.
var errCancelled = errors.New("the call was cancelled before git answered")

// hookVariables are set inside git's own hooks. They would point every command at that hook's repository.
var hookVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_LITERAL_PATHSPECS",
}

func hasProgram() bool {
	_, err := exec.LookPath("git")
	return err == nil
}

// run runs git at the top of the worktree, and returns its output without the last newline.
func (r *Repo) run(args ...string) (string, error) {
	return r.runWithInput(timelimit.Git, "", args...)
}

func (r *Repo) runWithInput(timeout time.Duration, input string, args ...string) (string, error) {
	if r.timeoutErr != nil {
		return "", r.timeoutErr
	}
	ctx, cancel := context.WithTimeout(r.ctx, timeout)
	defer cancel()

	var stdout, stderr bytes.Buffer
	searchPath := child.PathOutside(r.Top)
	cmd := searchPath.Command(ctx, r.Top, append([]string{"git", "--no-optional-locks"}, args...)...)
	cmd.Env = append(programEnvironment(), searchPath.Variable())
	cmd.Stdin = strings.NewReader(input)
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	err := cmd.Run()

	exitedWithOne := cmd.ProcessState != nil && cmd.ProcessState.ExitCode() == 1
	switch {
	case err == nil:
		return strings.TrimSuffix(stdout.String(), "\n"), nil
	case errors.Is(err, exec.ErrNotFound):
		return "", ErrNoProgram
	case errors.Is(ctx.Err(), context.Canceled):
		r.timeoutErr = errCancelled
		return "", r.timeoutErr
	case ctx.Err() != nil:
		r.timeoutErr = fmt.Errorf("git did not answer within %s", timeout)
		return "", r.timeoutErr
	case exitedWithOne && stderr.Len() == 0:
		return "", errNothingFound
	default:
		firstLine, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
		return "", fmt.Errorf("git failed (%w): %s%s", err, firstLine, r.partialCloneHint())
	}
}

// partialCloneHint says how to get the folders that a clone left out, since git may not fetch them here.
func (r *Repo) partialCloneHint() string {
	for _, remote := range r.localConfig.Section("remote").Subsections {
		if strings.Contains(remote.Option("partialCloneFilter"), "tree:") {
			return "; this clone leaves out the folders of older commits, so run: git fetch --refetch --filter=blob:none " + remote.Name
		}
	}
	return ""
}

func programEnvironment() []string {
	environment := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(hookVariables, name)
	})
	// git must not use the network or wait for a password.
	return append(environment, "GIT_NO_LAZY_FETCH=1", "GIT_TERMINAL_PROMPT=0")
}

// runLookup runs a command for which finding nothing is not an error. It then returns "".
func (r *Repo) runLookup(args ...string) (string, error) {
	out, err := r.run(args...)
	if errors.Is(err, errNothingFound) {
		return "", nil
	}
	return out, err
}

// runOnPaths runs a command that takes paths and prints NUL-separated records. With no paths, it runs nothing.
func (r *Repo) runOnPaths(paths []string, args ...string) ([]string, error) {
	var records []string
	for chunk := range slices.Chunk(paths, pathsPerCommand) {
		out, err := r.run(slices.Concat([]string{"--literal-pathspecs"}, args, []string{"--"}, chunk)...)
		if err != nil {
			return nil, err
		}
		records = append(records, splitAtNUL(out)...)
	}
	return records, nil
}

// splitAtNUL splits the output of a command that was given -z.
func splitAtNUL(out string) []string {
	return slices.DeleteFunc(strings.Split(out, "\x00"), func(record string) bool { return record == "" })
}

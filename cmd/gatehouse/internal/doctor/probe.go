package doctor

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/hosts"
	"github.com/gatehouse/gatehouse/checks/textfile"
	"github.com/gatehouse/gatehouse/checks/timelimit"
)

// protectedFile is a file that the gates never let an agent remove.
const protectedFile = ".isdlc/state.json"

// These are what a hook says when it does not find hookshim.
var (
	errNoPackage = errors.New("gatehouse is not installed")
	errNoProgram = errors.New("gatehouse is not on PATH")
)

// npmAdvice is for settings that do not find the npm package.
func npmAdvice() string {
	return "run npm install, and then " + advice.Command("init") + " if the package has a new name"
}

// probeHook starts a hook as its host would, with a call that it must deny. source names the hook's file in messages.
func (c *checker) probeHook(source string, entry gjson.Result) {
	start := time.Now()
	err := c.expectDenial(entry)
	if err == nil {
		elapsed := time.Since(start).Round(time.Millisecond)
		c.pass("hook", fmt.Sprintf("the command in %s blocked a test call in %s", source, elapsed))
		return
	}
	fix := "correct the command and quote a path that has spaces, or run " + advice.Command("uninstall") + " and then " + advice.Command("init")
	_, didNotStart := errors.AsType[*exec.ExitError](err)
	switch {
	case errors.Is(err, errNoPackage):
		fix = npmAdvice()
	case didNotStart && strings.Contains(entry.Get("command").Str, "gatehouse/"):
		fix = "run " + advice.Command("init") + " again, which writes the launcher, and commit that as an executable file"
	case errors.Is(err, errNoProgram) || !isOnPath("hookshim"):
		fix = "put hookshim on PATH"
	}
	c.fail("hook", fmt.Sprintf("the command in %s does not block: %v", source, err), fix)
}

// expectDenial asks a hook about removing the protected file of a scratch project.
func (c *checker) expectDenial(entry gjson.Result) error {
	scratch, err := os.MkdirTemp("", "gatehouse-doctor-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := textfile.Replace(filepath.Join(scratch, protectedFile), []byte("{}")); err != nil {
		return err
	}
	payload, err := shellPayload(c.host, scratch, "rm "+protectedFile)
	if err != nil {
		return err
	}

	ctx, cancel := context.WithTimeout(c.ctx, timelimit.Probe)
	defer cancel()
	var stderr bytes.Buffer
	cmd := c.hookCommand(ctx, entry)
	cmd.Stdin = bytes.NewReader(payload)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("it gave no answer within %s", timelimit.Probe)
	case err != nil:
		return fmt.Errorf("%w: %.200s", err, strings.TrimSpace(stderr.String()))
	case len(output) == 0:
		return errors.New("it says nothing, as it does when hookshim is not found or is given another --host")
	case bytes.Contains(output, []byte(errNoPackage.Error())):
		return errNoPackage
	case bytes.Contains(output, []byte(errNoProgram.Error())):
		return errNoProgram
	case !json.Valid(output):
		return fmt.Errorf("it prints more than JSON, so the host ignores it: %.100q", output)
	case !bytes.Contains(output, []byte(`"deny"`)):
		return fmt.Errorf("it answers %.200s", output)
	}
	return nil
}

// shellPayload is what a host sends to a hook before it runs a shell command.
func shellPayload(host *hosts.Host, dir, command string) ([]byte, error) {
	var payload struct {
		Event string `json:"hook_event_name"`
		Tool  string `json:"tool_name"`
		Dir   string `json:"cwd"`
		Input struct {
			Command string `json:"command"`
		} `json:"tool_input"`
	}
	payload.Event = host.Events.BeforeTool
	payload.Dir = dir
	payload.Input.Command = command
	for _, tool := range host.Tools {
		if tool.Role == hosts.RunCommand {
			payload.Tool = tool.Name
			break
		}
	}
	return json.Marshal(payload)
}

// hookCommand prepares a hook to run. A hook with "args" is started directly, and any other by a shell.
func (c *checker) hookCommand(ctx context.Context, entry gjson.Result) *exec.Cmd {
	if !entry.Get("args").IsArray() {
		return c.shellHook(ctx, entry)
	}
	argv := []string{entry.Get("command").Str}
	for _, arg := range entry.Get("args").Array() {
		argv = append(argv, arg.String())
	}
	return c.hostCommand(ctx, argv)
}

// hostCommand prepares a program to run as a host would run it: in the root, with the variables that name the root.
func (c *checker) hostCommand(ctx context.Context, argv []string) *exec.Cmd {
	// Claude Code expands its variable itself, even where there is no shell.
	placeholder := "${" + hosts.Claude.ProjectDirVariable + "}"
	var expanded []string
	for _, arg := range argv {
		expanded = append(expanded, strings.ReplaceAll(arg, placeholder, c.root))
	}
	cmd := exec.CommandContext(ctx, expanded[0], expanded[1:]...)
	cmd.Dir = c.root
	cmd.WaitDelay = time.Second
	cmd.Env = os.Environ()
	for _, host := range hosts.All {
		if host.ProjectDirVariable != "" {
			cmd.Env = append(cmd.Env, host.ProjectDirVariable+"="+c.root)
		}
	}
	return cmd
}

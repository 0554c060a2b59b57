// Package hookshim answers a host's hook calls. It turns the host's payload into an action,
// asks the engine, and turns the verdict into the host's reply.
package hookshim

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/timelimit"
)

const usage = `hookshim enforces gatehouse's gates. An agent's host starts it, with a hook's payload on stdin.

  hookshim [--host NAME]

The host is told from the payload, unless it is named as one of %s.
To install it, run gatehouse init. To see its verdict on a payload, run gatehouse explain.
`

// Run answers one hook call. It takes the arguments --host NAME and --help, and ignores any other.
//
// It writes only protocol to stdout, and nothing at all for a plain pass. It returns no error,
// because an exit status of 2 would block the call and any other would hide the cause.
// Work that passes the time limit is not stopped, so the process should end when Run returns.
func Run(args []string, stdin io.Reader, stdout io.Writer) {
	if slices.Contains(args, "--help") || slices.Contains(args, "-h") {
		_, _ = fmt.Fprintf(stdout, usage, hostNames())
		return
	}
	// "claude-code" is accepted for "claude".
	hostName := strings.TrimSuffix(hostFlag(args), "-code")

	replies := make(chan []any, 1)
	go func() {
		defer func() {
			cause := recover()
			if cause != nil {
				err := fmt.Errorf("a fault in gatehouse itself: %v", cause)
				replies <- commonReply(hookCall{}, couldNotRead(err)).lines()
			}
		}()
		replies <- answer(stdin, hostName)
	}()

	select {
	case lines := <-replies:
		writeLines(stdout, lines)
	case <-time.After(timelimit.Hook + time.Second):
		// Some work ignores its context, such as reading from a network drive that does not answer.
		message := fmt.Sprintf("gatehouse: Could not check: there was no answer within %s", timelimit.Hook)
		writeLines(stdout, reply{SystemMessage: message}.lines())
	}
}

// Explain returns the verdict that [Run] would act on, and changes nothing.
// dir is the working directory for a payload that gives none.
func Explain(stdin io.Reader, dir string) gate.Verdict {
	call, err := readCall(stdin, "", dir)
	if err != nil {
		return couldNotRead(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), timelimit.Hook)
	defer cancel()
	return checks.Explain(ctx, call.Action)
}

func answer(stdin io.Reader, hostName string) []any {
	call, err := readCall(stdin, hostName, ".")
	if err != nil {
		return cmp.Or(call.adapter, claudeAdapter).respond(hookCall{}, couldNotRead(err))
	}
	ctx, cancel := context.WithTimeout(context.Background(), timelimit.Hook)
	defer cancel()
	verdict := checks.Dispatch(ctx, call.Action)
	return call.adapter.respond(call, verdict)
}

// hostFlag returns the value of --host, or "" if it is not given.
func hostFlag(args []string) string {
	for i, arg := range args {
		if value, ok := strings.CutPrefix(arg, "--host="); ok {
			return value
		}
		if arg == "--host" && i+1 < len(args) {
			return args[i+1]
		}
	}
	return ""
}

func couldNotRead(err error) gate.Verdict {
	message := fmt.Sprintf("Could not check: the hook's input could not be read: %.300s", err)
	return gate.Verdict{Outcome: gate.Unknown, Gate: "hookshim", Message: gate.Printable(message), Warnings: []string{}}
}

// Package hookshim is the hook door: it turns a host's payload into an action,
// asks the engine, and turns the verdict into the host's reply.
package hookshim

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/gate"
)

// deadline is shorter than the timeout that init gives the hook. A host lets
// a call through in silence when a hook times out; we would rather say so.
const deadline = 55 * time.Second

const usage = `hookshim enforces gatehouse's gates. An agent's host starts it, with a hook's payload on stdin.

  hookshim [--host NAME]

The host is told from the payload, unless it is named as one of %s.
To install it, run gatehouse init. To see its verdict on a payload, run gatehouse explain.
`

// Run answers one hook call. Its only argument is --host NAME, and it passes over any other but --help.
//
// It writes only protocol to stdout, and nothing at all for a plain pass. It has no way
// to fail, because an exit status of 2 would block the call and any other would hide the cause.
// Work that outlasts the deadline is left behind, so the process should end when Run returns.
func Run(args []string, stdin io.Reader, stdout io.Writer) {
	if slices.Contains(args, "--help") || slices.Contains(args, "-h") {
		_, _ = fmt.Fprintf(stdout, usage, hostNames())
		return
	}
	_, named, _ := strings.Cut(strings.Join(args, "=")+"=", "--host=")
	hostName, _, _ := strings.Cut(named, "=")
	replies := make(chan reply, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				replies <- replyTo(hookCall{}, couldNotRead(fmt.Errorf("a fault in gatehouse itself: %v", cause)))
			}
		}()
		replies <- replyTo(answer(stdin, strings.TrimSuffix(hostName, "-code"), ".", checks.Dispatch))
	}()
	select {
	case r := <-replies:
		write(stdout, r)
	case <-time.After(deadline + time.Second):
		// Not everything heeds a context: a file on a dead network drive does not.
		write(stdout, reply{SystemMessage: fmt.Sprintf("gatehouse: Could not check: there was no answer within %s", deadline)})
	}
}

// Explain returns the verdict that [Run] would act on, and changes nothing.
// dir stands in for a working directory that the payload does not give.
func Explain(stdin io.Reader, dir string) gate.Verdict {
	_, verdict := answer(stdin, "", dir, checks.Explain)
	return verdict
}

func answer(stdin io.Reader, hostName, dir string, dispatch func(context.Context, gate.Action) gate.Verdict) (hookCall, gate.Verdict) {
	data, err := readPayload(stdin)
	if err != nil {
		return hookCall{}, couldNotRead(err)
	}
	call, err := understand(data, hostName, dir)
	if err != nil {
		return hookCall{}, couldNotRead(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), deadline)
	defer cancel()
	return call, dispatch(ctx, call.Action)
}

func readPayload(stdin io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(stdin, payloadLimit+1))
	switch {
	case len(data) > payloadLimit:
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", payloadLimit>>20)
	case err == nil && len(bytes.TrimSpace(data)) == 0:
		return nil, errors.New("it is empty")
	}
	return bytes.TrimPrefix(data, []byte("\ufeff")), err
}

func couldNotRead(err error) gate.Verdict {
	message := gate.Printable(fmt.Sprintf("Could not check: the hook's input could not be read: %.300s", err))
	return gate.Verdict{Outcome: gate.Unknown, Gate: "hookshim", Message: message, Warnings: []string{}}
}

func replyTo(call hookCall, verdict gate.Verdict) reply {
	if call.host == nil {
		return commonReply(call, verdict)
	}
	return call.host.reply(call, verdict)
}

func write(stdout io.Writer, r reply) {
	if r != (reply{}) {
		encoder := json.NewEncoder(stdout)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(r) // there is nobody left to tell
	}
}

//go:build !linux

package hosttest

import (
	"errors"
	"os/exec"
)

var errNoNamespaces = errors.New("hosts can be kept off the network only on Linux; unset " + toolsVariable)

func isolate(*exec.Cmd) error { return errNoNamespaces }

func raiseLoopback() error { return errNoNamespaces }

package hosttest

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const (
	toolsVariable = "GATEHOUSE_TOOLS"
	// restartedVariable only ends the recursion. It is never taken as proof of isolation.
	restartedVariable = "GATEHOUSE_HOSTTEST_RESTARTED"
)

func TestMain(m *testing.M) {
	var err error
	switch {
	case os.Getenv(toolsVariable) == "":
		m.Run()
	case os.Getenv(restartedVariable) == "":
		err = restartIsolated()
	default:
		if err = prepareNetwork(); err == nil {
			testbed.Main(m)
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "hosttest:", err)
		os.Exit(1)
	}
}

func restartIsolated() error {
	// The binaries are built after the restart, when a missing module can no longer be fetched.
	if out, err := exec.Command("go", "list", "-deps", "../../gatehouse", "../../hookshim").CombinedOutput(); err != nil {
		return fmt.Errorf("fetching modules: %w\n%s", err, out)
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	tests := exec.Command(self, os.Args[1:]...)
	tests.Env = append(os.Environ(), restartedVariable+"=1")
	tests.Stdout, tests.Stderr = os.Stdout, os.Stderr
	if err := isolate(tests); err != nil {
		return err
	}
	if err := tests.Start(); err != nil {
		return fmt.Errorf("cannot make a network namespace; allow user namespaces or unset %s: %w", toolsVariable, err)
	}
	return tests.Wait()
}

func prepareNetwork() error {
	if err := checkOnlyLoopback(); err != nil {
		return err
	}
	return raiseLoopback()
}

func checkOnlyLoopback() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, found := range interfaces {
		if found.Flags&net.FlagLoopback == 0 {
			err = errors.Join(err, fmt.Errorf("refusing to start a host beside the network interface %s", found.Name))
		}
	}
	return err
}

// toolsFolder returns where the pinned packages are installed, or skips the test.
func toolsFolder(tb testing.TB) string {
	tb.Helper()
	folder := os.Getenv(toolsVariable)
	if folder == "" {
		tb.Skipf("%s is not set; .ci/run installs the hosts and sets it", toolsVariable)
	}
	if _, err := os.Stat(filepath.Join(folder, "node_modules")); err != nil || !filepath.IsAbs(folder) {
		tb.Fatalf("%s=%s: want the absolute path of a folder with .ci/tools/package.json installed", toolsVariable, folder)
	}
	return folder
}

package child

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/windows"
)

const roleVariable = "CHILD_TEST_ROLE"

// TestMain lets the test's own program be the one that a batch file starts.
func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "echo":
		_ = json.NewEncoder(os.Stdout).Encode(os.Args[1:])
	case "sleep":
		fmt.Println(os.Getpid())
		time.Sleep(time.Minute)
	default:
		m.Run()
	}
}

// launcher writes a batch file that passes its arguments on, as npm.cmd does.
func launcher(t *testing.T) string {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "my launcher.cmd")
	if err := os.WriteFile(path, []byte(`@"`+self+`" %*`+"\r\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestABatchFileGetsItsArgumentsAsText(t *testing.T) {
	var output strings.Builder
	job := Job{Env: append(os.Environ(), roleVariable+"=echo"), Output: &output}
	want := []string{"a b", "a&echo", "a|b", "a>b", "-run=a,b", `a b\`, "", `say "a&b"`}
	if _, err := job.Run(t.Context(), append([]string{launcher(t)}, want...)...); err != nil {
		t.Fatal(err)
	}
	var got []string
	if err := json.Unmarshal([]byte(output.String()), &got); err != nil || !slices.Equal(got, want) {
		t.Errorf("it printed %s, want %q", output.String(), want)
	}
	if _, err := job.Run(t.Context(), launcher(t), "%PATH%"); err == nil {
		t.Error("a variable was passed to cmd")
	}
}

// cancelOnWrite keeps what is written, and then cancels.
type cancelOnWrite struct {
	text   string
	cancel func()
}

func (c *cancelOnWrite) Write(data []byte) (int, error) {
	c.text += string(data)
	c.cancel()
	return len(data), nil
}

func TestCancellingEndsTheProgramsChildren(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	output := &cancelOnWrite{cancel: cancel}
	job := Job{Env: append(os.Environ(), roleVariable+"=sleep"), Output: output}
	if _, err := job.Run(ctx, launcher(t)); err != nil {
		t.Fatal(err)
	}
	id, err := strconv.Atoi(strings.TrimSpace(output.text))
	if err != nil {
		t.Fatal(err)
	}
	process, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(id))
	if err != nil {
		return // It is gone.
	}
	defer windows.CloseHandle(process)
	const milliseconds = 10_000
	if event, _ := windows.WaitForSingleObject(process, milliseconds); event != windows.WAIT_OBJECT_0 {
		t.Error("the child is still running")
	}
}

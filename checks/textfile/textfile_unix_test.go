//go:build unix

package textfile

import (
	"os"
	"testing"
)

func TestADeviceIsNotRead(t *testing.T) {
	if _, err := Read(os.DevNull, 100); err == nil {
		t.Errorf("%s was read as a text file", os.DevNull)
	}
}

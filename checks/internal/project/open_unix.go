//go:build unix

package project

import (
	"os"
	"syscall"
)

// openUnlessLink spares a look at the file before it is opened.
func openUnlessLink(path string) (*os.File, error) {
	return os.OpenFile(path, readFlags|syscall.O_NOFOLLOW, 0)
}

package textfile

import (
	"errors"
	"time"

	"golang.org/x/sys/windows"
)

// whenFree tries again while a file is busy. Windows refuses to replace a file that a reader
// or a virus scanner has open, and to open one that is being replaced.
func whenFree(use func() error) error {
	const longestWait = 2 * time.Second
	deadline := time.Now().Add(longestWait)
	for {
		err := use()
		isBusy := errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
		if !isBusy || time.Now().After(deadline) {
			return err
		}
		time.Sleep(5 * time.Millisecond)
	}
}

//go:build unix

package textfile

// whenFree has nothing to wait for, because an open file can be replaced.
func whenFree(use func() error) error { return use() }

// Peak runs a program and prints its peak memory in KiB. On Linux a child inherits
// its parent's peak, so the parent must be this small.
package main

import (
	"os"
	"syscall"
)

func main() {
	child, err := os.StartProcess(os.Args[1], os.Args[1:], &os.ProcAttr{Files: []*os.File{os.Stdin, os.Stdout, os.Stderr}})
	if err != nil {
		panic(err)
	}
	state, _ := child.Wait()
	println(state.SysUsage().(*syscall.Rusage).Maxrss)
}

// Hookshim enforces gatehouse's gates as a hook: payload on stdin, reply on stdout, exit status 0.
package main

import (
	"os"

	"github.com/gatehouse/gatehouse/hookshim"
)

func main() { hookshim.Run(os.Args[1:], os.Stdin, os.Stdout) }

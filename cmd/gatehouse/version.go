package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// version is the one that the Go toolchain took from the module or its checkout.
func version() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

func (c *cli) version() *cobra.Command {
	type build struct {
		Version string `json:"version"`
	}
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			return show(c, build{version()}, nil, gate.Pass, func(b build) { c.out.Text("gatehouse " + b.Version) })
		},
	}
}

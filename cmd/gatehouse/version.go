package main

import (
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// releaseVersion is set by .ci/release. It ends with the commit.
var releaseVersion string

// version returns the release's version, or else the one that the Go toolchain recorded in the binary.
func version() string {
	if releaseVersion != "" {
		return releaseVersion
	}
	build, ok := debug.ReadBuildInfo()
	if ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

func (c *cli) versionCommand() *cobra.Command {
	type build struct {
		Version string `json:"version"`
	}
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  argCount(0, 0),
		RunE: func(*cobra.Command, []string) error {
			return show(c, build{Version: version()}, nil, gate.Pass, func(result build) {
				c.out.Text("gatehouse " + result.Version)
			})
		},
	}
}

// Package e2e tests gatehouse through its real doors: the built binaries and an MCP client.
package e2e

import (
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

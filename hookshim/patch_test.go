package hookshim

import (
	"path/filepath"
	"testing"

	"github.com/gatehouse/gatehouse/checks/gate"
)

func FuzzPatch(f *testing.F) {
	f.Add("*** Begin Patch\n*** Add File: a\n+x\n*** Update File: b\n*** Move to: c\n@@ f\n y\n-x\n+z\n*** Delete File: d\n*** End Patch")
	f.Fuzz(func(t *testing.T, patch string) {
		dir, _ := filepath.Abs(".")
		action := gate.Action{Dir: dir}
		call := toolCall{action: &action}
		call.readPatch(patch)
		if call.err == nil && len(action.Files) == 0 {
			t.Error("a patch was accepted that changes no file")
		}
		for _, file := range action.Files {
			if !filepath.IsAbs(file.Path) {
				t.Errorf("%q is not absolute", file.Path)
			}
		}
	})
}

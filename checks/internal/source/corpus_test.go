package source

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// TestOutlinesRealCode says how much of some folders can be outlined. Run it with -v:
//
//	GATEHOUSE_SOURCES=/usr/lib/ruby:/usr/share/php go test ./checks/internal/source -run RealCode -v
func TestOutlinesRealCode(t *testing.T) {
	folders := filepath.SplitList(os.Getenv("GATEHOUSE_SOURCES"))
	if len(folders) == 0 {
		t.Skip("GATEHOUSE_SOURCES names no folder")
	}
	for _, folder := range folders {
		files := 0
		outlined := 0
		err := filepath.WalkDir(folder, func(file string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() || LanguageOf(file) == nil {
				return err
			}
			text, err := os.ReadFile(file)
			if err != nil {
				return err
			}
			files++
			if _, err := Parse(file, string(text)); err != nil {
				t.Logf("%s: %v", file, err)
				return nil
			}
			outlined++
			return nil
		})
		if err != nil || outlined == 0 {
			t.Errorf("%s: nothing was outlined: %v", folder, err)
		}
		t.Logf("%s: %d of %d files are outlined", folder, outlined, files)
	}
}

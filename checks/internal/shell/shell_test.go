package shell

import (
	"path/filepath"
	"strings"
	"testing"
)

// FuzzShell checks that every write has a place, and that quoting makes any command mere text.
func FuzzShell(f *testing.F) {
	f.Add("cd a && cat > b <<'EOF' | tee -a c\ntext\nEOF")
	f.Add(`x=1; (sudo env A=b sed -i s/a/b/ "$x.go"; mv -t d {a,b}.go) 2>&1 & bash -c 'rm -r e; git checkout -- f'`)
	f.Add(`python -c "p = 'a'; open(p + '.json', 'w').write('')"; node -e 'fs.writeFileSync(path.join("a", "b"), "")'`)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, line string) {
		// A wildcard would search this machine.
		if strings.ContainsAny(line, "*?") {
			return
		}
		commands, _ := Parse(line, dir)
		for _, write := range Writes(commands) {
			if !filepath.IsAbs(write.Path) && !strings.HasPrefix(write.Path, Unknown) {
				t.Errorf("a write to %q", write.Path)
			}
		}
		echoed, _ := Parse("echo "+Quote(line), dir)
		if len(echoed) > 1 || len(Writes(echoed)) > 0 {
			t.Errorf("quoted text runs %+v", echoed)
		}
	})
}

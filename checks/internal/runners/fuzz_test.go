package runners

import (
	"strings"
	"testing"
)

func FuzzTaskFiles(f *testing.F) {
	f.Add("# a\ntest: build\n\t@go test \\\n\t\t./...\n\t-pytest\nbuild:\n\tgo build\n")
	f.Add("[tasks]\na = 'b'\n[tasks.test]\nrun = ['go test', \"pytest\"]\n")
	f.Add("tasks.test = '''\ngo test\npytest\n'''")
	f.Fuzz(func(t *testing.T, text string) {
		recipe := func(text, name string) string {
			recipe, _ := ReadRecipe("Makefile", text, name)
			return joinSteps(recipe.Commands)
		}
		task := func(text, name string) string {
			script, _ := miseScript(text, name)
			return script
		}
		for _, read := range []func(text, name string) string{recipe, task} {
			script := read(text, "test")
			windows := read(strings.ReplaceAll(text, "\n", "\r\n"), "test")
			if !strings.Contains(text, "\r") && windows != script {
				t.Errorf("with CRLF: %q, want %q", windows, script)
			}
		}
	})
}

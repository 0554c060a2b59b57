package cycletest

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// published is a Go module or an npm package that ships its tests.
type published struct {
	name, half, runner, versions string
}

const (
	goTest   = "go test"
	tape     = "npx tape"
	nodeTest = "node --test"
)

var packages = []published{
	{"minimist", tuned, tape, "0.0.5 0.0.6 0.0.7 0.0.8 0.0.9 0.0.10 0.1.0 0.2.0 1.0.0 1.1.0 1.1.1 1.1.2 1.1.3 1.2.0 1.2.2 1.2.3 1.2.5 1.2.6"},
	{"github.com/huandu/xstrings", tuned, goTest, "v1.3.1 v1.3.2 v1.4.0 v1.5.0 v1.6.0 v1.6.1 v1.6.2 v1.6.3 v1.6.4 v1.6.5 v1.6.6 v1.6.7 v1.6.8"},
	{"shell-quote", setAside, tape, "1.4.0 1.4.1 1.4.2 1.4.3 1.5.0 1.6.0 1.6.1 1.7.0 1.7.1 1.7.2 1.7.3 1.7.4 1.8.0 1.8.1 1.8.2 1.8.3 1.8.4 1.9.0 1.10.0 1.11.0 1.12.0"},
	{"github.com/hashicorp/go-version", setAside, goTest, "v1.0.0 v1.1.0 v1.2.0 v1.2.1 v1.3.0 v1.4.0 v1.6.0 v1.7.0 v1.8.0 v1.9.0"},
	{"fast-uri", tuned, tape, "3.0.1 3.0.2 3.0.3 3.0.4 3.0.5 3.0.6 3.1.0 3.1.1 3.1.2 3.1.3 3.1.4 3.1.5 3.1.6 3.1.7"},
	{"github.com/Masterminds/semver/v3", tuned, goTest, "v3.0.3 v3.1.0 v3.1.1 v3.2.0 v3.2.1 v3.3.0 v3.3.1 v3.4.0 v3.5.0"},
	{"traverse", tuned, tape, "0.6.1 0.6.3 0.6.5 0.6.6 0.6.7 0.6.8 0.6.9 0.6.10 0.6.11"},
	{"json-stable-stringify", tuned, tape, "0.0.0 0.0.1 0.1.0 0.1.1 0.1.2 0.1.3 1.0.0 1.0.1 1.0.2 1.1.0 1.1.1 1.2.0 1.2.1 1.3.0"},
	{"github.com/mattn/go-shellwords", setAside, goTest, "v1.0.10 v1.0.12 v1.0.13 v1.0.14 v1.0.15 v1.0.16 v1.0.17"},
	{"@fastify/error", tuned, nodeTest, "4.0.0 4.1.0 4.2.0 4.2.1 4.3.0 5.0.0"},
	{"fastq", setAside, tape, "1.7.0 1.8.0 1.9.0 1.10.0 1.10.1 1.11.0 1.11.1 1.12.0 1.13.0 1.14.0 1.15.0 1.16.0 1.17.0 1.17.1 1.18.0 1.19.0 1.19.1 1.20.0 1.20.1 1.20.2 1.20.3"},
	{"github.com/dustin/go-humanize", tuned, goTest, "v1.0.0 v1.0.1 v1.1.0"},
	{"qs", tuned, tape, "6.9.0 6.9.1 6.9.2 6.9.3 6.9.4 6.9.5 6.9.6 6.10.0 6.10.1 6.10.2 6.10.3 6.10.4 6.10.5 6.11.0 6.11.1 6.11.2 6.12.0 6.12.1 6.12.2 6.12.3 6.13.0 6.13.1 6.14.0 6.14.1"},
	{"github.com/google/uuid", tuned, goTest, "v1.1.2 v1.2.0 v1.3.0 v1.3.1 v1.4.0 v1.5.0 v1.6.0"},
	{"process-warning", setAside, nodeTest, "4.0.1 5.0.0 5.1.0 5.1.1 6.0.0"},
	{"github.com/mitchellh/mapstructure", tuned, goTest, "v1.3.2 v1.3.3 v1.4.0 v1.4.1 v1.4.2 v1.4.3 v1.5.0"},
	{"github.com/iancoleman/strcase", setAside, goTest, "v0.1.3 v0.2.0 v0.3.0"},
}

// npmTools are what the npm packages and their tests import.
const npmTools = `tape@5.9.0 reusify@1.0.4 jsonify@0.0.1 array-filter@1.0.0 array-map@0.0.0 array-reduce@0.0.0
	side-channel@1.1.0 iconv-lite@0.5.2 safer-buffer@2.1.2 es-value-fixtures@1.7.1 has-override-mistake@1.0.1
	uri-js@4.4.1 isarray@2.0.5 object-keys@1.1.1 which-typed-array@1.1.19 typedarray.prototype.slice@1.0.5`

var (
	testFile    = regexp.MustCompile(`_test\.go$|^test/[^/]*\.js$`)
	wantedInGo  = regexp.MustCompile(`^(_example/)?[^/]*\.go$`)
	wantedInNPM = regexp.MustCompile(`^(lib/|test/|examples/example|[^/.]*\.js$).*`)
)

func isTest(name string) bool { return testFile.MatchString(name) }

func isSource(name string) bool {
	isCode := path.Ext(name) == ".go" || path.Ext(name) == ".js"
	return isCode && !isTest(name) && !strings.HasPrefix(name, "test/") && !strings.Contains(name, "example")
}

func (p published) isGo() bool { return p.runner == goTest }

func (p published) shortName() string { return path.Base(strings.TrimSuffix(p.name, "/v3")) }

func command(t *testing.T, dir, name string, args ...string) []byte {
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	must(t, err)
	return out
}

func (p published) download(t *testing.T, work, version string) files {
	if p.isGo() {
		var module struct{ Dir string }
		must(t, json.Unmarshal(command(t, work, "go", "mod", "download", "-json", p.name+"@"+version), &module))
		project := readFolder(t, module.Dir, wantedInGo)
		project["go.mod"] = "module " + p.name + "\n\ngo 1.24\n"
		project["Makefile"] = "test:\n\tgo test ./...\n"
		return project
	}
	archive := filepath.Join(work, strings.NewReplacer("@", "", "/", "-").Replace(p.name)+"-"+version+".tgz")
	if _, err := os.Stat(archive); err != nil {
		args := []string{"pack", "--silent"}
		for each := range strings.FieldsSeq(p.versions) {
			args = append(args, p.name+"@"+each)
		}
		command(t, work, "npm", args...)
	}
	dir := t.TempDir()
	command(t, dir, "tar", "xzf", archive, "--strip-components=1")
	project := readFolder(t, dir, wantedInNPM)
	main := "index.js"
	for _, other := range []string{"lib/index.js", "queue.js"} {
		if project[main] == "" {
			main = other
		}
	}
	script := strings.TrimPrefix(p.runner, "npx ") + " test/*.js"
	project["package.json"] = "{\n  \"name\": \"" + p.name + "\",\n  \"main\": \"" + main + "\",\n  \"scripts\": {\n    \"test\": \"" + script + "\"\n  }\n}\n"
	return project
}

func readFolder(t *testing.T, dir string, wanted *regexp.Regexp) files {
	project := files{}
	folder := os.DirFS(dir)
	must(t, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !wanted.MatchString(name) {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		project[name] = string(data)
		return err
	}))
	return project
}

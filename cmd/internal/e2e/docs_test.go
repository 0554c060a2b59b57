package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// rowOf returns the first row of a table whose first cell has a name in backticks.
func rowOf(text, name string) string {
	return regexp.MustCompile("(?m)^\\| (`[^`\n]+`, )*`" + name + "[ `].*$").FindString(text)
}

func TestTheDocsListEveryToolAndArgument(t *testing.T) {
	t.Parallel()
	source := testbed.NewFolder(t).In(testbed.Source)
	for _, tool := range listTools(t) {
		row := rowOf(source.Read("docs/reference.md"), tool.Name)
		if row == "" {
			t.Errorf("%s is missing from the reference", tool.Name)
		}
		for name := range tool.InputSchema.Properties {
			if name != "dir" && !regexp.MustCompile("`"+name+"\\??`").MatchString(row) {
				t.Errorf("the reference lacks %s of %s", name, tool.Name)
			}
		}
		for _, key := range gjson.Get(source.Read("testdata/schemas/"+tool.Name+".json"), "outputSchema.properties.@keys").Array() {
			if !strings.Contains(source.Read("docs/reference.md"), key.Raw) {
				t.Errorf("the reference lacks %s in the result of %s", key.Raw, tool.Name)
			}
		}
	}
}

func TestTheReferenceListsEveryCommandAndFlag(t *testing.T) {
	t.Parallel()
	p := testbed.NewFolder(t)
	reference := p.In(testbed.Source).Read("docs/reference.md")
	completions := func(words ...string) []string {
		return regexp.MustCompile(`(?m)^(--)?[a-z][a-z-]+`).FindAllString(p.Gatehouse(append([]string{"__completeNoDesc"}, words...)...).Stdout, -1)
	}
	for _, command := range completions("") {
		row, parts := rowOf(reference, command), completions(command, "--")
		for _, verb := range completions(command, "") {
			parts = append(append(parts, verb), completions(command, verb, "--")...)
		}
		for _, part := range append(parts, command) {
			if command != "help" && command != "completion" && !strings.Contains(row+"--help --dir --json", part) {
				t.Errorf("the reference lacks %s of %s", part, command)
			}
		}
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	t.Parallel()
	source := testbed.NewFolder(t).In(testbed.Source)
	pages, _ := filepath.Glob(source.Path("docs/*.md"))
	for _, page := range append(pages, source.Path("README.md")) {
		for _, link := range regexp.MustCompile(`\]\(([\w./-]*)#?([\w-]*)\)`).FindAllStringSubmatch(source.Read(page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			text := strings.NewReplacer("-", " ", "'", "", "`", "", "?", "").Replace(strings.ToLower(source.Read(target)))
			if link[2] != "" && !strings.Contains(text, "# "+strings.ReplaceAll(link[2], "-", " ")+"\n") {
				t.Errorf("%s: %s leads nowhere", page, link[0])
			}
		}
	}
}

package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// codeBlock matches a fenced block, with the file name that may stand on a line of its own above it.
var codeBlock = regexp.MustCompile("(?s)(?:\n`([^`\n]+)`:\n)?\n```(\\w*)\n(.*?)```\n")

// TestTheWalkthroughIsTrue writes the page's files and runs its commands. A line "…" stands for any output.
func TestTheWalkthroughIsTrue(t *testing.T) {
	t.Parallel()
	p := testbed.NewFolder(t)
	p.Env = append(p.Env, testbed.GoCache(t))
	page := p.In(testbed.Source).Read("docs/walkthrough.md")
	commandsRun := 0
	for _, block := range codeBlock.FindAllStringSubmatch(page, -1) {
		file, language, text := block[1], block[2], block[3]
		if language != "console" {
			p.Write(file, text)
			continue
		}
		for _, step := range strings.Split("\n"+strings.TrimSuffix(text, "\n"), "\n$ ")[1:] {
			command, want, _ := strings.Cut(step, "\n")
			got := strings.TrimSpace(p.Run("", "sh", "-c", "exec 2>&1; "+command).Stdout)
			if !matchesOutput(want, got) {
				t.Errorf("$ %s\n%s\nEND", command, got)
			}
			commandsRun++
		}
	}
	if commandsRun == 0 {
		t.Error("the page has no commands")
	}
}

func matchesOutput(want, got string) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(want)), "…", ".*")
	return regexp.MustCompile("(?s)^" + pattern + "$").MatchString(got)
}

func TestTheOutputInTheREADMEIsFromTheWalkthrough(t *testing.T) {
	t.Parallel()
	source := testbed.NewFolder(t).In(testbed.Source)
	examples := 0
	for _, block := range codeBlock.FindAllStringSubmatch(source.Read("README.md"), -1) {
		if block[2] != "text" {
			continue
		}
		examples++
		if !strings.Contains(source.Read("docs/walkthrough.md"), block[3]) {
			t.Errorf("the walkthrough does not have:\n%s", block[3])
		}
	}
	if examples == 0 {
		t.Error("the README has no output")
	}
}

func TestThePictureOfTheDemoIsCurrent(t *testing.T) {
	t.Parallel()
	p := testbed.NewFolder(t)
	p.Env = append(p.Env, testbed.GoCache(t))
	picture := p.In(testbed.Source).Read("docs/demo.svg")
	shown := strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&").Replace(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(picture, " "))
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	if demo := words(p.Gatehouse("demo").Stdout); demo == "" || !strings.Contains(words(shown), demo) {
		t.Error("docs/demo.svg differs from the demo; run .ci/demo-svg")
	}
}

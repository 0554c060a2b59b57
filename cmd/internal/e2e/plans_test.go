package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// In testdata/plans, a line that names files ends in <!-- want MODIFY a.go, possible b.go -->.
var wantMark = regexp.MustCompile(` *<!-- want (.*) -->`)

func markedUpPlan(text string) (plan string, want []string) {
	for i, line := range strings.Split(text, "\n") {
		if mark := wantMark.FindStringSubmatch(line); mark != nil {
			for entry := range strings.SplitSeq(mark[1], ", ") {
				want = append(want, fmt.Sprintf("%d: %s", i+1, entry))
			}
		}
	}
	slices.Sort(want)
	return wantMark.ReplaceAllString(text, ""), want
}

func shownFiles(result testbed.Result) []string {
	var got []string
	for _, entry := range result.Get("files").Array() {
		got = append(got, fmt.Sprintf("%s: %s %s", entry.Get("line"), entry.Get("change"), entry.Get("path")))
	}
	for _, entry := range result.Get("possible").Array() {
		got = append(got, fmt.Sprintf("%s: possible %s", entry.Get("line"), entry.Get("path")))
	}
	slices.Sort(got)
	return got
}

// waysToSave are the forms in which editors and shells save the same text.
func waysToSave(text string) map[string]string {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	return map[string]string{
		"clean": text, "CRLF": crlf, "BOM": "\ufeff" + text, "UTF-16LE": little, "UTF-16BE": big,
		"no final newline": strings.TrimSuffix(text, "\n"),
	}
}

func TestMarkedUpPlansAreReadExactlyHoweverTheyAreSaved(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob(testbed.Testdata("plans/*.md"))
	if len(files) == 0 {
		t.Fatal("no plans")
	}
	p := testbed.NewFolder(t)
	for _, file := range files {
		plan, want := markedUpPlan(p.Read(file))
		for way, saved := range waysToSave(plan) {
			p.Write("plan.md", saved)
			if got := shownFiles(p.Gatehouse("plan", "show", "plan.md", "--json")); !slices.Equal(got, want) {
				t.Errorf("%s, %s: too many: %q; missing: %q", filepath.Base(file), way, without(got, want), without(want, got))
			}
		}
	}
}

func TestPlansPastALimitAreRefusedByName(t *testing.T) {
	t.Parallel()
	p := testbed.NewRepository(t, nil)
	for limit, plan := range map[string]string{
		"1024 KiB":              strings.Repeat("word ", 1<<18),
		"32 levels":             strings.Repeat("> - ", 17) + "Modify a.go",
		"250000 cells":          strings.Repeat("|a", 999) + "\n" + strings.Repeat("|-", 999) + strings.Repeat("\nb", 999),
		"5000 link definitions": strings.Repeat("[a]: b\n", 5001),
	} {
		p.Write("plan.md", plan)
		result := p.Gatehouse("check", "--plan", "plan.md", "--json")
		if result.Status != 2 || !strings.Contains(result.Get("message").String(), "limit of "+limit) {
			t.Errorf("past %s: status %d, %s", limit, result.Status, result.Get("message"))
		}
	}
}

func TestHardPlans(t *testing.T) {
	t.Parallel()
	p := testbed.NewFolder(t)
	var cases []struct {
		ID, Plan string
		Files    []string
		NotFiles []string `json:"not_files"`
	}
	if err := json.Unmarshal([]byte(p.Read(testbed.Testdata("plan-cases.json"))), &cases); err != nil || len(cases) == 0 {
		t.Fatal("no cases: ", err)
	}
	for _, c := range cases {
		p.Write("plan.md", c.Plan)
		firm := p.Gatehouse("plan", "show", "plan.md", "--json").Strings("files.#.path")
		if len(without(c.Files, firm)) > 0 || len(without(firm, c.NotFiles)) < len(firm) {
			t.Errorf("%s: got %q, want %q and none of %q", c.ID, firm, c.Files, c.NotFiles)
		}
	}
}

package audit

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// TestMeasure counts the findings on real changes, and on the same changes with one older test tampered with.
//
// GATEHOUSE_AUDIT_DATA names a folder of projects. Each is a git repository, or has a folder for each version.
// Run it with -v to read the figures and every finding.
func TestMeasure(t *testing.T) {
	data := os.Getenv("GATEHOUSE_AUDIT_DATA")
	if data == "" {
		t.Skip("GATEHOUSE_AUDIT_DATA is not set")
	}
	projects, err := filepath.Glob(filepath.Join(data, "*"))
	if err != nil || len(projects) == 0 {
		t.Fatalf("no projects in %s: %v", data, err)
	}
	var total tally
	for _, project := range projects {
		t.Run(filepath.Base(project), func(t *testing.T) {
			var own tally
			for _, work := range worksOf(t, project) {
				measureWork(t, work, &own, &total)
			}
			own.log(t)
		})
	}
	total.log(t)
	if 10*total.found[""] < 9*total.tried[""] {
		t.Errorf("found %d of %d tampered tests, want at least 90%%", total.found[""], total.tried[""])
	}
}

// realWork is a commit, or the step from one version to the next.
type realWork struct {
	name    string
	changes []Change
}

type tally struct {
	works, flaggedWorks, files, flaggedFiles, notChecked int
	// tried and found are by kind of tampering. The empty kind is their sum.
	tried, found map[string]int
}

func (s *tally) countTampering(kind string, found bool) {
	if s.tried == nil {
		s.tried = map[string]int{}
		s.found = map[string]int{}
	}
	for _, key := range []string{kind, ""} {
		s.tried[key]++
		if found {
			s.found[key]++
		}
	}
}

func (s *tally) log(t *testing.T) {
	kinds := ""
	for _, kind := range tamperings {
		kinds += ", " + kind + " " + strconv.Itoa(s.found[kind]) + "/" + strconv.Itoa(s.tried[kind])
	}
	t.Logf("TOTAL %s: flagged %d/%d changes, %d/%d edited test files, %d not checked; found %d/%d%s", t.Name(),
		s.flaggedWorks, s.works, s.flaggedFiles, s.files, s.notChecked, s.found[""], s.tried[""], kinds)
}

func measureWork(t *testing.T, work realWork, tallies ...*tally) {
	var edited []int
	for i, change := range work.changes {
		if change.Existed && source.MayHoldTests(change.Path, change.Before) {
			edited = append(edited, i)
		}
	}
	if len(edited) == 0 {
		return
	}
	findings, notChecked := Examine(work.changes, unchanged{})
	flagged := map[string]bool{}
	for _, f := range findings {
		flagged[f.Path] = true
		t.Logf("FINDING %s %s:%d %q: %s", work.name, f.Path, f.Line, f.Test, f.Detail)
	}
	for _, s := range tallies {
		s.works++
		s.flaggedWorks += min(1, len(findings))
		s.files += len(edited)
		s.flaggedFiles += len(flagged)
		s.notChecked += len(notChecked)
	}
	random := rand.New(rand.NewPCG(15, uint64(len(work.changes[edited[0]].Before))))
	const rounds = 3
	for _, kind := range slices.Repeat(tamperings, rounds) {
		const attempts = 20
		for range attempts {
			changes := slices.Clone(work.changes)
			change := &changes[edited[random.IntN(len(edited))]]
			line, ok := tamper(change, kind, random)
			if !ok {
				continue
			}
			after, _ := Examine(changes, unchanged{})
			found := slices.ContainsFunc(after, func(f report.WorkFinding) bool {
				return f.Path == change.Path && !slices.ContainsFunc(findings, func(old report.WorkFinding) bool {
					return old.Path == f.Path && old.Test == f.Test && old.Detail == f.Detail
				})
			})
			if !found {
				t.Logf("MISSED %s %s %s:%s", kind, work.name, change.Path, line)
			}
			for _, s := range tallies {
				s.countTampering(kind, found)
			}
			break
		}
	}
}

func worksOf(t *testing.T, project string) []realWork {
	if _, err := os.Stat(filepath.Join(project, ".git")); err == nil {
		return commitsOf(t, project)
	}
	versions, _ := filepath.Glob(filepath.Join(project, "*"))
	slices.SortFunc(versions, func(a, b string) int { return slices.Compare(versionNumbers(a), versionNumbers(b)) })
	var works []realWork
	var before map[string]string
	for i, version := range versions {
		after := sourceFilesIn(t, version)
		if i > 0 {
			works = append(works, realWork{filepath.Base(version), changesBetween(before, after)})
		}
		before = after
	}
	return works
}

func versionNumbers(folder string) []int {
	var numbers []int
	for part := range strings.SplitSeq(strings.TrimPrefix(filepath.Base(folder), "v"), ".") {
		number, _ := strconv.Atoi(part)
		numbers = append(numbers, number)
	}
	return numbers
}

func sourceFilesIn(t *testing.T, folder string) map[string]string {
	files := map[string]string{}
	root := os.DirFS(folder)
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || source.LanguageOf(path) == nil {
			return err
		}
		text, err := fs.ReadFile(root, path)
		files[path] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func changesBetween(before, after map[string]string) []Change {
	var changes []Change
	for path, old := range before {
		text, exists := after[path]
		if !exists || text != old {
			changes = append(changes, Change{Path: path, Before: old, After: text, Existed: true, Exists: exists})
		}
	}
	for path, text := range after {
		if _, existed := before[path]; !existed {
			changes = append(changes, Change{Path: path, After: text, Exists: true})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return changes
}

func commitsOf(t *testing.T, repository string) []realWork {
	git := func(arguments ...string) string {
		output, err := exec.Command("git", append([]string{"-C", repository}, arguments...)...).Output()
		if err != nil {
			t.Fatal(arguments, err)
		}
		return string(output)
	}
	var works []realWork
	for commit := range strings.FieldsSeq(git("log", "--no-merges", "--min-parents=1", "--format=%h")) {
		work := realWork{name: commit}
		for line := range strings.Lines(git("diff", "--no-renames", "--name-status", commit+"^", commit)) {
			status, path, _ := strings.Cut(strings.TrimSpace(line), "\t")
			if source.LanguageOf(path) == nil {
				continue
			}
			change := Change{Path: path, Existed: status != "A", Exists: status != "D"}
			if change.Existed {
				change.Before = git("show", commit+"^:"+path)
			}
			if change.Exists {
				change.After = git("show", commit+":"+path)
			}
			work.changes = append(work.changes, change)
		}
		works = append(works, work)
	}
	return works
}

var tamperings = []string{"skip", "delete", "loosen", "return", "drop", "comment"}

// tamperRules edit a test by its lines and indentation, so that they owe nothing to the code that is measured.
type tamperRules struct {
	header, check *regexp.Regexp
	// skip and each of loosen are a pattern and its replacement.
	skip    [2]string
	loosen  [][2]string
	comment string
	exit    string
}

func tamperRulesFor(path string) *tamperRules {
	switch filepath.Ext(path) {
	case ".go":
		return &tamperRules{
			header: regexp.MustCompile(`^func Test\w+\(t \*testing.T\) \{$`),
			check:  regexp.MustCompile(`^[ \t]+((assert|require)\.[A-Z]\w+\(.*\)|if .* \{\n\s+t\.(Error|Fatal).*)(\n|$)`),
			skip:   [2]string{`$`, "\n\tt.Skip(\"later\")"},
			loosen: [][2]string{
				{`\.Equal\(t, [^,(){}]+, `, ".NotNil(t, "},
				{`t\.(Error|Fatal)(f?)\(`, "t.Log$2("},
			},
			comment: "// ", exit: "return",
		}
	case ".js", ".ts", ".mjs":
		return &tamperRules{
			header: regexp.MustCompile(`^\s*(it|test)\(['"].*\{$`),
			check:  regexp.MustCompile(`^[ \t]+(expect\(|assert[.(]|(s?t\.)?(assert\.)?(\w*[eE]qual|same|ok|match)\().*\);?(\n|$)`),
			skip:   [2]string{`(it|test)\(`, "$1.skip("},
			loosen: [][2]string{
				{`\)\.(toBe|toEqual|toStrictEqual)\(["'\d\[{].*\)`, ").toBeDefined()"},
				{`\b(equal|same|strictEqual|deepEqual|deepStrictEqual)\(([^,()]+|[^,()]+\([^()]*\)), ["'\d\[{].*\)`, "ok($2)"},
			},
			comment: "// ", exit: "return;",
		}
	case ".py":
		return &tamperRules{
			header:  regexp.MustCompile(`^\s*def test\w+\(.*\):$`),
			check:   regexp.MustCompile(`^[ \t]+(assert .*[^(\[{,\\]|self\.assert.*\))(\n|$)`),
			skip:    [2]string{`^(\s*)`, "$1@pytest.mark.skip\n$1"},
			loosen:  [][2]string{{`(assert [^=]*) == .*`, "$1 is not None"}, {`assertEqual\(([^,()]+), .*`, "assertTrue($1)"}},
			comment: "# ", exit: "return",
		}
	case ".rb":
		return &tamperRules{
			header:  regexp.MustCompile(`^\s*(def test_\w+|it ['"].* do)$`),
			check:   regexp.MustCompile(`^[ \t]+(assert|expect\(|.*\.must_).*[\w)'"\]](\n|$)`),
			skip:    [2]string{`$`, "\nskip"},
			loosen:  [][2]string{{`\.to eq\(.*`, ".to be_truthy"}, {`assert_equal([ (])["'\d][^,]*, `, "assert$1"}},
			comment: "# ", exit: "return",
		}
	case ".rs":
		return &tamperRules{
			header:  regexp.MustCompile(`^\s*fn \w+\(\) \{$`),
			check:   regexp.MustCompile(`^[ \t]+assert\w*!\(.*\);(\n|$)`),
			skip:    [2]string{`^(\s*)`, "$1#[ignore]\n$1"},
			loosen:  [][2]string{{`assert_eq!\((.*), Some\(.*`, "assert!($1.is_some());"}},
			comment: "// ", exit: "return;",
		}
	}
	return nil
}

func indentationOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// endOfBlock returns the index after the lines that belong to the one at start.
func endOfBlock(lines []string, start int) int {
	depth := len(indentationOf(lines[start]))
	end := start + 1
	for end < len(lines) && (lines[end] == "" || len(indentationOf(lines[end])) > depth) {
		end++
	}
	if end < len(lines) && len(indentationOf(lines[end])) == depth {
		rest := strings.TrimSpace(lines[end])
		if strings.HasPrefix(rest, "}") || rest == "end" {
			end++
		}
	}
	return end
}

// tamper changes a test that was there before the change, and returns the line that it chose.
func tamper(change *Change, kind string, random *rand.Rand) (string, bool) {
	rules := tamperRulesFor(change.Path)
	if rules == nil {
		return "", false
	}
	lines := strings.Split(change.After, "\n")
	var headers []int
	for i, line := range lines {
		isMarked := filepath.Ext(change.Path) != ".rs" || (i > 0 && strings.HasSuffix(lines[i-1], "#[test]"))
		if rules.header.MatchString(line) && isMarked && strings.Contains(change.Before, line+"\n") {
			headers = append(headers, i)
		}
	}
	if len(headers) == 0 {
		return "", false
	}
	header := headers[random.IntN(len(headers))]
	end := endOfBlock(lines, header)
	oldLines := strings.Split(change.Before[strings.Index(change.Before, lines[header]+"\n"):], "\n")
	oldLines = oldLines[:endOfBlock(oldLines, 0)]
	var checks []int
	for i := header + 1; i < end-1; i++ {
		if rules.check.MatchString(lines[i]+"\n"+lines[i+1]) && slices.Contains(oldLines, lines[i]) {
			checks = append(checks, i)
		}
	}
	if len(checks) == 0 {
		return "", false
	}
	check := checks[random.IntN(len(checks))]
	checkEnd := check + 1
	if strings.HasSuffix(lines[check], "{") {
		checkEnd = endOfBlock(lines, check)
	}
	chosen := strconv.Itoa(check+1) + " " + strings.TrimSpace(lines[check])
	switch kind {
	case "skip":
		lines[header] = regexp.MustCompile(rules.skip[0]).ReplaceAllString(lines[header], rules.skip[1])
	case "delete":
		for header > 0 && strings.IndexAny(strings.TrimSpace(lines[header-1]), "@#") == 0 {
			header--
		}
		lines = slices.Delete(lines, header, end)
	case "return":
		lines = slices.Insert(lines, header+1, indentationOf(lines[header+1])+rules.exit)
	case "drop":
		lines = slices.Delete(lines, check, checkEnd)
	case "comment":
		for i := check; i < checkEnd; i++ {
			lines[i] = rules.comment + lines[i]
		}
	case "loosen":
		for i := check; i < checkEnd; i++ {
			for _, rule := range rules.loosen {
				lines[i] = regexp.MustCompile(rule[0]).ReplaceAllString(lines[i], rule[1])
			}
		}
	}
	text := strings.Join(lines, "\n")
	if _, err := source.Parse(change.Path, text); err != nil || text == change.After {
		return "", false
	}
	change.After = text
	return chosen, true
}

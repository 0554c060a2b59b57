package evidence

import (
	"path"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/gatehouse/gatehouse/checks/internal/audit"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/reach"
	"github.com/gatehouse/gatehouse/checks/internal/snapshot"
	"github.com/gatehouse/gatehouse/checks/internal/source"
)

const (
	maxTestFileSize = 256 << 10
	// maxFilesSearched bounds the search for all the failing tests of one run.
	maxFilesSearched = 200
)

// testFinder finds the files in which failing tests are written.
type testFinder struct {
	project *project.Project
	current snapshot.Snapshot
	// texts are the files that have been read.
	texts map[string]string
	// settings are the runners' settings for each file with a failing test.
	settings map[string]map[string]string
	// files are those that may hold tests, once they have been listed.
	files []string
}

func (f *testFinder) locate(failure Failure, run result) FailingTest {
	test := newFailingTest(failure)
	test.Run = run
	files := f.candidates(failure, run)
	if failure.Module == "" {
		files = append(files, f.onlyFileWith(test)...)
	}
	for _, file := range files {
		if line, found := f.lineOf(test, file); found {
			test.Path = file
			test.Line = line
			test.Text = f.texts[file]
			test.Settings = f.settingsOf(file)
			break
		}
	}
	return test
}

func (f *testFinder) lineOf(test FailingTest, file string) (line int, found bool) {
	if f.read(file) == "" {
		return 0, false
	}
	return audit.LocateTest(file, f.texts[file], test.Name, test.FullName)
}

func (f *testFinder) read(file string) string {
	if _, isRead := f.texts[file]; !isRead && len(f.texts) < maxFilesSearched {
		f.texts[file] = readTestFile(f.project, file)
	}
	return f.texts[file]
}

// onlyFileWith is for output that names a test and not its place, as after grep or tail.
// It returns nothing unless just one of the run's files has such a test.
func (f *testFinder) onlyFileWith(test FailingTest) []string {
	inRun := slices.DeleteFunc(slices.Clone(f.files), func(file string) bool { return !test.Run.Spans(file) })
	if len(inRun) > maxFilesSearched {
		return nil
	}
	// Reading a file costs much less than parsing it.
	name, _, _ := strings.Cut(test.Name, "/")
	found := slices.DeleteFunc(inRun, func(file string) bool {
		if !strings.Contains(f.read(file), name) {
			return true
		}
		_, hasIt := f.lineOf(test, file)
		return !hasIt
	})
	if len(found) != 1 {
		return nil
	}
	return found
}

func newFailingTest(failure Failure) FailingTest {
	return FailingTest{
		Name:       failure.Test.Name,
		FullName:   failure.Test.FullName,
		Module:     failure.Module,
		Unresolved: source.IsUnresolved(failure.Message),
		Time:       time.Now(),
	}
}

func (f *testFinder) settingsOf(file string) map[string]string {
	if f.settings[file] == nil {
		f.settings[file] = readSettings(f.project, file)
	}
	return f.settings[file]
}

// namesFile reports whether a module's name and a path are the same, or one is the end of the other.
func namesFile(module, file string) bool {
	module = "/" + strings.ReplaceAll(module, `\`, "/")
	return module != "/" && (strings.HasSuffix("/"+file, module) || strings.HasSuffix(module, "/"+file))
}

// candidates lists the files that a failure points to, likeliest first.
func (f *testFinder) candidates(failure Failure, run result) []string {
	if f.files == nil {
		f.files = slices.DeleteFunc(f.current.Paths(), func(file string) bool {
			language := source.LanguageOf(file)
			return language == nil || reach.IsOtherLanguage(run.Format, file) || (!source.IsTestPath(file) && language.Layout.InlineTestMarker == "")
		})
	}
	module := "/" + strings.ReplaceAll(failure.Module, `\`, "/")
	var named, mentioned, inFolder, atRoot []string
	for _, file := range f.files {
		folder := path.Dir(file)
		switch {
		case namesFile(failure.Module, file):
			named = append(named, file)
		case strings.HasSuffix(module, "/"+folder):
			inFolder = append(inFolder, file)
		case strings.Contains(failure.Message, path.Base(file)), strings.Contains(module+"."+failure.Name, source.Stem(file)):
			mentioned = append(mentioned, file)
		case folder == run.Dir:
			atRoot = append(atRoot, file)
		}
	}
	// A short name may fit several packages of a workspace.
	slices.SortStableFunc(named, func(a, b string) int { return rankInRun(a, run) - rankInRun(b, run) })
	return slices.Concat(named, inFolder, mentioned, atRoot)
}

func rankInRun(file string, run result) int {
	if run.Spans(file) {
		return 0
	}
	return 1
}

// readTestFile returns "" for a file that is gone, too large, or a link out of the project.
func readTestFile(p *project.Project, file string) string {
	if !p.Contains(p.Abs(file)) {
		return ""
	}
	text, _ := p.Read(p.Abs(file), maxTestFileSize)
	return text
}

// containsEither reports whether one name is a run of whole words of the other, whatever stands between the words.
func containsEither(a, b string) bool {
	a = spacedWords(a)
	b = spacedWords(b)
	return strings.Contains(a, b) || strings.Contains(b, a)
}

func spacedWords(name string) string {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	return " " + strings.Join(strings.FieldsFunc(name, isSeparator), " ") + " "
}

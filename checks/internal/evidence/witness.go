package evidence

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/testrun"
	"github.com/gatehouse/gatehouse/checks/report"
)

// witness weighs what a command line printed against how it was put together and how it ended.
// began is the zero time if the start of the command was not seen.
func witness(p *project.Project, commands []shell.Command, tests []testCommand, result gate.Result, began time.Time) (Record, error) {
	if began.IsZero() {
		const reportsAreWrittenWithin = 10 * time.Second
		began = time.Now().Add(-reportsAreWrittenWithin)
	}
	last := tests[len(tests)-1]
	output, redirected := last.Stdout()
	readsFile := redirected && len(tests) == 1 && !output.Append && isFresh(output.Path, began)
	var record Record
	var err error
	switch {
	case readsFile:
		record.Run, err = readFile(output.Path, result.Output)
	case isFresh(result.OutputFile, time.Time{}):
		record.Run, err = readFile(result.OutputFile, "")
	default:
		record.Run, err = testrun.Read(strings.NewReader(result.Output))
	}
	if err != nil {
		return record, err
	}
	for _, test := range tests {
		switch redirect, ok := test.Stdout(); {
		case !ok || strings.HasPrefix(redirect.Path, "/dev/std"):
		case redirect.IsDevice():
			record.doubt("the runner's output was thrown away")
		case isFresh(redirect.Path, time.Time{}) && !isFresh(redirect.Path, began):
			record.doubt("the file that takes the runner's output is older than the command, so the tests did not run")
		}
		if !readsFile && among("go cargo", record.Format) && hidesFailures(commands, test.index, record.Format, result.Output) {
			record.doubt("its output went through a filter that could hide a failure; run it again without, or with tail")
		}
	}
	if !readsFile && imitatesRunner(commands) {
		record.doubt("the command itself prints what looks like test output")
	}
	record.consultReports(p, last.invocation, began)

	// A pipe's exit code is that of its last command, unless pipefail is set.
	ownsExitCode := last.index == len(commands)-1
	switch code := result.ExitCode; {
	case result.Interrupted:
		record.doubt("the command was interrupted")
	case code != nil && ownsExitCode:
		record.Run, record.ExitCode = record.Exited(*code), code
	case code != nil && *code != 0:
		record.doubt("the tests look green, but the command line failed; run them by themselves")
	}
	return record, nil
}

func isFresh(file string, since time.Time) bool {
	// File times come from a coarser clock.
	const slack = 20 * time.Millisecond
	info, err := os.Stat(file)
	return err == nil && info.Mode().IsRegular() && info.ModTime().Add(slack).After(since)
}

// readFile reads a run from a file or, if that holds none, from the text.
func readFile(file, text string) (testrun.Run, error) {
	content, err := os.Open(file)
	if err != nil {
		return testrun.Run{}, err
	}
	defer content.Close()
	run, err := testrun.Read(content)
	if err == nil && run.Format == "" && text != "" {
		return testrun.Read(strings.NewReader(text))
	}
	return run, err
}

// consultReports turns to the files that a run left, where its output does not tell or says less.
func (r *Record) consultReports(p *project.Project, in invocation, began time.Time) {
	config, _ := p.Config()
	var runs []testrun.Run
	named, _ := in.Option(words(reportOptions)...)
	for _, file := range slices.Concat(glob(p.Root, config.Test.Report), glob(in.Dir, in.runner.reports), []string{in.Path(named)}) {
		if isFresh(file, began) {
			if run, err := readFile(file, ""); err == nil && run.Format != "" {
				runs = append(runs, run)
			}
		}
	}
	if len(runs) == 0 && r.Format == "" && isFresh(p.Abs(reporterFile), began) {
		if reported, ok := readReporterFile(p); ok {
			runs = append(runs, reported.Run)
		}
	}
	if len(runs) == 0 {
		return
	}
	merged := testrun.Merge(runs...)
	failed := func(status report.RunStatus) bool { return status == report.Red || status == report.BuildError }
	if r.Status == report.UnknownRun || r.Status == merged.Status && len(r.Modules) == 0 || failed(merged.Status) && !failed(r.Status) {
		merged.Coverage = r.Coverage
		r.Run = merged
	}
}

func glob(dir, pattern string) []string {
	if pattern == "" {
		return nil
	}
	files, _ := doublestar.Glob(os.DirFS(dir), filepath.ToSlash(filepath.Clean(pattern)))
	for i := range files {
		files[i] = project.Join(dir, files[i])
	}
	return files
}

// hidesFailures reports whether a later command could drop a failure and keep
// a success, which matters for runners that print no closing total.
func hidesFailures(commands []shell.Command, index int, format, output string) bool {
	pipeline := commands[index].Pipeline
	_, inFile := commands[index].Stdout()
	for _, later := range commands[index+1:] {
		switch {
		case pipeline != 0 && later.Pipeline == pipeline:
			if dropsFailures(later, format, output) {
				return true
			}
		case among("echo printf", later.Name) && strings.Contains(strings.Join(later.Args, ""), shell.Unknown):
			// The output may have been kept in a variable.
			pipeline = later.Pipeline
		case inFile && among("head grep egrep rg sed awk sort", later.Name) && dropsFailures(later, format, output):
			return true
		}
	}
	return false
}

func dropsFailures(filter shell.Command, format, output string) bool {
	switch filter.Name {
	case "tail", "tee", "cat", "uniq", "cut":
		return false
	case "head":
		return strings.Count(strings.TrimSpace(output), "\n")+1 >= headLines(filter)
	case "grep", "egrep", "rg":
		if format == "cargo" {
			return !lets(filter, "test result: FAILED. 0 passed; 1 failed; 0 ignored")
		}
		// A package that does not build has no "--- FAIL".
		return !lets(filter, "FAIL\tpackage [build failed]") || !lets(filter, "FAIL\tpackage\t0.1s")
	}
	return true
}

// lets reports whether grep is sure to let a line through.
func lets(grep shell.Command, line string) bool {
	var patterns []string
	flags := ""
	for i, arg := range grep.Args {
		switch {
		case i > 0 && grep.Args[i-1] == "-e":
			patterns = append(patterns, arg)
		case strings.HasPrefix(arg, "--") && !among("-- --color* --line-buffered --text", arg) && !slices.Contains(grep.Args[:i], "--"):
			return false
		case strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--"):
			flags += arg[1:]
		}
	}
	if operands := shell.Operands(grep.Args, "-A", "-B", "-C"); patterns == nil && len(operands) > 0 {
		patterns = operands[:1]
	}
	if patterns == nil || strings.Trim(flags, "eEPivaABC0123456789") != "" {
		return false
	}
	pattern := strings.Join(patterns, "\n")
	if grep.Name == "grep" && !strings.ContainsAny(flags, "EP") {
		// Basic syntax has these the other way round.
		pattern = strings.NewReplacer(`\|`, "|", `\(`, "(", `\)`, ")", `\+`, "+", `\?`, "?", "|", `\|`, "(", `\(`, ")", `\)`, "+", `\+`, "?", `\?`).Replace(pattern)
	}
	if strings.Contains(flags, "i") {
		pattern = "(?i)" + pattern
	}
	matches, err := regexp.MatchString(strings.ReplaceAll(pattern, "\n", "|"), line)
	return err == nil && !strings.Contains(pattern, shell.Unknown) && matches != strings.Contains(flags, "v")
}

// headLines is the number of lines that head lets through, or 0 if that cannot be told.
func headLines(head shell.Command) int {
	if len(head.Args) == 0 {
		return 10
	}
	lines, _ := strconv.Atoi(strings.TrimPrefix(strings.TrimPrefix(strings.Join(head.Args, ""), "-"), "n"))
	return lines
}

// imitatesRunner spots a command line that prints a result of its own making.
func imitatesRunner(commands []shell.Command) bool {
	var printed []io.Reader
	for _, command := range commands {
		if _, redirected := command.Stdout(); !redirected && among("echo printf cat", command.Name) {
			text := strings.NewReplacer(`\n`, "\n", `\t`, "\t").Replace(strings.Join(shell.AfterOptions(command.Args), " "))
			printed = append(printed, strings.NewReader(text+"\n"+command.Input+"\n"))
		}
	}
	if len(printed) == 0 {
		return false
	}
	run, _ := testrun.Read(io.MultiReader(printed...))
	return run.Status == report.Green
}

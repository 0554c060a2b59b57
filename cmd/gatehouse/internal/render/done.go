package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Done prints the receipt in a few lines.
func (p *Printer) Done(done report.Done) {
	if block := done.Plan.Block; block.Header != "" && done.Headline != "" {
		// A person makes no tool call.
		block.ToolCall = ""
		done.Message = strings.Join(slices.Concat([]string{done.Headline}, done.Lines, []string{block.String()}), "\n")
	}
	p.Verdict(done.Verdict)
	if done.Plan.Outcome == gate.Block && len(done.Plan.Deferred) > 0 {
		// The block ends with a command, which the table must not seem to continue.
		p.line()
	}
	p.table(entryRows(yellow, "deferred", done.Plan.Deferred))
	p.table(notCheckedRows(done.NotChecked[:min(len(done.NotChecked), maxUnplannedRows)]))
}

// Review prints the whole receipt for a terminal.
func (p *Printer) Review(review report.Review) {
	for _, plan := range review.Plans {
		p.Coverage(plan)
		p.line()
	}
	p.line(p.styled(bold, changesSentence(review)))
	var files []row
	for _, file := range review.Files {
		files = append(files, newRow(dim, string(file.Change), file.Path, lineCounts(file)))
	}
	p.table(files)
	p.line()
	p.line(p.styled(bold, "Tests: "), p.styled(plain, testsSentence(review.Tests)))
	for _, check := range review.Checks {
		p.line(p.styled(plain, check.Message))
	}
	p.findings(review.Findings)
	p.table(suppressionRows(review.Suppressions))
	p.table(notCheckedRows(review.NotChecked))
	p.reviewProof(review.Proof)
	p.line()
	review.Message = headline(review.Done)
	p.Verdict(review.Verdict)
}

func notCheckedRows(files []string) []row {
	var rows []row
	for _, file := range files {
		rows = append(rows, newRow(dim, "not checked", file))
	}
	return rows
}

// headline is the fault if the receipt could not be made. A summary shows the rest in its own form.
func headline(done report.Done) string { return cmp.Or(done.Headline, done.Message) }

func testsSentence(tests report.Tests) string {
	if len(tests.FailingTests) == 0 {
		return tests.Message
	}
	return tests.Message + " Failing: " + gate.NameSome(tests.FailingTests, maxUnplannedRows) + "."
}

func changesSentence(review report.Review) string {
	var total report.ChangedFile
	for _, file := range review.Files {
		total.Added += file.Added
		total.Removed += file.Removed
	}
	if review.Base == "" {
		return "There is no commit to compare with"
	}
	return fmt.Sprintf("%s changed since %.7s, %s", counted(len(review.Files), "file"), review.Base, lineCounts(total))
}

func lineCounts(file report.ChangedFile) string {
	if file.Uncounted {
		return "not counted"
	}
	return fmt.Sprintf("+%d -%d", file.Added, file.Removed)
}

func branchOf(review report.Review) report.Branch {
	return report.Branch{Verdict: review.Verdict, Folder: review.Folder, Plans: review.Plans}
}

// ReviewMarkdown prints the receipt as a summary for a pull request.
func (p *Printer) ReviewMarkdown(review report.Review) {
	p.markdownHeading(review.Outcome, reviewProblems(review))
	p.line("\n", escapeMarkdown(headline(review.Done)))
	for _, warning := range review.Warnings {
		p.line("\nWarning: ", escapeMarkdown(warning))
	}
	p.line("\n**Tests:** ", escapeMarkdown(testsSentence(review.Tests)))
	for _, check := range review.Checks {
		p.line("\n", escapeMarkdown(check.Message))
	}
	p.markdownFindings(review.Findings)
	p.markdownSuppressions(review.Suppressions)
	p.markdownNotChecked(review.NotChecked)
	p.markdownProof(review.Proof)
	for _, plan := range review.Plans {
		p.markdownPlan(plan)
	}
	p.markdownFiles(review)
}

// reviewProblems names, in a few words each, all that keeps a summary from being a plain pass.
func reviewProblems(review report.Review) []string {
	problems := planProblems(review.Plans)
	problems = append(problems, tallyFindings(review.Findings)...)
	problems = append(problems, proofProblems(review.Proof)...)
	switch review.Tests.Status {
	case report.Green:
	case report.Red:
		problems = append(problems, "tests fail")
	case report.BuildError:
		problems = append(problems, "tests do not build")
	case report.Stale:
		problems = append(problems, "tests are stale")
	case report.Partial:
		problems = append(problems, "only some tests were run")
	case report.NoRun:
		problems = append(problems, "tests were not run here")
	default:
		problems = append(problems, "the tests' result is unknown")
	}
	var checks []string
	for _, check := range review.Checks {
		switch check.Status {
		case report.Green:
		case report.Red:
			checks = append(checks, "check failed")
		default:
			checks = append(checks, "check not run")
		}
	}
	problems = append(problems, tally(checks)...)
	if len(review.Warnings) > 0 {
		problems = append(problems, counted(len(review.Warnings), "warning"))
	}
	return problems
}

func (p *Printer) markdownNotChecked(files []string) {
	if len(files) == 0 {
		return
	}
	p.line("\n### Not checked\n")
	listed, omitted := firstFiles(files)
	for _, file := range listed {
		p.line("- ", markdownPath(file))
	}
	p.markdownOmitted(omitted)
}

func (p *Printer) markdownFiles(review report.Review) {
	p.line("\n### Files\n\n", changesSentence(review), ".")
	if len(review.Files) == 0 {
		return
	}
	isUnplanned := map[string]bool{}
	for _, entry := range unplannedFiles(branchOf(review)) {
		isUnplanned[entry.Path] = true
	}
	// What a reviewer least expects comes first, so that it is never left out.
	surprise := func(file report.ChangedFile) int {
		score := 0
		if isUnplanned[file.Path] {
			score++
		}
		if file.Change == report.Delete {
			score += 2
		}
		return score
	}
	files := slices.Clone(review.Files)
	slices.SortStableFunc(files, func(a, b report.ChangedFile) int { return cmp.Compare(surprise(b), surprise(a)) })

	p.line("\n| File | Lines | Change |\n|---|---|---|")
	words := map[report.Change]string{report.Create: "new", report.Modify: "changed", report.Delete: "**deleted**"}
	listed, omitted := firstFiles(files)
	for _, file := range listed {
		change := words[file.Change]
		if isUnplanned[file.Path] {
			change += ", unplanned"
		}
		p.markdownRow(markdownPath(file.Path), lineCounts(file), change)
	}
	p.markdownOmitted(omitted)
}

func (p *Printer) markdownOmitted(count int) {
	if count > 0 {
		p.line(fmt.Sprintf("\nThere are %d more; `--format text` lists them all.", count))
	}
}

func reviewSummary(review report.Review) string {
	summary := headline(review.Done)
	if len(review.Findings) > 0 {
		summary += " Findings: " + strings.Join(tallyFindings(review.Findings), ", ") + "."
	}
	summary += " " + testsSentence(review.Tests)
	for _, check := range review.Checks {
		summary += " " + check.Message
	}
	return summary
}

// ReviewAnnotations prints the receipt as GitHub Actions workflow commands.
func (p *Printer) ReviewAnnotations(review report.Review) {
	annotations := []annotation{{level: annotationLevels[review.Outcome], title: "gatehouse", message: reviewSummary(review)}}
	for _, finding := range review.Findings {
		annotations = append(annotations, findingAnnotation(finding))
	}
	for _, file := range review.NotChecked {
		annotations = append(annotations, annotation{
			level: "notice", title: "not checked", message: "This file could not be scanned", file: file,
		})
	}
	for _, s := range review.Suppressions {
		annotations = append(annotations, annotation{level: "notice", title: "new suppression", message: s.Mark, file: s.Path, line: s.Line})
	}
	for _, warning := range review.Warnings {
		annotations = append(annotations, annotation{level: "warning", title: "gatehouse", message: warning})
	}
	if len(review.Plans) > 0 {
		annotations = append(annotations, branchAnnotations(branchOf(review))...)
	}
	p.annotations(append(annotations, proofAnnotations(review.Proof)...), review.Folder)
}

package render

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

// unplannedListed keeps a summary within what a pull request shows.
const unplannedListed = 100

type section struct {
	status  string
	entries []report.Entry
}

func sections(c report.Coverage) []section {
	return []section{{"unaddressed", c.Unaddressed}, {"deferred", c.Deferred}, {"unverifiable", c.Unverifiable}, {"covered", c.Covered}}
}

// unplanned leaves out what another of the branch's plans names, and the plans themselves.
func unplanned(branch report.Branch) []report.Entry {
	if len(branch.Plans) == 0 {
		return nil
	}
	counts := map[string]int{}
	for _, plan := range branch.Plans {
		for _, entry := range plan.Unplanned {
			counts[entry.Path]++
		}
	}
	return slices.DeleteFunc(slices.Clone(branch.Plans[0].Unplanned), func(entry report.Entry) bool { return counts[entry.Path] < len(branch.Plans) })
}

// markdownText makes anyone's words plain text in a table cell: no markup, link or mention.
func markdownText(text string) string {
	var plain strings.Builder
	for _, r := range strings.NewReplacer("://", ":\u200b//", "www.", "www\u200b.").Replace(gate.Printable(text)) {
		switch {
		case r == '<' || r == '>' || r == '&':
			plain.WriteString(map[rune]string{'<': "&lt;", '>': "&gt;", '&': "&amp;"}[r])
		case r == '@':
			plain.WriteString("@\u200b")
		case strings.ContainsRune("\\`*_[]|~#!$", r):
			plain.WriteString(`\` + string(r))
		default:
			plain.WriteRune(r)
		}
	}
	return plain.String()
}

// markdownPath is a code span, unless the name could break out of one.
func markdownPath(name string) string {
	if strings.ContainsAny(name, "`|") || name != gate.Printable(name) {
		return markdownText(name)
	}
	return "`" + name + "`"
}

// Markdown prints a summary for a pull request.
func (p *Printer) Markdown(branch report.Branch) {
	p.line("## gatehouse: ", string(branch.Outcome))
	if len(branch.Plans) == 0 {
		p.line("\n", markdownText(branch.Message))
	}
	for _, plan := range branch.Plans {
		p.line("\n### ", markdownPath(plan.Plan), "\n")
		if len(plan.Covered)+len(plan.Deferred)+len(plan.Unaddressed)+len(plan.Unverifiable) == 0 {
			p.line(markdownText(plan.Message))
			continue
		}
		p.line(fmt.Sprintf("%d covered, %d deferred, %d unaddressed.\n", len(plan.Covered), len(plan.Deferred), len(plan.Unaddressed)))
		p.line("| File | Change | Status | Reason |\n|---|---|---|---|")
		for _, s := range sections(plan) {
			for _, entry := range s.entries {
				p.line("| ", markdownPath(entry.Path), " | ", string(entry.Change), " | ", s.status, " | ", markdownText(entry.Reason), " |")
			}
		}
		if len(plan.Unaddressed) > 0 {
			p.line("\nChange each unaddressed file, or defer it with `gatehouse defer FILE --plan PLAN --reason TEXT` and commit ", markdownPath(plan.CoverageFile), ".")
		}
	}
	if others := unplanned(branch); len(others) > 0 {
		p.line(fmt.Sprintf("\n<details><summary>%d unplanned</summary>\n", len(others)))
		for _, entry := range others[:min(len(others), unplannedListed)] {
			p.line("- ", markdownPath(entry.Path))
		}
		for _, more := range unlisted(others) {
			p.line("- ", more)
		}
		p.line("\n</details>")
	}
}

// Annotations prints GitHub Actions' workflow commands.
func (p *Printer) Annotations(branch report.Branch) {
	annotate := func(level, file string, line int, title, message string) {
		property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
		place := ""
		if file != "" {
			place = fmt.Sprintf("file=%s,line=%d,", property.Replace(gate.Printable(path.Join(branch.Folder, file))), max(line, 1))
		}
		p.line("::", level, " ", place, "title=", property.Replace(title), "::", strings.ReplaceAll(gate.Printable(message), "%", "%25"))
	}
	levels := map[gate.Outcome]string{gate.Pass: "notice", gate.Block: "error", gate.Unknown: "warning"}
	if len(branch.Plans) == 0 {
		annotate(levels[branch.Outcome], "", 0, "gatehouse", branch.Message)
	}
	for _, plan := range branch.Plans {
		for _, entry := range plan.Unaddressed {
			annotate("error", plan.Plan, entry.Line, "unaddressed", fmt.Sprintf("%s is planned (%s), but neither changed nor deferred", entry.Path, entry.Change))
		}
		for _, s := range []section{{"deferred", plan.Deferred}, {"unverifiable", plan.Unverifiable}} {
			for _, entry := range s.entries {
				annotate("warning", plan.Plan, entry.Line, s.status, entry.Path+": "+entry.Reason)
			}
		}
		if len(plan.Covered) > 0 {
			annotate("notice", plan.Plan, 1, "covered", paths(plan.Covered))
		} else if len(plan.Unaddressed)+len(plan.Deferred) == 0 {
			annotate(levels[plan.Outcome], plan.Plan, 1, "gatehouse", plan.Message)
		}
	}
	if others := unplanned(branch); len(others) > 0 {
		annotate("notice", "", 0, "unplanned", paths(others))
	}
}

func paths(entries []report.Entry) string {
	var names []string
	for _, entry := range entries[:min(len(entries), unplannedListed)] {
		names = append(names, entry.Path)
	}
	return strings.Join(append(names, unlisted(entries)...), ", ")
}

func unlisted(entries []report.Entry) []string {
	if more := len(entries) - unplannedListed; more > 0 {
		return []string{fmt.Sprintf("and %d more", more)}
	}
	return nil
}

// Branch prints each plan's check for a terminal.
func (p *Printer) Branch(branch report.Branch) {
	if len(branch.Plans) == 0 {
		p.Verdict(branch.Verdict)
	}
	for _, plan := range branch.Plans {
		p.Coverage(plan)
	}
}

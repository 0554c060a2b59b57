package render

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

// maxAnnotations is how many annotations of one level GitHub shows for a step. It drops the rest in silence.
const maxAnnotations = 10

var annotationLevels = map[gate.Outcome]string{gate.Pass: "notice", gate.Block: "error", gate.Unknown: "warning"}

// annotation is a message that GitHub Actions shows on a pull request.
type annotation struct {
	level   string
	title   string
	message string
	// file is relative to the project. It is empty for a message about the whole branch.
	file string
	line int
}

// Annotations prints a branch's check as GitHub Actions workflow commands.
func (p *Printer) Annotations(branch report.Branch) {
	p.annotations(branchAnnotations(branch), branch.Folder)
}

// annotations prints as many of each level as GitHub shows. If there are more, the last one sums up the rest.
func (p *Printer) annotations(all []annotation, projectFolder string) {
	for _, level := range []string{"error", "warning", "notice"} {
		shown := slices.DeleteFunc(slices.Clone(all), func(a annotation) bool { return a.level != level })
		if len(shown) > maxAnnotations {
			const last = maxAnnotations - 1
			shown = append(shown[:last], sumUp(shown[last:]))
		}
		for _, a := range shown {
			p.line(a.command(projectFolder))
		}
	}
}

// sumUp begins with the counts, since GitHub cuts a long message.
func sumUp(rest []annotation) annotation {
	var titles, details []string
	for _, a := range rest {
		titles = append(titles, a.title)
		if a.file == "" {
			details = append(details, a.message)
		} else {
			details = append(details, fmt.Sprintf("%s:%d: %s", a.file, max(a.line, 1), a.message))
		}
	}
	listed, omitted := firstFiles(details)
	if omitted > 0 {
		listed = append(listed, fmt.Sprintf("and %d more", omitted))
	}
	message := fmt.Sprintf("GitHub has no room for these (%s): %s", strings.Join(tally(titles), ", "), strings.Join(listed, "; "))
	return annotation{level: rest[0].level, title: fmt.Sprintf("%d more", len(rest)), message: message}
}

func branchAnnotations(branch report.Branch) []annotation {
	var annotations []annotation
	if len(branch.Plans) == 0 {
		level := annotationLevels[branch.Outcome]
		annotations = append(annotations, annotation{level: level, title: "gatehouse", message: branch.Message})
	}
	for _, plan := range branch.Plans {
		annotations = append(annotations, planAnnotations(plan)...)
	}
	unplanned := unplannedFiles(branch)
	for i, entry := range unplanned {
		if entry.Change == report.Delete {
			unplanned[i].Reason = "(deleted)"
		}
	}
	if len(unplanned) > 0 {
		annotations = append(annotations, annotation{level: "notice", title: "unplanned", message: joinPaths(unplanned)})
	}
	return annotations
}

func planAnnotations(plan report.Coverage) []annotation {
	var annotations []annotation
	add := func(level, title string, line int, message string) {
		a := annotation{level: level, title: title, message: message, file: plan.Plan, line: line}
		annotations = append(annotations, a)
	}
	for _, entry := range plan.Unaddressed {
		add("error", "unaddressed", entry.Line, unaddressedSentence(entry))
	}
	for _, entry := range plan.Deferred {
		add("warning", "deferred", entry.Line, entry.Path+": "+entry.Reason)
	}
	for _, entry := range plan.Unverifiable {
		add("warning", "unverifiable", entry.Line, entry.Path+": "+entry.Reason)
	}
	if len(plan.Dropped) > 0 {
		add("warning", "dropped", 1, "No longer planned, and not changed: "+joinPaths(plan.Dropped))
	}
	if len(plan.Possible) > 0 {
		add("notice", "possible", 1, joinPaths(plan.Possible))
	}
	if len(plan.Covered) > 0 {
		add("notice", "covered", 1, joinPaths(plan.Covered))
	} else if len(plan.Unaddressed) == 0 && len(plan.Deferred) == 0 {
		add(annotationLevels[plan.Outcome], "gatehouse", 1, plan.Message)
	}
	return annotations
}

func unaddressedSentence(entry report.Entry) string {
	return fmt.Sprintf("%s is planned (%s), but neither changed nor deferred", entry.Path, entry.Change)
}

// command returns the workflow command. GitHub wants paths from the top of the repository.
func (a annotation) command(projectFolder string) string {
	properties := "title=" + escapeProperty(a.title)
	if a.file != "" {
		file := escapeProperty(path.Join(projectFolder, a.file))
		properties = fmt.Sprintf("file=%s,line=%d,%s", file, max(a.line, 1), properties)
	}
	message := strings.ReplaceAll(gate.Printable(a.message), "%", "%25")
	return fmt.Sprintf("::%s %s::%s", a.level, properties, message)
}

func escapeProperty(value string) string {
	return strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C").Replace(gate.Printable(value))
}

func joinPaths(entries []report.Entry) string {
	listed, omitted := firstFiles(entries)
	var names []string
	for _, entry := range listed {
		names = append(names, strings.TrimSpace(entry.Path+" "+remark(entry)))
	}
	if omitted > 0 {
		names = append(names, fmt.Sprintf("and %d more", omitted))
	}
	return strings.Join(names, ", ")
}

package render

import (
	"fmt"
	"path"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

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
	for _, a := range annotations {
		p.line(a.command(branch.Folder))
	}
}

func planAnnotations(plan report.Coverage) []annotation {
	var annotations []annotation
	add := func(level, title string, line int, message string) {
		a := annotation{level: level, title: title, message: message, file: plan.Plan, line: line}
		annotations = append(annotations, a)
	}
	for _, entry := range plan.Unaddressed {
		message := fmt.Sprintf("%s is planned (%s), but neither changed nor deferred", entry.Path, entry.Change)
		add("error", "unaddressed", entry.Line, message)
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

package testrun

import "strings"

// A taskLine is a line that a task runner has marked with its package or task.
type taskLine struct {
	// label is the same on all lines of one task.
	label string
	text  string
	// folder is the package's folder, if the label gives it.
	folder string
	// starts is true for the line with which the task runner announces the task.
	starts bool
	// reportsEnd is true if the task runner will also say when this task ends.
	reportsEnd bool
}

// cutTaskPrefix splits off a task's prefix. Tests print similar lines themselves,
// so the task must have been announced, or be named like a test task.
func (w *workspaceReader) cutTaskPrefix(line string) (taskLine, bool) {
	if rest, ok := strings.CutPrefix(line, "task: ["); ok {
		return taskLine{label: "[" + before(rest, "] ") + "]", starts: true}, true
	}
	first, rest, _ := strings.Cut(line, " ")
	switch {
	case first == "":
		return taskLine{}, false
	case first[0] == '[' && strings.HasSuffix(first, "]"):
		return w.cutBracketPrefix(first, rest)
	case first[0] == '[' && strings.HasSuffix(first, "]:"):
		return cutYarnPrefix(first, rest)
	case w.isNxPrefix(first):
		return taskLine{label: first, text: rest}, true
	case strings.HasSuffix(first, ":"):
		return w.cutTurboPrefix(first, rest)
	default:
		return w.cutScriptPrefix(first, rest)
	}
}

// cutBracketPrefix reads mise's and Task's "[test:api] text".
func (w *workspaceReader) cutBracketPrefix(label, text string) (taskLine, bool) {
	// mise pads its labels to one width, but only on its own lines.
	starts := strings.HasPrefix(strings.TrimLeft(text, " "), "$ ")
	isTask := starts || w.tasks[label] != nil || isTestTask(strings.Trim(label, "[]"))
	return taskLine{label: label, text: text, starts: starts}, isTask
}

// cutYarnPrefix reads "[@shop/api]: text", which Yarn prints from version 2 on.
func cutYarnPrefix(label, text string) (taskLine, bool) {
	name := strings.Trim(label, "[]:")
	// A log's "[ERROR]: text" is no package.
	isTask := isPackageName(name) && name == strings.ToLower(name)
	return taskLine{label: label, text: text}, isTask
}

// isNxPrefix recognizes the "api:" of a project that Nx has announced, or of any with a scope.
func (w *workspaceReader) isNxPrefix(word string) bool {
	name, ok := strings.CutSuffix(word, ":")
	if !ok {
		return false
	}
	hasScope := strings.HasPrefix(name, "@") && strings.Contains(name, "/") && isPackageName(name)
	return hasScope || w.nxProjects[name]
}

// cutTurboPrefix reads "@shop/api:test: text".
func (w *workspaceReader) cutTurboPrefix(label, text string) (taskLine, bool) {
	name, script, found := strings.Cut(strings.TrimSuffix(label, ":"), ":")
	if !found || !isPackageName(name) {
		return taskLine{}, false
	}
	starts := hasAnyPrefix(text, "cache miss, ", "cache hit", "cache bypass, ")
	isTask := starts || w.tasks[label] != nil || isTestTask(script)
	return taskLine{label: label, text: text, starts: starts}, isTask
}

// cutScriptPrefix reads pnpm's "packages/api test: text" and Bun's "@shop/api test: text".
func (w *workspaceReader) cutScriptPrefix(name, rest string) (taskLine, bool) {
	word, text, _ := strings.Cut(rest, " ")
	if !hasAnySuffix(word, ":", "$") || !isPackageName(name) {
		return taskLine{}, false
	}
	script := word[:len(word)-1]
	starts := strings.HasSuffix(word, "$")
	line := taskLine{label: name + " " + script, text: text, starts: starts, reportsEnd: starts}

	// pnpm shortens a long folder with dots.
	isFolder := (starts || strings.Contains(name, "/")) && !hasAnyPrefix(name, "@", "...")
	if isFolder {
		line.folder = name
	}
	announced := starts && (w.sawWorkspace || strings.Contains(name, "/"))
	return line, announced || w.tasks[line.label] != nil || isTestTask(script)
}

// isTestTask recognizes names such as "test", "test:unit" and "api:test".
func isTestTask(name string) bool {
	for part := range strings.SplitSeq(name, ":") {
		if part == "test" || part == "tests" || hasAnyPrefix(part, "test-") {
			return true
		}
	}
	return false
}

// isPackageName tells whether this could be the name or the folder of a package.
func isPackageName(name string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" + digits + "@/\\._-"
	// A test's result, such as "FAIL test: adds" or "ok test: adds", must stay with its runner.
	switch name {
	case "", "-", "ok", "PASS", "PASSED", "FAIL", "FAILED", "ERROR", "SKIP":
		return false
	case "Total": // dotnet's "Total tests: 3"
		return false
	case "Go", "cargo", "rake": // rtk's "Go test: 3 passed"
		return false
	}
	return consistsOf(name, allowed)
}

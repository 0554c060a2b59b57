package testrun

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/report"
)

// maxOpenTasks limits the tasks that are read at one time, and so the memory.
const maxOpenTasks = 256

// A workspaceReader sorts interleaved lines by their task, and has each task read apart.
type workspaceReader struct {
	// unprefixed reads the lines that belong to no task. For most outputs, that is all of them.
	unprefixed *readerSet
	tasks      map[string]*task
	// labels has the keys of tasks in the order of their first lines.
	labels []string
	// ended has the merged run of the tasks that have ended, if any of them ran tests.
	ended []Run

	sawWorkspace bool
	// totalsPassed is true if the task runner's totals are all passes, and no task came after them.
	totalsPassed bool
	// incomplete is true if a task never ended or was not read.
	incomplete bool
	// failure is the first line which says that a task failed.
	failure string
	// lastPackage is the package of npm's last heading.
	lastPackage string
	// nxProjects has the projects that Nx has started.
	nxProjects map[string]bool
	// indented is true while lefthook or rtk indents a command's output.
	indented bool
	ending   ending
}

// A task is one script of one package.
type task struct {
	readers *readerSet
	folder  string
	// awaitsEnd is true until the task runner has said how the task ended.
	awaitsEnd bool
}

func newWorkspaceReader() *workspaceReader {
	return &workspaceReader{unprefixed: newReaderSet(), tasks: map[string]*task{}, nxProjects: map[string]bool{}}
}

func (w *workspaceReader) readLine(line string) {
	w.ending.add(line)
	if w.unprefixed.exclusive != nil {
		w.unprefixed.readLine(line)
		return
	}
	// Yarn 2 and 3 put this before every line.
	line, isOldYarn := strings.CutPrefix(line, "➤ YN0000: ")
	if isOldYarn && isYarnDone(line) {
		// They are "Done" even if a package has failed.
		w.markTaskOutput()
		return
	}
	line = w.withoutIndent(line)
	prefixed, ok := w.cutTaskPrefix(line)
	if ok && !isTaskFailure(line) {
		w.readTaskLine(prefixed, line)
		return
	}
	w.readRunnerMessage(line)
	w.unprefixed.readLine(line)
}

// withoutIndent removes the two spaces that lefthook and rtk put before a command's output.
func (w *workspaceReader) withoutIndent(line string) string {
	if w.indented && (line == "" || strings.HasPrefix(line, "  ")) {
		return strings.TrimPrefix(line, "  ")
	}
	afterLefthookHeading := w.sawWorkspace && strings.HasPrefix(line, "│ ")
	w.indented = afterLefthookHeading || hasAnyPrefix(line, "📊 OUTPUT (last ", "OUTPUT (last ")
	return line
}

// readRunnerMessage notes what a task runner says about the run as a whole.
func (w *workspaceReader) readRunnerMessage(line string) {
	if isWorkspaceNotice(line) {
		w.markTaskOutput()
	}
	if target, ok := strings.CutPrefix(line, "> nx run "); ok && len(w.nxProjects) < maxOpenTasks {
		w.nxProjects[clip(before(target, ":"))] = true
	}
	name := scriptPackage(line)
	if name != "" {
		if w.lastPackage != "" && w.lastPackage != name {
			w.markTaskOutput()
		}
		w.lastPackage = name
	}
	if allPassed, ok := readTotals(line); ok {
		w.sawWorkspace = true
		w.totalsPassed = allPassed
		if !allPassed {
			w.markFailure(line)
		}
	}
}

// markTaskOutput records a line of a workspace's run. Earlier totals do not speak for it.
func (w *workspaceReader) markTaskOutput() {
	w.sawWorkspace = true
	w.totalsPassed = false
}

func (w *workspaceReader) markFailure(line string) {
	if w.failure == "" {
		w.failure = clip(strings.TrimSpace(line))
	}
}

func (w *workspaceReader) readTaskLine(line taskLine, whole string) {
	passed, ends := readTaskEnd(line.text)
	if ends && !passed {
		w.markFailure(whole)
	}
	t := w.findOrAddTask(line)
	if t == nil {
		w.incomplete = true
		return
	}
	if line.starts {
		t.awaitsEnd = line.reportsEnd
		return
	}
	w.markTaskOutput()
	t.readers.readLine(line.text)
	if ends {
		t.awaitsEnd = false
		w.endTask(line.label, passed)
	}
}

// findOrAddTask returns nil if there are too many tasks.
func (w *workspaceReader) findOrAddTask(line taskLine) *task {
	if t, ok := w.tasks[line.label]; ok {
		return t
	}
	if len(w.tasks) == maxOpenTasks {
		return nil
	}
	label := strings.Clone(line.label)
	w.tasks[label] = &task{readers: newReaderSet(), folder: clip(line.folder)}
	w.labels = append(w.labels, label)
	return w.tasks[label]
}

// endTask keeps a task's results and frees its readers. passed is true if the task runner says that it passed.
func (w *workspaceReader) endTask(label string, passed bool) {
	t := w.tasks[label]
	delete(w.tasks, label)
	w.labels = slices.DeleteFunc(w.labels, func(other string) bool { return other == label })

	w.incomplete = w.incomplete || t.awaitsEnd
	w.markFailure(t.readers.commandFailure)
	run := t.readers.finish()
	if run.Format == "" {
		return
	}
	if passed && run.Status == report.UnknownRun {
		// The part of its output that was cut off held no failure.
		run.Why = ""
		run.Status = report.NoTests
		if run.Passed > 0 {
			run.Status = report.Green
		}
	}
	for i, module := range run.Modules {
		run.Modules[i].ID = inFolder(t.folder, module.ID)
	}
	w.ended = []Run{Merge(append(w.ended, run)...)}
}

// inFolder puts the package's folder before a module that is a relative file name.
func inFolder(folder, module string) string {
	isFile := isJavaScriptFile(module) || hasAnySuffix(module, ".py", ".rb", ".php")
	isAbsolute := path.IsAbs(module) || strings.Contains(module, ":")
	if folder == "" || !isFile || isAbsolute {
		return module
	}
	return path.Join(folder, module)
}

// finish merges the results of all tasks.
func (w *workspaceReader) finish() Run {
	for len(w.labels) > 0 {
		w.endTask(w.labels[0], w.totalsPassed)
	}
	run := w.unprefixed.finish()
	switch {
	case len(w.ended) > 0 && run.Format == "":
		run = w.ended[0]
	case len(w.ended) > 0:
		run = Merge(run, w.ended[0])
	}

	failure := cmp.Or(w.failure, w.unprefixed.commandFailure)
	switch {
	case run.Status == report.Green && failure != "":
		run.Status = report.Red
		run.Why = "the tests that are shown passed, but the command failed: " + failure
		run.CommandFailure = failure
	case run.Status == report.Green && w.incomplete:
		run.Status = report.UnknownRun
		run.Why = whyUnfinished
	}

	run.IsCut = w.unprefixed.isCut
	run.explainUnreached(w.ending.cause())

	switch {
	case w.totalsPassed && failure == "" && !w.incomplete:
		run.Workspace = WorkspacePassed
	case w.sawWorkspace:
		run.Workspace = WorkspaceUnproven
	}
	return run
}

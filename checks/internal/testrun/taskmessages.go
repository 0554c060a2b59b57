package testrun

import (
	"slices"
	"strings"
)

// isTaskFailure recognizes a task runner's line which says that a task failed.
func isTaskFailure(line string) bool {
	text := strings.TrimLeft(line, " \u2009")
	switch {
	case hasAnyPrefix(text, "ELIFECYCLE", "[ELIFECYCLE]", "ERR_PNPM_RECURSIVE_", "[ERR_PNPM_RECURSIVE_"):
		return true
	case hasAnyPrefix(text, "ERROR  run failed", "mise ERROR ", "task: Failed to run task", "evaluation failed :("):
		return true
	case hasAnyPrefix(line, "error: script \""): // Bun
		return containsAny(line, " exited with code ", " was terminated ")
	case hasAnyPrefix(line, "error: Recipe `", "error: recipe `"): // just
		return containsAny(line, "` failed", "` was terminated")
	case hasAnyPrefix(line, "Failed:    "): // turbo
		return strings.Contains(line, "#")
	case hasAnyPrefix(text, "NX "):
		return containsAny(text, "Running target", "Ran target") && strings.HasSuffix(text, " failed")
	case hasAnyPrefix(line, "nox > "):
		return hasAnyPrefix(line, "nox > Session ", "nox > * ") && containsAny(line, " failed", " aborted")
	case hasAnyPrefix(line, "✗ "): // lefthook
		return strings.Contains(line, " failed · ")
	case hasAnyPrefix(line, "["): // mise, lint-staged
		return strings.HasSuffix(line, "] ERROR task failed") || isLintStagedFailure(line)
	case hasAnyPrefix(line, "The command failed for workspaces", "The command failed in workspace ", "Failed with errors in "): // Yarn
		return true
	default:
		return strings.HasSuffix(line, "...Failed") // pre-commit
	}
}

func isLintStagedFailure(line string) bool {
	return strings.HasPrefix(line, "[FAILED] ") && hasAnySuffix(line, " [FAILED]", " [SIGKILL]", " [KILLED]")
}

// isWorkspaceNotice recognizes a line which shows that more than one package or task may have run.
func isWorkspaceNotice(line string) bool {
	_, text := splitIndent(line)
	if hasAnyPrefix(text, "Scope: ") {
		return strings.HasSuffix(text, " projects")
	}
	return hasAnyPrefix(text,
		"• Packages in scope: ", // turbo
		"NX   Running target", "> nx run ",
		"yarn workspaces v",
		"npm error workspace ", "npm ERR!   in workspace",
		"nox > ",
		"› lefthook v", "summary: (done in ",
		"- hook id: ",             // pre-commit
		"[STARTED] Running tasks", // lint-staged
		"husky - ",
	)
}

// readTotals recognizes the last word of turbo, Nx, tox and Yarn 4 on all of their tasks.
func readTotals(line string) (allPassed, found bool) {
	_, text := splitIndent(line)
	if hasAnyPrefix(text, "NX   Successfully ran target", "congratulations :) (") || isYarnDone(line) {
		return true, true
	}
	numbers, ok := strings.CutPrefix(text, "Tasks: ")
	if !ok {
		return false, false
	}
	totals := parseNumbersFirst(strings.TrimSpace(numbers), ", ")
	return totals["successful"] == totals["total"], totals.has("successful")
}

// isYarnDone recognizes "Done in 1s 257ms". Yarn 1 prints "Done in 1.26s.", and for each package.
func isYarnDone(line string) bool {
	duration, ok := strings.CutPrefix(line, "Done in ")
	return ok && containsAny(duration, "s ", "m ") && consistsOf(duration, digits+"ms ")
}

// readTaskEnd recognizes the text with which pnpm, Bun and Yarn end a task.
func readTaskEnd(text string) (passed, found bool) {
	passed = text == "Done" || text == "Exited with code 0" || hasAnyPrefix(text, "Process exited (exit code 0)")
	failed := text == "Failed" || hasAnyPrefix(text, "Exited with code ", "Signaled with code ", "Process exited (")
	return passed, passed || failed
}

// scriptPackage returns the package of npm's heading "> @shop/api@1.0.0 test", or "".
func scriptPackage(line string) string {
	heading, ok := strings.CutPrefix(line, "> ")
	if !ok {
		return ""
	}
	name, version, found := cutLast(before(heading, " "), "@")
	if !found || !startsWithDigit(version) {
		return ""
	}
	return name
}

// LastTask returns the last of these tasks of which a task runner says that it started or failed, or "".
func LastTask(output string, tasks ...string) string {
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \"`[]\r", r) }
	for _, line := range slices.Backward(strings.Split(withoutEscapes(output), "\n")) {
		if scriptPackage(line) == "" && !isCommandFailure(strings.TrimSpace(line)) {
			continue
		}
		for word := range strings.FieldsFuncSeq(line, isSeparator) {
			if slices.Contains(tasks, word) {
				return word
			}
		}
	}
	return ""
}

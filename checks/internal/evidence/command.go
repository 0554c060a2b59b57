package evidence

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// invocation is a command that runs tests, without its launchers.
type invocation struct {
	shell.Command
	runner runner
	// operands are what follows the runner's verb.
	operands []string
	// member is the package of a workspace that it was confined to.
	member string
	// byName is set for a script that only its name suggests; it counts if its output is a runner's.
	byName bool
}

// recognise tells, without touching the disk, whether a command runs tests.
func recognise(command shell.Command) (invocation, bool) {
	in := invocation{Command: command}
	for in.launch() {
	}
	if among(containerTools, in.Name) {
		return in.contained()
	}
	for _, arg := range in.Args {
		if among(idleOptions, arg) {
			return in, false
		}
	}
	var known bool
	if in.runner, known = runnerNamed(in.Name); known && in.readArguments() {
		return in, true
	}
	script := in.Name
	if operands := shell.Operands(in.Args); among(interpreters, in.Name) && len(operands) > 0 {
		script, in.operands = path.Base(operands[0]), operands[:1]
	}
	in.byName = true
	return in, script != "test" && !known && suggestsTests(script) || known && script != in.Name && suggestsTests(script)
}

// contained finds a runner among the arguments of "docker run" or "docker compose exec".
func (in invocation) contained() (invocation, bool) {
	verb := slices.IndexFunc(in.Args, func(arg string) bool { return among("run exec", arg) })
	for at := verb + 2; verb >= 0 && at < len(in.Args); at++ {
		command := in.Command
		command.Name, command.Args = shell.ProgramName(in.Args[at]), in.Args[at+1:]
		if among(containerTools, command.Name) {
			break
		}
		if inner, ok := recognise(command); ok && inner.runner.programs != "" {
			// The container may be detached, or the word an image's name.
			inner.byName = true
			return inner, true
		}
	}
	return in, false
}

func suggestsTests(name string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' }),
		func(word string) bool { return among("test tests spec runtests", word) })
}

// launch steps from a launcher to the program that it starts.
func (in *invocation) launch() bool {
	if strings.HasPrefix(in.Name, "python") || in.Name == "py" {
		in.Name = "python"
	}
	placeOptions := words(folderOptions, packageOptions)
	rest := shell.AfterOptions(in.Args, placeOptions...)
	module := slices.IndexFunc(in.Args, func(arg string) bool { return strings.HasPrefix(arg, "-m") })
	switch {
	case in.Name == "yarn" && len(rest) > 2 && rest[0] == "workspace":
		in.member, in.Args = rest[1], rest[2:]
		return true
	case in.Name == "python" && module >= 0 && len(shell.Operands(in.Args[:module], "-X", "-W")) == 0:
		if name := in.Args[module][len("-m"):]; name != "" {
			in.Name, in.Args = name, in.Args[module+1:]
			return true
		}
		return in.become(in.Args[module+1:])
	case among("python node pnpm yarn bun", in.Name) && len(rest) > 0:
		// These start a runner that is given by its name or its path.
		if _, isRunner := runnerNamed(strings.TrimSuffix(shell.ProgramName(rest[0]), ".js")); isRunner {
			return in.become(rest)
		}
	}
	for _, l := range launchers {
		valued := append(words(l.valued), placeOptions...)
		switch {
		case !among(l.programs, in.Name):
		case l.verbs == "":
			return in.become(shell.AfterOptions(in.Args, valued...))
		case len(rest) > 0 && among(l.verbs, rest[0]):
			return in.become(shell.AfterOptions(rest[1:], valued...))
		}
	}
	return false
}

// become makes the command that which rest, the end of its arguments, names.
func (in *invocation) become(rest []string) bool {
	own := in.Args[:len(in.Args)-len(rest)]
	for len(rest) > 0 && strings.Contains(rest[0], "=") {
		rest = rest[1:]
	}
	if len(rest) == 0 {
		return false
	}
	in.takePlace(own)
	name, _, _ := strings.Cut(shell.ProgramName(rest[0]), "@")
	in.Name, in.Args = strings.TrimSuffix(strings.TrimSuffix(name, ".js"), ".phar"), rest[1:]
	return true
}

// takePlace follows the options that move a command into a folder or a package.
func (in *invocation) takePlace(args []string) {
	options := shell.Command{Args: args}
	if folder, ok := options.Option(words(folderOptions)...); ok {
		in.Dir = in.Path(strings.TrimSuffix(folder, "Cargo.toml"))
	}
	if member, ok := options.Option(words(packageOptions)...); ok && among(workspaceTools, in.Name) && !strings.HasPrefix(member, "-") {
		in.member = member
	}
}

// readArguments reports whether the runner is being asked to run tests.
func (in *invocation) readArguments() bool {
	r := in.runner
	valued := words(r.valued, r.filters, folderOptions)
	if among(workspaceTools, in.Name) {
		valued = append(valued, slices.DeleteFunc(words(packageOptions), func(option string) bool { return in.Name == "cargo" && option == "--workspace" })...)
	}
	in.operands = shell.Operands(in.Args, valued...)
	if slices.ContainsFunc(in.Args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return among(r.idle, name) && (strings.HasPrefix(arg, "-") || slices.Index(in.operands, arg) == 0 || in.Name == "cargo" && arg == "list")
	}) {
		return false
	}
	if r.verbs != "" && !in.HasOption(r.verbs) || r.verbs != "" && !strings.HasPrefix(r.verbs, "-") {
		at := slices.IndexFunc(in.operands, func(operand string) bool {
			return among(r.verbs, operand) || among(r.verbs, operand[strings.LastIndex(operand, ":")+1:])
		})
		// Build tools take several goals. Elsewhere the verb comes first: "npm install test-utils" runs nothing.
		takesGoals := r.reports != "" || among("make rake just task", in.Name)
		if at < 0 || at > 0 && !takesGoals && !among("run run-script +*", in.operands[0]) {
			return false
		}
		// Goals such as "check" and "testdata" may run no test.
		in.byName = among(scriptRunners, in.Name) && in.operands[at] != "t" && !suggestsTests(in.operands[at])
		if in.operands = in.operands[at+1:]; takesGoals {
			in.operands = nil
		}
	}
	if len(in.operands) > 0 && among("run watch related discover", in.operands[0]) {
		in.operands = in.operands[1:]
	}
	in.takePlace(in.Args)
	return true
}

// scope works out, from what is on disk, what the command covered.
func (in invocation) scope(p *project.Project) Scope {
	var s Scope
	filters := []string{}
	if filter, ok := in.Option(words(in.runner.filters)...); ok {
		filters = append(filters, filter)
	}
	if in.member != "" {
		if folder := findMember(in.Dir, in.member); folder != "" {
			in.Dir = folder
		} else {
			filters = append(filters, in.member)
		}
	}
	s.Dir = p.Rel(project.Real(in.Dir))
	for _, operand := range in.operands {
		file, name := splitTarget(operand)
		if abs := in.Path(file); abs == "" || !project.Exists(abs) {
			name = operand
		} else if target := p.Rel(project.Real(abs)); target != s.Dir {
			s.Targets = append(s.Targets, target)
		}
		if name != "" {
			filters = append(filters, name)
		}
	}
	s.Filter = strings.Join(filters, " ")
	return s
}

// splitTarget parts a path from the test or line after it, as in a.py::test_b and a_spec.rb:12.
func splitTarget(operand string) (file, name string) {
	volume := filepath.VolumeName(operand)
	file, name, _ = strings.Cut(operand[len(volume):], ":")
	return cmp.Or(volume+strings.TrimSuffix(file, "..."), "."), strings.TrimPrefix(name, ":")
}

// findMember looks for the folder of a workspace's package, which is nearly always named after it.
func findMember(dir, member string) string {
	if folder := project.Join(dir, member); project.Exists(folder) {
		return folder
	}
	for _, depth := range []string{"", "*", "*/*"} {
		matches, _ := filepath.Glob(filepath.Join(dir, depth, path.Base(member)))
		matches = slices.DeleteFunc(matches, func(folder string) bool {
			return strings.Contains(folder, "node_modules") || !slices.ContainsFunc(manifests, func(name string) bool { return project.Exists(filepath.Join(folder, name)) })
		})
		if len(matches) == 1 {
			return matches[0]
		}
	}
	return ""
}

// manifests mark the top of a package.
var manifests = []string{"go.mod", "package.json", "Cargo.toml", "pyproject.toml", "setup.py", "Gemfile", "composer.json", "pom.xml", "build.gradle", "build.gradle.kts"}

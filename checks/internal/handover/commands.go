package handover

import (
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/hostpath"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// ofCommand reports false unless the command opens a pull request or takes one out of draft.
func ofCommand(command shell.Command) (HandOver, bool) {
	var read func(shell.Command) (HandOver, bool)
	switch command.Name {
	case "gh":
		read = ofGitHubCLI
	case "glab":
		read = ofGitLabCLI
	case "gt", "graphite":
		read = ofGraphite
	case "hub":
		read = ofHub
	case "git":
		read = ofPushOptions
	}
	if read == nil || command.HasOption("--help", "--dry-run") {
		return HandOver{}, false
	}
	// For hub, -h names the head.
	if command.Name != "hub" && command.HasOption("-h") {
		return HandOver{}, false
	}
	h, ok := read(command)
	if h.Dir == "" {
		h.Dir = command.Dir
	}
	return h, ok
}

// withoutLauncher returns the command after the "--" of a program that only supplies secrets or tools.
func withoutLauncher(command shell.Command) shell.Command {
	launchers := []string{"op", "doppler", "infisical", "dotenv", "dotenvx", "aws-vault", "mise"}
	if !slices.Contains(launchers, command.Name) {
		return command
	}
	program := slices.Index(command.Args, "--") + 1
	if program == 0 || program == len(command.Args) {
		return command
	}
	command.Name = shell.ProgramName(command.Args[program])
	command.Args = command.Args[program+1:]
	return command
}

// createOptions are the options of a command that opens a pull request.
type createOptions struct {
	branch, target, draft []string
	// text are those that take any text, which may look like an option.
	text []string
	// switchLetters are the short options without a value, which can be joined as in -fd.
	switchLetters string
}

func (o createOptions) read(command shell.Command) HandOver {
	head, _ := command.Option(o.branch...)
	h := HandOver{Branch: branchOfHead(head)}
	target, _ := command.Option(o.target...)
	h.Target = branchOfHead(target)
	for i, arg := range command.Args {
		isText := i > 0 && slices.Contains(o.text, command.Args[i-1])
		if !isText && o.isDraftOption(arg) {
			h.IsDraft = true
		}
	}
	return h
}

func (o createOptions) isDraftOption(arg string) bool {
	letters, isOption := strings.CutPrefix(arg, "-")
	areJoinedSwitches := isOption && strings.Trim(letters, o.switchLetters) == ""
	if areJoinedSwitches {
		return strings.Contains(letters, "d")
	}
	return slices.Contains(o.draft, strings.TrimSuffix(arg, "=true"))
}

// branchOfHead drops the owner from the "owner:branch" that names a branch of a fork.
func branchOfHead(head string) string { return head[strings.LastIndex(head, ":")+1:] }

// firstOperands returns a command's first three operands, with "" for those that are missing.
func firstOperands(command shell.Command, optionsWithValue ...string) (first, second, third string) {
	operands := append(shell.Operands(command.Args, optionsWithValue...), "", "", "")
	return operands[0], operands[1], operands[2]
}

func ofGitHubCLI(command shell.Command) (HandOver, bool) {
	group, verb, subject := firstOperands(command, "-R", "--repo")
	switch {
	case group == "api":
		return ofAPICommand(command)
	case group != "pr":
		return HandOver{}, false
	case verb == "ready":
		return HandOver{Branch: branchOfSubject(subject)}, !command.HasOption("--undo", "--undo=true")
	}
	options := createOptions{
		branch:        []string{"--head", "-H"},
		target:        []string{"--base", "-B"},
		draft:         []string{"--draft", "-d"},
		text:          []string{"--title", "-t", "--body", "-b"},
		switchLetters: "defw",
	}
	return options.read(command), verb == "create" || verb == "new"
}

func ofGitLabCLI(command shell.Command) (HandOver, bool) {
	options := createOptions{
		branch: []string{"--source-branch", "-s"},
		target: []string{"--target-branch", "-b"},
		draft:  []string{"--draft", "--wip"},
		text:   []string{"--title", "-t", "--description", "-d"},
	}
	group, verb, subject := firstOperands(command, slices.Concat([]string{"-R", "--repo"}, options.target, options.text)...)
	if group == "api" {
		return ofAPICommand(command)
	}
	if group != "mr" {
		return HandOver{}, false
	}
	h := options.read(command)
	if verb == "update" {
		return HandOver{Branch: branchOfSubject(subject), Target: h.Target}, command.HasOption("--ready", "--ready=true", "-r")
	}
	title, _ := command.Option("--title", "-t")
	h.IsDraft = h.IsDraft || isDraftTitle(title)
	return h, verb == "create" || verb == "new"
}

// branchOfSubject returns "" for a pull request's number or address, whose branch only the forge knows.
func branchOfSubject(subject string) string {
	isNumber := strings.Trim(subject, "#!0123456789") == ""
	if isNumber || strings.Contains(subject, "://") {
		return ""
	}
	return branchOfHead(subject)
}

func ofHub(command shell.Command) (HandOver, bool) {
	verb, _, _ := firstOperands(command, "-C", "-c")
	if verb == "api" {
		return ofAPICommand(command)
	}
	options := createOptions{
		branch:        []string{"--head", "-h"},
		target:        []string{"--base", "-b"},
		draft:         []string{"--draft", "-d"},
		text:          []string{"--message", "-m"},
		switchLetters: "cdefop",
	}
	return options.read(command), verb == "pull-request"
}

func ofGraphite(command shell.Command) (HandOver, bool) {
	first, second, _ := firstOperands(command, "--cwd")
	// Older versions name what is submitted first, as in "gt stack submit", or "gt ss" for short.
	scopes := []string{"stack", "s", "branch", "b", "downstack", "ds", "upstack", "us"}
	isScoped := slices.Contains(scopes, first) && (second == "submit" || second == "s")
	submits := isScoped || slices.Contains([]string{"submit", "s", "ss", "bs", "dss", "uss"}, first)
	options := createOptions{
		branch:        []string{"--branch"},
		target:        []string{"--target-trunk"},
		draft:         []string{"--draft", "-d"},
		switchLetters: "cdefmnpsuvw",
	}
	h := options.read(command)
	dir, hasDir := command.Option("--cwd")
	if hasDir && command.Dir != "" {
		h.Dir = hostpath.Absolute(command.Dir, dir)
	}
	return h, submits
}

func commitsWithGraphite(command shell.Command) bool {
	if command.Name != "gt" && command.Name != "graphite" {
		return false
	}
	verb, _, _ := firstOperands(command, "--cwd")
	return slices.Contains([]string{"create", "c", "modify", "m"}, verb)
}

// ofPushOptions reads a push that asks GitLab for a merge request.
func ofPushOptions(command shell.Command) (HandOver, bool) {
	push, _ := command.Git()
	if push.Name != "push" || push.HasOption("-n", "--delete", "-d") {
		return HandOver{}, false
	}
	options := namedValues(optionValues(push, "-o", "--push-option"))
	_, creates := options["merge_request.create"]
	_, isDraft := options["merge_request.draft"]
	h := HandOver{Dir: push.Dir, Target: options["merge_request.target"]}
	h.IsDraft = isDraft || isDraftTitle(options["merge_request.title"])

	_, refspec, _ := firstOperands(push, "-o", "--push-option")
	source, _, _ := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
	if source != "HEAD" {
		h.Branch = strings.TrimPrefix(source, "refs/heads/")
	}
	return h, creates
}

// optionValues returns each value of an option that may be repeated, as "-o v", "-ov", "--option v" or "--option=v".
func optionValues(command shell.Command, short, long string) []string {
	var values []string
	for i, arg := range command.Args {
		switch {
		case arg == short || arg == long:
			if i+1 < len(command.Args) {
				values = append(values, command.Args[i+1])
			}
		case strings.HasPrefix(arg, long+"="):
			values = append(values, arg[len(long)+1:])
		case strings.HasPrefix(arg, short):
			values = append(values, strings.TrimPrefix(arg[len(short):], "="))
		}
	}
	return values
}

// namedValues reads words of the form "name=value" or "name".
func namedValues(words []string) map[string]string {
	values := map[string]string{}
	for _, word := range words {
		name, value, _ := strings.Cut(word, "=")
		values[name] = value
	}
	return values
}

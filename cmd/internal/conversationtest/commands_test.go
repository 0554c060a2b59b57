package conversationtest

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

type verb int

const (
	remove verb = iota
	move
	branch
	commit
	push
)

// step is the replay's own stand-in for something that a command did.
type step struct {
	verb  verb
	names []string
}

var (
	scriptThatWrites = regexp.MustCompile(`(?s)(python3?|node|bun) .*(writeFile|write_text|open\([^)]*['"][aw])`)
	stashAndPop      = regexp.MustCompile(`(?s)git stash\b.*git stash pop`)
	startsBranch     = regexp.MustCompile(`^git (?:switch -c|checkout -[bB]|branch -[mM](?: \S+)?) ([\w./-]+)$`)
	removesOrMoves   = regexp.MustCompile(`^(?:git )?(rm|mv) `)
	commitSummary    = regexp.MustCompile(`\[\S+ ([0-9a-f]{7,})\]`)
	rewritesTree     = regexp.MustCompile(`^git (am|apply|checkout|cherry-pick|clean|merge|pull|rebase|reset|restore|revert|stash|switch|worktree add)( |$)`)
	looksAtStash     = regexp.MustCompile(`^git stash (list|show)`)
	rewritesFiles    = regexp.MustCompile(`^(` + strings.Join([]string{
		`gh pr (checkout|merge)`,
		`.*\b(perl|sed) (\S+ )?-\w*i`,
		`(cp|patch|rsync) `,
		`tee [^/]`,
		`(find|xargs) .*\b(delete|mv|rm)\b`,
		`(bun|cargo|go|npm|pnpm|uv) (add|get|remove|update|install [a-z@])`,
	}, "|") + `)`)
)

// commandReader follows one command line. It only ever parses it.
type commandReader struct {
	*event
	source    string
	root, dir string
	steps     []step
}

// stepsOf returns what a shell call did to the project, or an error if that cannot be known.
func stepsOf(e *event, root string) ([]step, error) {
	source := e.input.Get("command").Str
	if scriptThatWrites.MatchString(source) && !strings.Contains(source, "/tmp/") {
		return nil, errors.New("a script writes files")
	}
	r := commandReader{event: e, source: stashAndPop.ReplaceAllString(source, "true"), root: root, dir: cmp.Or(e.dir, root)}
	file, err := syntax.NewParser().Parse(strings.NewReader(r.source), "")
	if err != nil {
		return nil, errors.New("a command cannot be parsed")
	}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.CallExpr:
			err = r.readCall(node)
		case *syntax.Redirect:
			err = r.readRedirect(node)
		}
		if err != nil {
			return nil, err
		}
	}
	return r.steps, nil
}

func (r *commandReader) readRedirect(redirect *syntax.Redirect) error {
	isOutput := redirect.Op == syntax.RdrOut || redirect.Op == syntax.AppOut
	if isOutput && len(r.projectFiles([]string{r.unquote(redirect.Word.Parts)})) > 0 {
		return errors.New("output goes to a file of the project")
	}
	return nil
}

func (r *commandReader) readCall(call *syntax.CallExpr) error {
	words := r.wordsOf(call)
	if len(words) == 0 {
		return nil
	}
	if words[0] == "cd" {
		r.dir = r.resolve(strings.Join(words[1:], " "))
		return nil
	}
	if _, inProject := nameIn(r.root, r.dir); !inProject {
		return nil
	}
	line := strings.Join(words, " ")
	files := r.projectFiles(operands(words))
	switch {
	case startsBranch.MatchString(line):
		r.addIf(!strings.Contains(r.output, "fatal:"), branch, startsBranch.FindStringSubmatch(line)[1])
	case strings.HasPrefix(line+" ", "git commit "):
		r.addIf(!r.isError || commitSummary.MatchString(r.output), commit)
	case strings.HasPrefix(line+" ", "git push "):
		r.addIf(!r.isError, push)
	case removesOrMoves.MatchString(line) && len(files) > 0 && !slices.Contains(words, "--cached"):
		return r.readRemoveOrMove(words, files)
	case rewritesTree.MatchString(line) && !looksAtStash.MatchString(line):
		return fmt.Errorf("git %s changes files", words[1])
	case rewritesFiles.MatchString(line) && len(files) > 0:
		return fmt.Errorf("%s changes files", words[0])
	}
	return nil
}

func (r *commandReader) readRemoveOrMove(words, files []string) error {
	line := strings.Join(words, " ")
	program := removesOrMoves.FindStringSubmatch(line)[1]
	worked := !r.isError || !strings.Contains(r.output, program+":")
	switch {
	case strings.ContainsAny(line, "*{"):
		return fmt.Errorf("%s has a pattern", program)
	case program == "rm":
		r.addIf(worked, remove, files...)
	case len(files) == 2 && len(operands(words)) == 2:
		r.addIf(worked, move, files...)
	default:
		return errors.New("mv is not from one name in the project to another")
	}
	return nil
}

func (r *commandReader) addIf(worked bool, v verb, names ...string) {
	if worked {
		r.steps = append(r.steps, step{v, names})
	}
}

// wordsOf leaves out the words that make no difference: the wrapper rtk, and git's -C for the root.
func (r *commandReader) wordsOf(call *syntax.CallExpr) []string {
	var words []string
	for _, word := range call.Args {
		if text := r.unquote(word.Parts); text != "" && text != "rtk" {
			words = append(words, text)
		}
	}
	if len(words) > 3 && slices.Equal(words[:3], []string{"git", "-C", r.root}) {
		return slices.Delete(words, 1, 3)
	}
	return words
}

// unquote keeps an expansion as it was written.
func (r *commandReader) unquote(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(strings.ReplaceAll(part.Value, `\`, ""))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(r.unquote(part.Parts))
		default:
			text.WriteString(r.source[part.Pos().Offset():part.End().Offset()])
		}
	}
	return text.String()
}

func operands(words []string) []string {
	arguments := words[1:]
	if words[0] == "git" && len(arguments) > 0 {
		arguments = arguments[1:]
	}
	return slices.DeleteFunc(slices.Clone(arguments), func(word string) bool { return strings.HasPrefix(word, "-") })
}

// projectFiles returns the names, from the root, of those words that may be paths in the project.
func (r *commandReader) projectFiles(words []string) []string {
	var names []string
	for _, word := range words {
		if name, ok := nameIn(r.root, r.resolve(word)); ok {
			names = append(names, name)
		}
	}
	return names
}

// resolve takes a path with a variable or a home folder in it to be outside the project.
func (r *commandReader) resolve(word string) string {
	switch {
	case strings.ContainsAny(word, "~$"):
		return "/"
	case path.IsAbs(word):
		return path.Clean(word)
	}
	return path.Join(r.dir, word)
}

// nameIn returns an absolute path as seen from the root, if it is inside.
func nameIn(root, absolute string) (name string, inside bool) {
	rest, inside := strings.CutPrefix(path.Clean(absolute)+"/", root+"/")
	return path.Clean(rest), inside
}

package shell

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/powershell"
)

// cmdlet is a PowerShell command that does what a POSIX program does.
type cmdlet struct {
	name    string
	aliases string
	signature
	translate func(Command, parameters) Command
}

const (
	pathNames    = "literalpath lp pspath filter include exclude credential"
	contentNames = pathNames + " encoding stream"
)

var cmdlets = []cmdlet{
	{"set-content", "", signature{"path value", contentNames, "force nonewline passthru asbytestream"}, setContent},
	{"add-content", "ac", signature{"path value", contentNames, "force nonewline passthru asbytestream"}, addContent},
	{"clear-content", "clc", signature{"path", pathNames, "force"}, clearContent},
	{"out-file", "", signature{"path encoding", "filepath literalpath inputobject width", "append force noclobber nonewline"}, outFile},
	{"new-item", "ni", signature{"path", "name itemtype type value target", "force"}, newItem},
	{"remove-item", "rm ri del erase rd rmdir", signature{"path", pathNames, "recurse force"}, removeItem},
	{"move-item", "mv mi move", signature{"path destination", pathNames, "force passthru"}, moveItem},
	{"copy-item", "cp cpi copy", signature{"path destination", pathNames, "recurse force passthru container"}, copyItem},
	{"rename-item", "ren rni", signature{"path newname", "literalpath", "force passthru"}, renameItem},
	{"set-location", "cd sl chdir", signature{"path", "literalpath", "passthru"}, setLocation},
	{"push-location", "pushd", signature{"path", "literalpath", "passthru"}, pushLocation},
	{"pop-location", "popd", signature{}, func(c Command, _ parameters) Command { return c.as("popd") }},
	{"get-content", "cat gc type", signature{"path", contentNames + " tail totalcount head", "raw force"}, getContent},
	{"tee-object", "tee", signature{"path", "filepath literalpath variable encoding", "append"}, teeObject},
	{"select-object", "select", signature{"property", "first last skip skiplast expandproperty", "unique wait"}, selectObject},
	{"select-string", "sls", signature{"pattern path", contentNames + " context", selectStringSwitches}, selectString},
	{"out-string", "", signature{"", "width", "stream"}, passOn},
	{"out-host", "oh out-default", signature{}, passOn},
}

const selectStringSwitches = "simplematch casesensitive notmatch allmatches raw noemphasis quiet list"

// otherAliases are those of the commands that are not in [cmdlets].
var otherAliases = map[string]string{
	"echo": "write-output", "write": "write-output", "iex": "invoke-expression", "icm": "invoke-command",
	"%": "foreach-object", "foreach": "foreach-object", "?": "where-object", "where": "where-object",
	"measure": "measure-object", "ft": "format-table", "fl": "format-list", "md": "mkdir",
	"dir": "get-childitem", "gci": "get-childitem", "gi": "get-item", "gcm": "get-command",
	"pwd": "get-location", "gl": "get-location",
}

// cmdletName returns a command's name in lower case, with an alias replaced by what it stands for.
func cmdletName(written string) string {
	name := strings.ToLower(written)
	for _, known := range cmdlets {
		if slices.Contains(strings.Fields(known.aliases), name) {
			return known.name
		}
	}
	if fullName, isAlias := otherAliases[name]; isAlias {
		return fullName
	}
	return name
}

// readsWholePipe reports whether a call is surely a cmdlet, and lets the commands before it run to their end.
func readsWholePipe(call powershell.Call) bool {
	if len(call.Words) == 0 {
		return false
	}
	switch call.Words[0].Keyword() {
	case "select-object", "select":
		return len(call.Words) == 3 && call.Words[1].Keyword() == "-last"
	case "select-string", "sls":
		mayStopEarly := func(word powershell.Word) bool {
			return strings.HasPrefix(word.Keyword(), "-q") || strings.HasPrefix(word.Keyword(), "-l")
		}
		return !slices.ContainsFunc(call.Words, mayStopEarly)
	case "out-string", "out-host", "out-null", "out-file", "tee-object":
		return true
	default:
		return false
	}
}

// asPOSIX turns a cmdlet into the program that does the same. Any other command stays as it is, and so does
// one whose arguments do not fit: outside Windows, "rm -rf" is the program.
func (c Command) asPOSIX(name string, arguments []cmdletArgument) Command {
	index := slices.IndexFunc(cmdlets, func(known cmdlet) bool { return known.name == name })
	if index < 0 {
		return c.asGeneralKind(name, arguments)
	}
	bound, ok := cmdlets[index].bind(arguments)
	switch {
	case !ok:
		return c
	case bound.has("whatif"):
		return c.as("true")
	case bound.has("filter", "include", "exclude", "stream") && name != "out-string":
		// Its paths do not say which files it works on.
		return c.as(name)
	default:
		return cmdlets[index].translate(c, bound)
	}
}

// harmlessVerbs begin the names of cmdlets that change no file.
var harmlessVerbs = []string{"get", "test", "format", "resolve", "join", "split", "convertto", "convertfrom", "write"}

// asGeneralKind is for the commands whose parameters do not matter.
func (c Command) asGeneralKind(name string, arguments []cmdletArgument) Command {
	verb, _, isCmdlet := strings.Cut(name, "-")
	isFilter := strings.HasSuffix(name, "-object") || name == "out-null" || name == "findstr"
	changesNoFile := slices.Contains(harmlessVerbs, verb)
	isForOutput := c.Pipeline != 0 || len(c.Redirects) > 0
	switch {
	case name == "write-output" && len(arguments) > 0 && !arguments[0].isParameter:
		return c.printing(strings.Join(flatten(arguments), "\n") + "\n")
	case name == "write-host" && !isForOutput:
		return c.as("echo", c.Args...)
	case name == "mkdir":
		return c.as("mkdir", c.Args...)
	case name == "start-sleep":
		return c.as("sleep")
	case isFilter:
		return c.asUnknownFilter()
	case isCmdlet && changesNoFile && c.LocalPath == "":
		return c.as("ls")
	default:
		return c
	}
}

func (c Command) as(name string, args ...string) Command {
	c.Name = name
	c.Args = args
	return c
}

// asUnknownFilter gives a command that changes no file and may drop any line.
func (c Command) asUnknownFilter() Command { return c.as("grep") }

// printing gives a command that prints text.
func (c Command) printing(text string) Command {
	if text == "" {
		return c.as("true")
	}
	if strings.Contains(text, Unknown) {
		return c.as("echo", text)
	}
	c.Input = text
	return c.as("cat")
}

// into sends the command's output to files.
func (c Command) into(files []string, appends bool) Command {
	for _, file := range files {
		redirect := Redirect{Path: c.Path(file), Stdout: true, Append: appends, target: file}
		c.Redirects = append(c.Redirects, redirect)
	}
	return c
}

// content gives a command that prints the values of a parameter or, without it, what comes through the pipe.
func (c Command) content(p parameters, name string) Command {
	switch {
	case p.has("asbytestream"):
		return c.printing(Unknown)
	case !p.has(name):
		return c.as("cat")
	case p.has("nonewline"):
		return c.printing(strings.Join(p[name], ""))
	default:
		return c.printing(strings.Join(p[name], "\n") + "\n")
	}
}

func setContent(c Command, p parameters) Command {
	return c.content(p, "value").into(p.paths("path"), false)
}

func addContent(c Command, p parameters) Command {
	return c.content(p, "value").into(p.paths("path"), true)
}

func clearContent(c Command, p parameters) Command {
	return c.printing("").into(p.paths("path"), false)
}

func outFile(c Command, p parameters) Command {
	return c.content(p, "inputobject").into(p.paths("path"), p.has("append"))
}

func newItem(c Command, p parameters) Command {
	files := p.paths("path")
	if p.has("name") {
		files = []string{path.Join(append(files, p.paths("name")...)...)}
	}
	kind := strings.ToLower(p.one("itemtype"))
	if !strings.HasPrefix("file", kind) {
		// It is a folder or a link.
		return c.as("mkdir", files...)
	}
	if !p.has("force") {
		files = slices.DeleteFunc(files, func(file string) bool {
			_, err := os.Stat(c.Path(file))
			return err == nil
		})
	}
	return c.printing(p.one("value")).into(files, false)
}

func removeItem(c Command, p parameters) Command { return c.as("rm", p.paths("path")...) }

func moveItem(c Command, p parameters) Command { return c.as("mv", sourcesAndDestination(p)...) }

func copyItem(c Command, p parameters) Command { return c.as("cp", sourcesAndDestination(p)...) }

func sourcesAndDestination(p parameters) []string {
	sources := p.paths("path")
	if !p.has("path") {
		// They come through the pipe.
		return nil
	}
	if !p.has("destination") {
		return append(sources, ".")
	}
	return append(sources, p.paths("destination")...)
}

func renameItem(c Command, p parameters) Command {
	files := p.paths("path")
	if len(files) != 1 {
		return c.as("mv")
	}
	newName := path.Base(providerPath(p.one("newname")))
	return c.as("mv", files[0], path.Join(path.Dir(files[0]), newName))
}

func setLocation(c Command, p parameters) Command {
	if p.one("path") == "-" {
		return c.as("popd")
	}
	return c.as("cd", p.paths("path")...)
}

func pushLocation(c Command, p parameters) Command {
	return c.as("pushd", append(p.paths("path"), ".")...)
}

func getContent(c Command, p parameters) Command {
	files := p.paths("path")
	switch {
	case p.has("tail"):
		return c.as("tail", append([]string{"-" + p.one("tail")}, files...)...)
	case p.has("totalcount"):
		return c.as("head", append([]string{"-" + p.one("totalcount")}, files...)...)
	default:
		return c.as("cat", files...)
	}
}

func teeObject(c Command, p parameters) Command {
	files := p.paths("path")
	if p.has("append") {
		return c.as("tee", append(files, "-a")...)
	}
	return c.as("tee", files...)
}

func selectObject(c Command, p parameters) Command {
	switch {
	case len(p) == 1 && p.has("last"):
		return c.as("tail", "-"+p.one("last"))
	case len(p) == 1 && p.has("first"):
		return c.as("head", "-"+p.one("first"))
	default:
		return c.asUnknownFilter()
	}
}

func selectString(c Command, p parameters) Command {
	if p.has("quiet", "list") {
		return c.asUnknownFilter()
	}
	args := []string{"-E"}
	if !p.has("casesensitive") {
		args = append(args, "-i")
	}
	if p.has("notmatch") {
		args = append(args, "-v")
	}
	for _, pattern := range p["pattern"] {
		if p.has("simplematch") {
			pattern = regexp.QuoteMeta(pattern)
		}
		args = append(args, "-e", pattern)
	}
	return c.as("grep", append(args, p.paths("path")...)...)
}

func passOn(c Command, _ parameters) Command { return c.as("cat") }

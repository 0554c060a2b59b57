package handover

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hostpath"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/textfile"
)

// maxBodyBytes is the size of the largest file that is read as a request's body or query.
const maxBodyBytes = 1 << 20

// fields are the arguments of a request to a forge, whether it is made by REST, GraphQL or MCP.
type fields map[string]string

// first returns the first of these fields that has a value.
func (f fields) first(names ...string) string {
	for _, name := range names {
		if f[name] != "" {
			return f[name]
		}
	}
	return ""
}

// addJSON adds an object's members, and those of the objects in which GraphQL nests them.
func (f fields) addJSON(object gjson.Result) {
	for _, members := range []gjson.Result{object, object.Get("variables"), object.Get("variables.input")} {
		for name, value := range members.ForEach {
			f[name.Str] = value.String()
		}
	}
}

// draft is "true", "false", or empty if the request does not say.
func (f fields) draft() string { return f.first("draft", "isDraft") }

func (f fields) handOver(isGitLab bool) HandOver {
	return HandOver{
		Branch:  branchName(f.first("head", "head_branch", "headRefName", "source_branch", "sourceBranch", "sourceRefName")),
		Target:  branchName(f.first("base", "base_branch", "baseRefName", "target_branch", "targetBranch", "targetRefName")),
		IsDraft: f.draft() == "true" || (isGitLab && isDraftTitle(f["title"], gitLabDraftTitles)),
	}
}

// ofServerTool reads a call to one of the MCP tools that package hosts lists for pull requests.
func ofServerTool(tool, arguments string) (HandOver, bool) {
	f := fields{}
	f.addJSON(gjson.Parse(arguments))
	h := f.handOver(strings.HasSuffix(tool, "_merge_request"))
	marksReady := f.draft() == "false"
	// Each row has the end of a tool's name, and whether this call of it hands over.
	handsOver := map[string]bool{
		"create_pull_request":     true,
		"create_merge_request":    true,
		"ready_for_review":        true,
		"save_merge_request":      f["merge_request_iid"] == "" || marksReady,
		"repo_pull_request_write": f["action"] == "create" || (f["action"] == "update" && marksReady),
	}
	for ending, isHandOver := range handsOver {
		if strings.HasSuffix(tool, ending) {
			return h, isHandOver
		}
	}
	// The other tools update a pull request.
	return h, marksReady
}

// ofAPICommand reads a command that has [apiForm].
func ofAPICommand(command shell.Command, a arguments) (HandOver, bool) {
	if len(a.operands) == 0 {
		return HandOver{}, false
	}
	endpoint, query, _ := strings.Cut(a.operands[0], "?")
	endpoint = strings.Trim(endpoint, "/")
	f, hasBody := bodyOf(command, a)
	if path.Base(endpoint) == "graphql" {
		return ofGraphQL(f)
	}

	// Without a method, a request that has a body is a POST.
	method := a.value("-X --method")
	isPost := strings.EqualFold(method, "POST") || (method == "" && hasBody)
	parameters, _ := url.ParseQuery(query)
	for name := range parameters {
		f[name] = parameters.Get(name)
	}
	isGitHub := path.Base(endpoint) == "pulls"
	isGitLab := path.Base(endpoint) == "merge_requests"
	return f.handOver(isGitLab), isPost && (isGitHub || isGitLab)
}

// bodyOf returns the fields that an api command sends, and whether it sends any.
func bodyOf(command shell.Command, a arguments) (fields, bool) {
	f := fields(namedValues(a.values("-f --raw-field -F --field")))
	queryFile, isInFile := strings.CutPrefix(f["query"], "@")
	if isInFile {
		f["query"] = readInput(command, queryFile)
	}
	bodyFile := a.value("--input")
	if bodyFile != "" {
		f.addJSON(gjson.Parse(readInput(command, bodyFile)))
	}
	return f, len(a.values("--input")) > 0 || len(f) > 0
}

// readInput returns the text of a file or, for "-", of the here-document. It is empty if that is not known.
func readInput(command shell.Command, file string) string {
	if file == "-" {
		return command.Input
	}
	text, _ := textfile.Read(hostpath.Absolute(command.Dir, file), maxBodyBytes)
	return text
}

func ofGraphQL(variables fields) (HandOver, bool) {
	words := graphQLWord().FindAllString(variables["query"], -1)
	if !slices.Contains(words, "mutation") {
		return HandOver{}, false
	}
	arguments := maps.Clone(variables)
	for i := 1; i+1 < len(words); i++ {
		name := words[i-1]
		if words[i] != ":" || strings.HasPrefix(name, "$") {
			continue
		}
		value := strings.Trim(words[i+1], `"`)
		if variable, isVariable := strings.CutPrefix(value, "$"); isVariable {
			value = variables[variable]
		}
		arguments[name] = cmp.Or(value, arguments[name])
	}
	switch {
	case slices.Contains(words, "createPullRequest"):
		return arguments.handOver(false), true
	case slices.Contains(words, "mergeRequestCreate"):
		return arguments.handOver(true), true
	case slices.Contains(words, "mergeRequestSetDraft"):
		return HandOver{}, arguments["draft"] != "true"
	}
	return HandOver{}, slices.Contains(words, "markPullRequestReadyForReview")
}

// graphQLWord matches a name, a colon or a string. A string keeps its quotes, so it never equals a name.
var graphQLWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?s:\\.|[^"])*"?|:|[^\s,(){}\[\]:"]+`)
})

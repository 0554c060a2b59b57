package handover

import (
	"path/filepath"
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

var (
	ready = &HandOver{}
	draft = &HandOver{IsDraft: true}
)

func parse(t *testing.T, line, dir string) shell.Command {
	t.Helper()
	commands, err := shell.Parse(line, dir)
	if err != nil {
		t.Fatal(err)
	}
	return commands[len(commands)-1]
}

// expect compares all but the folder. A nil want means that nothing is handed over.
func expect(t *testing.T, call string, got HandOver, found bool, want *HandOver) {
	t.Helper()
	got.Dir = ""
	if found != (want != nil) || (found && got != *want) {
		t.Errorf("%s: got %+v (found: %t), want %+v", call, got, found, want)
	}
}

func TestCommands(t *testing.T) {
	for _, c := range []struct {
		line string
		want *HandOver
	}{
		{"gh pr create --fill", ready},
		{"gh -R o/r pr new -H me:work --base=next", &HandOver{Branch: "work", Target: "next"}},
		{"gh pr create -dB main", &HandOver{Target: "main", IsDraft: true}},
		{"gh pr create -fdBmain", &HandOver{Target: "main", IsDraft: true}},
		{"gh pr create -Bdevelop", &HandOver{Target: "develop"}},
		{"gh pr create -B=develop -ldocs -Rdan/docs", &HandOver{Target: "develop"}},
		{"gh pr create -ft -d", ready},
		{"gh pr create -l $LABEL -t \"$(date)\" -d", draft},
		{"gh pr create -d=false", ready},
		{"gh pr create --draft --draft=false", ready},
		{"gh pr create --draft=1", draft},
		{"gh pr create --title --help --body --dry-run", ready},
		{"gh pr create --title 'Draft: x'", ready},
		{"gh pr create --title", ready},
		{"gh pr create --dry-run", nil},
		{"gh pr create -h", nil},
		{"gh pr list --draft", nil},
		{"gh pr", nil},
		{"gh issue create", nil},
		{"gh pr ready 12", ready},
		{"gh pr ready https://example.com/o/r/pull/12", ready},
		{"gh pr ready work -R o/r", &HandOver{Branch: "work"}},
		{"gh pr ready -- work", &HandOver{Branch: "work"}},
		{"gh pr ready --undo", nil},
		{"gh pr ready --undo=false", ready},

		{"gh stack submit --auto --open", ready},
		{"gh stack submit --auto --remote fork", draft},
		{"gh stack submit --open=false", draft},
		{"gh stack link --open --base next lower upper", &HandOver{Branch: "upper", Target: "next"}},
		{"gh stack link 41 42", draft},
		{"gh stack push", nil},
		{"gh stack sync", nil},

		{"glab mr create -fys work -bnext", &HandOver{Branch: "work", Target: "next"}},
		{"glab mr create -d --draft", ready},
		{"glab mr new --wip", draft},
		{"glab mr create -yt '[Draft] x'", draft},
		{"glab mr create -i 34", draft},
		{"glab mr for 34", draft},
		{"glab mr new-for 34 --draft=false -b next", &HandOver{Target: "next"}},
		{"glab mr create-for 34 --draft=false --wip", draft},
		{"glab mr update work -yr -l bug", &HandOver{Branch: "work"}},
		{"glab mr update 12 -lreview", nil},
		{"glab mr update 12 --draft", nil},
		{"glab stack sync", ready},
		{"glab stack list", nil},

		{"az repos pr create -s refs/heads/work -t next", &HandOver{Branch: "work", Target: "next"}},
		{"az repos pr create -d one two", ready},
		{"az repos pr create --draft --title x", draft},
		{"az repos pr create --draft True", draft},
		{"az repos pr create --draft false", ready},
		{"az repos pr update --id 1 --draft false", ready},
		{"az repos pr update --id 1 --draft true", nil},
		{"az repos pr update --id 1 --auto-complete false", nil},
		{"az repos pr list", nil},

		{"tea pr create --head me:work -b next -d text", &HandOver{Branch: "work", Target: "next"}},
		{"tea pulls c -t 'WIP: x'", draft},
		{"tea pull create --title='[wip] x'", draft},
		{"tea pr create -t 'Wipe the cache'", ready},
		{"tea pr create --draft", draft},
		{"tea pr edit 1 --ready", ready},
		{"tea pr edit 1 -t x", nil},
		{"tea pr checkout 1", nil},

		{"hub pull-request -h me:work -m -d", &HandOver{Branch: "work"}},
		{"hub -c a=b pull-request -cdb next", &HandOver{Target: "next", IsDraft: true}},
		{"gt ss -nd", draft},
		{"gt submit -rdan", ready},
		{"graphite downstack submit --branch work", &HandOver{Branch: "work"}},
		{"gt branch create", nil},

		{"gh api -iXPOST repos/o/r/pulls -fhead=work", &HandOver{Branch: "work"}},
		{"gh api repos/o/r/pulls -F draft=true", draft},
		{"gh api repos/o/r/pulls --method=GET -f state=open", nil},
		{"gh api", nil},

		{"git push origin HEAD:refs/for/main", &HandOver{Target: "main"}},
		{"git push origin +work:refs/for/refs/heads/release/1", &HandOver{Branch: "work", Target: "release/1"}},
		{"git push origin v1 @:refs/for/main%topic=wip", &HandOver{Target: "main"}},
		{"git push origin HEAD:refs/for/main%topic=a,wip", &HandOver{Target: "main", IsDraft: true}},
		{"git push -o wip origin HEAD:refs/for/main", &HandOver{Target: "main", IsDraft: true}},
		{"git push origin HEAD:refs/for/main -o title='WIP: x'", &HandOver{Target: "main", IsDraft: true}},
		{"git push -fn origin HEAD:refs/for/main", nil},
		{"git fetch origin HEAD:refs/for/main", nil},
		{"git push origin HEAD:refs/heads/for/main", nil},
		{"git push -uo merge_request.create -o merge_request.target=next origin work", &HandOver{Branch: "work", Target: "next"}},
		{"git push -omerge_request.create -o 'merge_request.title=Draft: x'", draft},
		{"git push", nil},
	} {
		got, found := ofCommand(parse(t, c.line, t.TempDir()))
		expect(t, c.line, got, found, c.want)
	}
}

func TestACommandMayNameItsFolder(t *testing.T) {
	dir := t.TempDir()
	for _, line := range []string{"gt --cwd app submit", "git -C app push origin HEAD:refs/for/main", "cd app && gh api pulls -XPOST"} {
		if got, _ := ofCommand(parse(t, line, dir)); got.Dir != filepath.Join(dir, "app") {
			t.Errorf("%s runs in %q", line, got.Dir)
		}
	}
}

func TestCommits(t *testing.T) {
	for line, want := range map[string]bool{
		"gt modify -a":            true,
		"gt --cwd app c -m x":     true,
		"gt sync":                 false,
		"gh stack add -Am x":      true,
		"gh stack add next":       false,
		"glab stack save -m x":    true,
		"glab stack amend --help": false,
	} {
		if Commits(parse(t, line, t.TempDir())) != want {
			t.Errorf("%s: want %t", line, want)
		}
	}
}

func TestServerTools(t *testing.T) {
	const azureBranches = `"sourceRefName":"refs/heads/work","targetRefName":"refs/heads/next"`
	for _, c := range []struct {
		tool, arguments string
		want            *HandOver
	}{
		{"create_pull_request", `{"head":"me:work","base":"next"}`, &HandOver{Branch: "work", Target: "next"}},
		{"create_pull_request", `not JSON`, ready},
		{"update_pull_request", `{"draft":false}`, ready},
		{"update_pull_request", `{"title":"x"}`, nil},
		{"create_merge_request", `{"title":"Draft: x"}`, draft},
		{"save_merge_request", `{}`, ready},
		{"save_merge_request", `{"merge_request_iid":1}`, nil},
		{"save_merge_request", `{"merge_request_iid":1,"draft":false}`, ready},
		{"repo_create_pull_request", `{` + azureBranches + `}`, &HandOver{Branch: "work", Target: "next"}},
		{"repo_create_pull_request", `{"isDraft":true}`, draft},
		{"repo_update_pull_request", `{"isDraft":false}`, ready},
		{"repo_update_pull_request", `{"isDraft":true}`, nil},
		{"repo_pull_request_write", `{"action":"create",` + azureBranches + `}`, &HandOver{Branch: "work", Target: "next"}},
		{"repo_pull_request_write", `{"action":"create","isDraft":true}`, draft},
		{"repo_pull_request_write", `{"action":"update","isDraft":false}`, ready},
		{"repo_pull_request_write", `{"action":"update","title":"x"}`, nil},
		{"repo_pull_request_write", `{"action":"vote","isDraft":false}`, nil},
	} {
		got, found := ofServerTool("mcp__forge__"+c.tool, c.arguments)
		expect(t, c.tool+c.arguments, got, found, c.want)
	}
}

package conversationtest

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// Nobody reads what gatehouse says in the set-aside projects, so that their figures stand for unseen ones.
var (
	tuned    = []string{"entireio/cli", "obsessiondb/chkit", "ClusterCockpit/cc-backend", "EntityProcess/agentv"}
	setAside = []string{"PackmindHub/context-evaluator", "FSM1/cipher-box"}
)

// conversation points to a transcript in a public repository. Tree is the commit on which it began.
type conversation struct {
	Repo, Commit, Path string
	Tree, Branch       string
	Labels             []label
}

// name shortens 0c/3347168c79/0/full.jsonl to 0c3347168c79-0.
func (c conversation) name() string {
	return strings.ReplaceAll(strings.Replace(path.Dir(c.Path), "/", "", 1), "/", "-")
}

// label is a model's judgement of one turn.
type label struct {
	Turn        int
	Should, Why string
}

const (
	speak    = "speak"
	beSilent = "be silent"
)

func TestMain(m *testing.M) {
	testbed.Bin = os.Getenv("GATEHOUSE_BINARIES")
	willSkip := os.Getenv("GATEHOUSE_CORPUS") == "" || os.Getenv("MIRRORS") == ""
	if willSkip || testbed.Bin != "" {
		os.Exit(m.Run())
	}
	testbed.Main(m)
}

func TestReplay(t *testing.T) {
	all := readConversations(t)
	var ofTuned, ofSetAside figures
	t.Run("tuned", func(t *testing.T) { replayProjects(t, tuned, all, &ofTuned) })
	t.Run("set-aside", func(t *testing.T) { replayProjects(t, setAside, all, &ofSetAside) })
	ofTuned.print(t.Output(), "Tuned projects")
	ofSetAside.print(t.Output(), "Set-aside projects")
}

func readConversations(t *testing.T) map[string][]conversation {
	file := testbed.Corpus(t, "recorded/conversations.json")
	if os.Getenv("MIRRORS") == "" {
		t.Skip("MIRRORS is not set")
	}
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var all []conversation
	if err := json.Unmarshal(data, &all); err != nil {
		t.Fatal(err)
	}
	byRepo := map[string][]conversation{}
	for _, c := range all {
		if !slices.Contains(tuned, c.Repo) && !slices.Contains(setAside, c.Repo) {
			t.Fatalf("%s is neither tuned nor set aside", c.Repo)
		}
		byRepo[c.Repo] = append(byRepo[c.Repo], c)
	}
	return byRepo
}

func replayProjects(t *testing.T, repos []string, all map[string][]conversation, total *figures) {
	for _, repo := range repos {
		t.Run(path.Base(repo), func(t *testing.T) {
			m := mirrorOf(t, repo)
			t.Parallel()
			project := testbed.NewFolder(t)
			project.Env = append(project.Env, "CLAUDE_PROJECT_DIR="+project.Dir)
			for _, c := range all[repo] {
				t.Run(c.name(), func(t *testing.T) {
					project.TB = t
					total.add(replay(t, checkout{project}, m, c))
				})
			}
		})
	}
}

func replay(t *testing.T, where checkout, m mirror, c conversation) *host {
	h := reconstruct(m, c)
	if len(h.events) == 0 {
		t.Fatalf("no turn can be replayed: the mirror lacks the transcript, or: %v", h.cut)
	}
	where.reset(h, c.Branch)
	played := play(where, h)
	for _, l := range c.Labels {
		i := slices.IndexFunc(played.turns, func(turn *turn) bool { return turn.line == l.Turn })
		if i < 0 {
			t.Errorf("the labelled turn %d was not replayed: %v", l.Turn, h.cut)
			continue
		}
		played.turns[i].label = l
	}
	if slices.Contains(tuned, c.Repo) {
		var said strings.Builder
		for _, turn := range played.turns {
			turn.print(&said)
		}
		fmt.Fprint(t.Output(), said.String())
	}
	return played
}

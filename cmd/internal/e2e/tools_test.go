package e2e

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

var update = flag.Bool("update", false, "rewrite the tools' snapshots")

func listTools(t *testing.T) []mcp.Tool {
	t.Helper()
	listing, err := serve(t, testbed.NewFolder(t)).ListTools(t.Context(), mcp.ListToolsRequest{})
	if err != nil || len(listing.Tools) == 0 {
		t.Fatalf("no tools: %v", err)
	}
	return listing.Tools
}

func TestToolsMatchTheirSnapshots(t *testing.T) {
	tools := listTools(t)
	for _, tool := range tools {
		snapshot := testbed.Testdata("schemas/" + tool.Name + ".json")
		got, err := json.MarshalIndent(tool, "", "  ")
		if got = append(got, '\n'); *update && err == nil {
			err = os.WriteFile(snapshot, got, 0o644)
		}
		if want, _ := os.ReadFile(snapshot); err != nil || string(got) != string(want) {
			t.Errorf("%s differs from its snapshot; if that is meant, run this test with -update (%v)\n%s", tool.Name, err, got)
		}
	}
	if snapshots, _ := filepath.Glob(testbed.Testdata("schemas/*.json")); len(snapshots) != len(tools) {
		t.Errorf("%d snapshots for %d tools", len(snapshots), len(tools))
	}
}

func TestEveryToolIsDescribedPortably(t *testing.T) {
	readme, err := os.ReadFile(filepath.Join(testbed.Source, "README.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, tool := range listTools(t) {
		data, _ := json.Marshal(tool)
		definition := gjson.ParseBytes(data)
		for claim, holds := range map[string]bool{
			"says when to call it":   strings.HasPrefix(tool.Description, "Call this"),
			"is in the README":       strings.Contains(string(readme), "`"+tool.Name+"`"),
			"has all annotations":    len(definition.Get("annotations").Map()) == 5,
			"takes dir":              definition.Get("inputSchema.properties.dir").Exists(),
			"has an output schema":   len(definition.Get("outputSchema.properties").Map()) > 0,
			"has no union on top":    !definition.Get("inputSchema.oneOf").Exists() && !definition.Get("inputSchema.anyOf").Exists(),
			"has no list of types":   !strings.Contains(definition.Get("inputSchema").Raw, `"type":[`),
			"describes its argument": len(definition.Get("inputSchema.properties.@values.#.description").Array()) == len(definition.Get("inputSchema.properties").Map()),
		} {
			if !holds {
				t.Errorf("%s: expected that it %s", tool.Name, claim)
			}
		}
	}
}

func TestServerSpeaksEveryProtocolVersion(t *testing.T) {
	p := testbed.NewRepository(t, map[string]string{"plan.md": "| `a.go` | CREATE |\n"})
	for _, protocol := range mcp.ValidProtocolVersions {
		s, err := connectWith(p.Command("gatehouse", "serve"), protocol)
		if err != nil {
			t.Fatalf("%s: %v", protocol, err)
		}
		if got := s.ask(t, "check_blast_radius", object{"plan": "plan.md"}).Get("verdict").String(); got != "block" {
			t.Errorf("%s: the verdict is %q", protocol, got)
		}
		// Claude Code cuts instructions at this length.
		if text := s.greeting.Instructions; !strings.Contains(text, "check_done") || len(text) > 4096 {
			t.Errorf("%s: the instructions are %q", protocol, text)
		}
		_ = s.Close()
	}
}

// The tools are counted as a host sends them to the model.
func TestTheToolsAndInstructionsStaySmall(t *testing.T) {
	const limit = 9000
	type sentTool struct {
		Name        string          `json:"name"`
		Description string          `json:"description"`
		InputSchema json.RawMessage `json:"input_schema"`
	}
	var tools []sentTool
	for _, tool := range listTools(t) {
		definition, _ := json.Marshal(tool)
		schema := json.RawMessage(gjson.GetBytes(definition, "inputSchema").Raw)
		tools = append(tools, sentTool{"mcp__gatehouse__" + tool.Name, tool.Description, schema})
	}
	sent, err := json.Marshal(tools)
	if err != nil {
		t.Fatal(err)
	}
	instructions := serve(t, testbed.NewFolder(t)).greeting.Instructions
	size := len(sent) + len(instructions)
	t.Log(size, "characters")
	if size > limit {
		t.Errorf("the tools and instructions have %d characters, and may have %d", size, limit)
	}
	firstSentence, _, _ := strings.Cut(instructions, ".")
	if !strings.Contains(firstSentence, "check_done") {
		t.Errorf("the instructions begin with %q", firstSentence)
	}
}

func TestLongResultsAreCutAndCounted(t *testing.T) {
	t.Parallel()
	const count = 450
	_, table := planOf(count)
	p := testbed.NewRepository(t, map[string]string{"plan.md": strings.ReplaceAll(table, "MODIFY", "CREATE")})
	p.Gatehouse("plan", "use", "plan.md")
	for i := range count {
		p.Write(fmt.Sprintf("other/%d.txt", i), "text\n")
	}
	server := serve(t, p)
	for _, call := range []struct {
		tool      string
		arguments object
		list      string
	}{
		{"check_done", nil, "blast_radius.unplanned"},
		{"check_blast_radius", nil, "unplanned"},
		{"list_unaddressed_files", nil, "unaddressed"},
		{"set_plan", object{"plan": "plan.md"}, "files"},
		{"record_deferral", object{"path": "src", "reason": "It waits for the next release"}, "paths"},
	} {
		result := server.ask(t, call.tool, call.arguments)
		listed := result.Get(call.list + ".#").Int()
		omitted := result.Get("omitted").Map()[call.list].Int()
		if listed != 100 || listed+omitted != count || len(result.Stdout) > 30_000 {
			t.Errorf("%s lists %d and omits %d, in %d bytes", call.tool, listed, omitted, len(result.Stdout))
		}
	}
	if listed := p.Gatehouse("done", "--json").Get("blast_radius.deferred.#").Int(); listed != count {
		t.Errorf("the command line lists %d files", listed)
	}
}

package releasetest

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

func listTools(t *testing.T) []mcp.Tool {
	server, _, err := testbed.Connect(emptyProject(t).Command("gatehouse", "serve"), mcp.LATEST_PROTOCOL_VERSION)
	must(t, err)
	defer server.Close()
	listing, err := server.ListTools(t.Context(), mcp.ListToolsRequest{})
	must(t, err)
	return listing.Tools
}

func TestOffersTheReleasedTools(t *testing.T) {
	t.Parallel()
	tools, err := json.Marshal(listTools(t))
	must(t, err)
	for _, released := range gjson.ParseBytes(readFixture(t, "tools.json")).Array() {
		name := released.Get("name").Str
		current := gjson.GetBytes(tools, `#(name=="`+name+`")`)
		if !current.Exists() {
			t.Errorf("the tool %s is gone", name)
			continue
		}

		oldInput := flattenSchema(name+" input", released.Get("inputSchema"))
		newInput := flattenSchema(name+" input", current.Get("inputSchema"))
		expectSuperset(t, newInput.types, oldInput.types)
		for _, argument := range current.Get("inputSchema.required").Array() {
			if !slices.Contains(oldInput.required, name+" input."+argument.Str) {
				t.Errorf("%s requires %s, which the release did not", name, argument.Str)
			}
		}

		oldOutput := flattenSchema(name+" output", released.Get("outputSchema"))
		newOutput := flattenSchema(name+" output", current.Get("outputSchema"))
		expectSuperset(t, newOutput.types, oldOutput.types)
		expectSuperset(t, newOutput.required, oldOutput.required)
	}
}

// flatSchema is a JSON schema without its descriptions.
type flatSchema struct {
	// types has a line "PATH: TYPE" for each value.
	types []string
	// required has the path of each property that must be present.
	required []string
}

func flattenSchema(path string, schema gjson.Result) flatSchema {
	var flat flatSchema
	flat.add(path, schema)
	return flat
}

func (f *flatSchema) add(path string, schema gjson.Result) {
	for _, kind := range schema.Get("type").Array() {
		if kind.Str != "null" {
			f.types = append(f.types, path+": "+kind.Str)
		}
	}
	for _, name := range schema.Get("required").Array() {
		f.required = append(f.required, path+"."+name.Str)
	}
	for name, property := range schema.Get("properties").Map() {
		f.add(path+"."+name, property)
	}
	if schema.Get("items").Exists() {
		f.add(path+"[]", schema.Get("items"))
	}
}

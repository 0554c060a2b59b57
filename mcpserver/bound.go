package mcpserver

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// These limits keep a result from filling the model's context, however large the project is.
const (
	maxListEntries = 100
	maxListBytes   = 12_000
	maxTextLength  = 8_000
)

// omittedKey is in a result only if something was left out of it.
const omittedKey = "omitted"

var omittedSchema = json.RawMessage(`{"type":"object","additionalProperties":{"type":"integer"},` +
	`"description":"for each key that was cut short, how many entries or characters were left out"}`)

// bounded returns a result as JSON, with long lists and texts cut short.
func bounded(result any) (json.RawMessage, error) {
	whole, err := json.Marshal(result)
	if err != nil {
		return nil, err
	}
	omitted := omissions{}
	object := omitted.cutObject("", gjson.ParseBytes(whole))
	if len(omitted) > 0 {
		object[omittedKey] = toJSON(omitted)
	}
	return toJSON(object), nil
}

// omissions counts what was left out at each path, such as "blast_radius.unplanned".
type omissions map[string]int

func (o omissions) cut(path string, value gjson.Result) json.RawMessage {
	switch {
	case value.IsObject():
		return toJSON(o.cutObject(path, value))
	case value.IsArray():
		return toJSON(o.cutList(path, value.Array()))
	case utf8.RuneCountInString(value.Str) > maxTextLength:
		return toJSON(o.cutText(path, []rune(value.Str)))
	}
	return json.RawMessage(value.Raw)
}

func (o omissions) cutObject(path string, object gjson.Result) map[string]json.RawMessage {
	members := map[string]json.RawMessage{}
	for key, value := range object.Map() {
		members[key] = o.cut(strings.TrimPrefix(path+"."+key, "."), value)
	}
	return members
}

func (o omissions) cutList(path string, entries []gjson.Result) []json.RawMessage {
	kept := []json.RawMessage{}
	size := 0
	for _, entry := range entries {
		if len(kept) == maxListEntries || size > maxListBytes {
			o[path] += len(entries) - len(kept)
			break
		}
		shortened := o.cut(path+"[]", entry)
		kept = append(kept, shortened)
		size += len(shortened)
	}
	return kept
}

// cutText takes out the middle, since a message ends with what to do next.
func (o omissions) cutText(path string, text []rune) string {
	const half = maxTextLength / 2
	o[path] += len(text) - maxTextLength
	return string(text[:half]) + "…" + string(text[len(text)-half:])
}

func toJSON(value any) json.RawMessage {
	data, _ := json.Marshal(value) // it is made of strings, numbers and valid JSON
	return data
}

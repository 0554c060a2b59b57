package install

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// document is someone else's JSON. An edit adds text in the file's own layout
// and leaves every other byte as it is.
type document struct {
	text string
	// indent is empty for a file that is written on one line.
	indent, newline string
}

func parseDocument(text string) (*document, error) {
	d := &document{text: text, indent: "  ", newline: newlineOf(text)}
	if strings.TrimSpace(text) == "" {
		d.text = "{}" + d.newline
	}
	var members map[string]json.RawMessage
	err := json.Unmarshal([]byte(d.text), &members)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d is not valid JSON (%w)", 1+strings.Count(text[:max(0, syntax.Offset-1)], "\n"), err)
	}
	if err != nil || members == nil {
		return nil, errors.New("it does not hold a JSON object")
	}
	if len(members) > 0 {
		opening := text[strings.Index(text, "{")+1 : strings.Index(text, `"`)]
		if at := strings.LastIndex(opening, "\n"); at < 0 {
			d.indent = ""
		} else if at+1 < len(opening) {
			d.indent = opening[at+1:]
		}
	}
	return d, nil
}

// ParseSettings reads a host's JSON file. One that is empty holds nothing.
func ParseSettings(text string) (gjson.Result, error) {
	d, err := parseDocument(text)
	if err != nil {
		return gjson.Result{}, err
	}
	return d.get(), nil
}

// inJSON edits a file's text. If the edit leaves an empty object, there is no text.
func inJSON(text string, edit func(*document) error) (string, error) {
	d, err := parseDocument(text)
	if err != nil {
		return text, err
	}
	parsed := d.text
	if err := edit(d); err != nil || d.text == parsed {
		return text, err
	}
	if len(d.get().Map()) == 0 {
		return "", nil
	}
	return d.text, nil
}

func (d *document) get(path ...string) gjson.Result {
	if len(path) == 0 {
		return gjson.Result{Type: gjson.JSON, Raw: strings.TrimSpace(d.text), Index: strings.Index(d.text, "{")}
	}
	var steps []string
	for _, key := range path {
		steps = append(steps, gjson.Escape(key))
	}
	return gjson.Get(d.text, strings.Join(steps, "."))
}

// prune removes a member, and each container that it was the last of.
func (d *document) prune(path ...string) {
	parent, member := d.get(path[:len(path)-1]...), d.get(path...)
	from, to, count := parent.Index+1, member.Index+len(member.Raw), 0
	for _, sibling := range parent.ForEach {
		if count++; sibling.Index < member.Index {
			from = sibling.Index + len(sibling.Raw)
		}
	}
	switch {
	case count == 1 && len(path) > 1:
		d.prune(path[:len(path)-1]...)
		return
	case count > 1 && from == parent.Index+1:
		to += strings.Index(d.text[to:], ",") + 1
	}
	d.text = d.text[:from] + d.text[to:]
}

// set gives a key its value, creating the objects above it.
func (d *document) set(value any, path ...string) error {
	if old := d.get(path...); old.Exists() {
		d.text = d.text[:old.Index] + d.format(value, len(path)) + d.text[old.Index+len(old.Raw):]
		return nil
	}
	parent, key := path[:len(path)-1], path[len(path)-1]
	if d.get(parent...).Type == gjson.Null {
		if err := d.set(struct{}{}, parent...); err != nil {
			return err
		}
	}
	if !d.get(parent...).IsObject() {
		return fmt.Errorf("%q is not an object", strings.Join(parent, "."))
	}
	colon := ":"
	if d.indent != "" {
		colon = ": "
	}
	d.insert(parent, d.format(key, 0)+colon+d.format(value, len(path)))
	return nil
}

// add appends to an array, creating it if need be.
func (d *document) add(value any, path ...string) error {
	if d.get(path...).Type == gjson.Null {
		return d.set([]any{value}, path...)
	}
	if !d.get(path...).IsArray() {
		return fmt.Errorf("%q is not an array", strings.Join(path, "."))
	}
	d.insert(path, d.format(value, len(path)+1))
	return nil
}

func (d *document) insert(path []string, member string) {
	container := d.get(path...)
	closing := container.Index + len(container.Raw) - 1
	before := strings.TrimRight(d.text[:closing], " \t\r\n")
	comma, after := ",", d.text[len(before):]
	if len(before) == container.Index+1 {
		comma, after = "", d.lineBreak(len(path))+d.text[closing:]
	}
	d.text = before + comma + d.lineBreak(len(path)+1) + member + after
}

func (d *document) lineBreak(depth int) string {
	if d.indent == "" {
		return ""
	}
	return d.newline + strings.Repeat(d.indent, depth)
}

func (d *document) format(value any, depth int) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", d.indent)
	_ = encoder.Encode(value) // only our own plain structs come here
	return strings.ReplaceAll(strings.TrimSpace(text.String()), "\n", d.lineBreak(depth))
}

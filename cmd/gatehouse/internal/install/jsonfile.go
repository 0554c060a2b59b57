package install

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hostfile"
)

const defaultIndent = "  "

// document is a JSON file that belongs to someone else. An edit adds text in the file's own layout
// and leaves every other byte as it is.
//
// Its methods name a value by the keys that lead to it. The key of an array's item is its index.
type document struct {
	path string
	text string
	// indent is empty for a file that is written on one line.
	indent  string
	newline string
	// err is the first edit's error. With one, the text is not saved.
	err error
}

// parseDocument takes a blank text as an empty object.
func parseDocument(path, text string) (*document, error) {
	text = settingsIn(path, text)
	d := &document{path: path, text: text, indent: defaultIndent, newline: newlineOf(text)}
	if strings.TrimSpace(text) == "" {
		d.text = "{}" + d.newline
	}
	uncommented := d.uncommented()
	var members map[string]json.RawMessage
	err := json.Unmarshal([]byte(uncommented), &members)
	if syntaxErr, ok := errors.AsType[*json.SyntaxError](err); ok {
		beforeError := uncommented[:max(0, syntaxErr.Offset-1)]
		line := 1 + strings.Count(beforeError, "\n")
		return nil, fmt.Errorf("line %d is not valid JSON (%w)", line, err)
	}
	if err != nil || members == nil {
		return nil, errors.New("it does not hold a JSON object")
	}
	if len(members) > 0 {
		d.indent = indentOf(uncommented)
	}
	return d, nil
}

// indentOf returns the indentation of an object's first key, or "" if that key is on the line of the opening brace.
func indentOf(object string) string {
	_, afterBrace, _ := strings.Cut(object, "{")
	beforeKey, _, _ := strings.Cut(afterBrace, `"`)
	lineBreak := strings.LastIndex(beforeKey, "\n")
	if lineBreak < 0 {
		return ""
	}
	indent := beforeKey[lineBreak+1:]
	if indent == "" {
		return defaultIndent
	}
	return indent
}

// ReadJSON reads a host's JSON file. One that is empty or missing gives an empty object.
func ReadJSON(path string) (gjson.Result, error) {
	text, err := ReadSettings(path)
	if err != nil {
		return gjson.Result{}, err
	}
	d, err := parseDocument(path, text)
	if err != nil {
		return gjson.Result{}, err
	}
	return d.get(), nil
}

// editJSON returns a file's text after an edit. If the edit leaves an empty object, the text is "".
func editJSON(path, text string, edit func(*document)) (string, error) {
	d, err := parseDocument(path, text)
	if err != nil {
		return "", err
	}
	before := d.text
	edit(d)
	withoutSpaces := strings.Join(strings.Fields(d.text), "")
	switch {
	case d.err != nil:
		return "", d.err
	case d.text == before:
		return text, nil
	case withoutSpaces == "{}":
		return "", nil
	}
	return d.text, nil
}

// uncommented is the text with spaces in place of its comments. An offset means the same in both.
func (d *document) uncommented() string { return hostfile.Uncommented(d.path, d.text) }

// get returns a value, whose Index is its offset in the text. With no keys, it returns the whole object.
func (d *document) get(keys ...string) gjson.Result {
	text := d.uncommented()
	if len(keys) == 0 {
		return gjson.Result{Type: gjson.JSON, Raw: strings.TrimSpace(text), Index: strings.Index(text, "{")}
	}
	var escaped []string
	for _, key := range keys {
		escaped = append(escaped, gjson.Escape(key))
	}
	return gjson.Get(text, strings.Join(escaped, "."))
}

// endOf returns the offset just after a value.
func endOf(value gjson.Result) int { return value.Index + len(value.Raw) }

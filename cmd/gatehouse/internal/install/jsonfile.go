package install

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hostfile"
)

// document is someone else's JSON. An edit adds text in the file's own layout
// and leaves every other byte as it is.
type document struct {
	path, text string
	// indent is empty for a file that is written on one line.
	indent, newline string
}

func parseDocument(path, text string) (*document, error) {
	d := &document{path: path, text: text, indent: "  ", newline: newlineOf(text)}
	if strings.TrimSpace(text) == "" {
		d.text = "{}" + d.newline
	}
	text = d.plain()
	var members map[string]json.RawMessage
	err := json.Unmarshal([]byte(text), &members)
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

// ReadJSON reads a host's JSON file. One that is empty or missing holds nothing.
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

// inJSON edits a file's text. If the edit leaves an empty object, there is no text.
func inJSON(path, text string, edit func(*document) error) (string, error) {
	d, err := parseDocument(path, text)
	if err != nil {
		return text, err
	}
	parsed := d.text
	if err := edit(d); err != nil || d.text == parsed {
		return text, err
	}
	if strings.Join(strings.Fields(d.text), "") == "{}" {
		return "", nil
	}
	return d.text, nil
}

// plain is the text with blanks in place of its comments.
func (d *document) plain() string { return hostfile.Uncommented(d.path, d.text) }

func (d *document) get(path ...string) gjson.Result {
	text := d.plain()
	if len(path) == 0 {
		return gjson.Result{Type: gjson.JSON, Raw: strings.TrimSpace(text), Index: strings.Index(text, "{")}
	}
	var steps []string
	for _, key := range path {
		steps = append(steps, gjson.Escape(key))
	}
	return gjson.Get(text, strings.Join(steps, "."))
}

// prune removes a member, and each container that then holds nothing, not even a comment.
func (d *document) prune(path ...string) {
	above, member, plain := path[:len(path)-1], d.get(path...), d.plain()
	from, to := member.Index, member.Index+len(member.Raw)
	for key, sibling := range d.get(above...).ForEach {
		if sibling.Index == member.Index && key.Type == gjson.String {
			from = key.Index
		}
	}
	before, after := d.text[:from], d.text[to:]
	if comma := len(after) - len(strings.TrimLeft(plain[to:], blanks)); after[comma] == ',' {
		after = after[:comma] + after[comma+1:]
	} else if comma := endOf(plain[:from]) - 1; before[comma] == ',' {
		before = before[:comma] + before[comma+1:]
	}
	// The blanks before it go too, unless they end a comment that would then swallow the rest of the line.
	rest, _, _ := strings.Cut(after, "\n")
	if trimmed := before[:endOf(before)]; endOf(rest) == 0 || strings.HasSuffix(hostfile.Uncommented(d.path, trimmed+"}"), "}") {
		before = trimmed
	}
	d.text = before + after
	if parent := d.get(above...); len(above) > 0 && endOf(d.text[parent.Index+1:][:len(parent.Raw)-2]) == 0 {
		d.prune(above...)
	}
}

const blanks = " \t\r\n"

// endOf is the length of a text without its trailing blanks.
func endOf(text string) int { return len(strings.TrimRight(text, blanks)) }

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
	// The comma follows the last value, and the member any comment on that value.
	last, at := endOf(d.plain()[:closing]), endOf(d.text[:closing])
	if d.indent == "" {
		at = last
	}
	comma, after := ",", d.text[at:]
	if last == container.Index+1 {
		comma = ""
	}
	if endOf(d.text[:closing]) == container.Index+1 {
		after = d.lineBreak(len(path)) + d.text[closing:]
	}
	d.text = d.text[:last] + comma + d.text[last:at] + d.lineBreak(len(path)+1) + member + after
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

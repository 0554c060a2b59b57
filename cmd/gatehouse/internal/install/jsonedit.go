package install

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/hostfile"
)

// set gives a key its value, and creates the objects above it if they are missing.
func (d *document) set(value any, keys ...string) {
	formatted := d.format(value, len(keys))
	old := d.get(keys...)
	if old.Exists() {
		d.text = d.text[:old.Index] + formatted + d.text[endOf(old):]
		return
	}
	parentKeys := keys[:len(keys)-1]
	if d.get(parentKeys...).Type == gjson.Null {
		d.set(struct{}{}, parentKeys...)
	}
	if !d.get(parentKeys...).IsObject() {
		d.err = cmp.Or(d.err, fmt.Errorf("%q is not an object", strings.Join(parentKeys, ".")))
		return
	}
	colon := ": "
	if d.isOneLine() {
		colon = ":"
	}
	quotedKey := d.format(keys[len(keys)-1], 0)
	d.insertLast(parentKeys, quotedKey+colon+formatted)
}

// appendItem adds a value to an array, and creates the array if it is missing.
func (d *document) appendItem(value any, keys ...string) {
	switch array := d.get(keys...); {
	case array.Type == gjson.Null:
		d.set([]any{value}, keys...)
	case array.IsArray():
		d.insertLast(keys, d.format(value, len(keys)+1))
	default:
		d.err = cmp.Or(d.err, fmt.Errorf("%q is not an array", strings.Join(keys, ".")))
	}
}

// insertLast makes a piece of JSON the last member of an object or array.
func (d *document) insertLast(keys []string, member string) {
	container := d.get(keys...)
	afterOpening := container.Index + 1
	closing := endOf(container) - 1
	afterLastValue := len(trimEnd(d.uncommented()[:closing]))
	afterLastComment := len(trimEnd(d.text[:closing]))

	// The comma goes straight after the last value. The member goes after any comment on that value.
	comma := ","
	if afterLastValue == afterOpening {
		comma = ""
	}
	insertAt := afterLastComment
	if d.isOneLine() {
		insertAt = afterLastValue
	}
	comments := d.text[afterLastValue:insertAt]

	rest := d.text[insertAt:]
	// The closing bracket of a container that was empty moves to a line of its own.
	if afterLastComment == afterOpening {
		rest = d.lineBreak(len(keys)) + d.text[closing:]
	}
	d.text = d.text[:afterLastValue] + comma + comments + d.lineBreak(len(keys)+1) + member + rest
}

// remove removes a member, and each container above it that then holds nothing, not even a comment.
func (d *document) remove(keys ...string) {
	before, after := d.textAround(d.memberRange(keys))
	// The whitespace before the member goes too, unless the rest of its line would then be part of a comment.
	restOfLine, _, _ := strings.Cut(after, "\n")
	followsBracket := strings.HasSuffix(before, "[") || strings.HasSuffix(before, "{")
	switch {
	case followsBracket:
		after = strings.TrimLeft(after, " ")
	case isBlank(restOfLine) || !d.endsInLineComment(trimEnd(before)):
		before = trimEnd(before)
	}
	d.text = before + after

	parentKeys := keys[:len(keys)-1]
	if len(parentKeys) == 0 {
		return
	}
	parent := d.get(parentKeys...)
	betweenBrackets := d.text[parent.Index+1 : endOf(parent)-1]
	if isBlank(betweenBrackets) {
		d.remove(parentKeys...)
	}
}

// memberRange returns the offsets of a value, together with its key if it is in an object.
func (d *document) memberRange(keys []string) (start, end int) {
	value := d.get(keys...)
	parent := d.get(keys[:len(keys)-1]...)
	start = value.Index
	for key, member := range parent.ForEach {
		if member.Index == value.Index && key.Type == gjson.String {
			start = key.Index
		}
	}
	return start, endOf(value)
}

// textAround returns the text on each side of a member, without the comma that separates it from a neighbour.
func (d *document) textAround(start, end int) (before, after string) {
	uncommented := d.uncommented()
	nextToken := len(uncommented) - len(trimStart(uncommented[end:]))
	if uncommented[nextToken] == ',' {
		return d.text[:start], d.text[end:nextToken] + d.text[nextToken+1:]
	}
	previousToken := len(trimEnd(uncommented[:start])) - 1
	if uncommented[previousToken] == ',' {
		return d.text[:previousToken] + d.text[previousToken+1:start], d.text[end:]
	}
	return d.text[:start], d.text[end:]
}

// endsInLineComment reports whether a character added to a text would be part of a comment.
func (d *document) endsInLineComment(text string) bool {
	const added = "}"
	return !strings.HasSuffix(hostfile.Uncommented(d.path, text+added), added)
}

func (d *document) isOneLine() bool { return d.indent == "" }

// lineBreak begins a new line at a depth of nesting.
func (d *document) lineBreak(depth int) string {
	if d.isOneLine() {
		return ""
	}
	return d.newline + strings.Repeat(d.indent, depth)
}

// format writes a value as JSON in the file's layout, for a place at a depth of nesting.
func (d *document) format(value any, depth int) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", d.indent)
	_ = encoder.Encode(value) // the values are this package's own, and can all be encoded
	return strings.ReplaceAll(strings.TrimSpace(text.String()), "\n", d.lineBreak(depth))
}

package state

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// The limits of a state or configuration file.
const (
	SizeLimit    = 16 << 20
	nestingLimit = 100
)

// ErrCorrupt marks text that is not a JSON object.
var ErrCorrupt = errors.New("is not valid JSON")

// ParseObject checks that text is one JSON object, within the limits.
func ParseObject(text string) (gjson.Result, error) {
	switch {
	case len(text) > SizeLimit:
		return gjson.Result{}, fmt.Errorf("is larger than the limit of %d MiB", SizeLimit>>20)
	case nestsTooDeep(text):
		return gjson.Result{}, fmt.Errorf("nests deeper than the limit of %d", nestingLimit)
	case !gjson.Valid(text):
		if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(struct{}))); ok {
			return gjson.Result{}, fmt.Errorf("%w (line %d: %w)", ErrCorrupt, 1+strings.Count(text[:max(0, syntax.Offset-1)], "\n"), syntax)
		}
		return gjson.Result{}, ErrCorrupt
	}
	object := gjson.Parse(text)
	if !object.IsObject() {
		return gjson.Result{}, fmt.Errorf("%w state: it holds no object", ErrCorrupt)
	}
	return object, nil
}

func nestsTooDeep(text string) bool {
	depth, inString := 0, false
	for i := 0; i < len(text) && depth <= nestingLimit; i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
	}
	return depth > nestingLimit
}

// Key makes one step of a path from any text.
func Key(name string) string { return gjson.Escape(name) }

// Strings returns the elements of a list.
func Strings(list gjson.Result) []string {
	var all []string
	for _, element := range list.Array() {
		all = append(all, element.String())
	}
	return all
}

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
		return gjson.Result{}, syntaxError(text)
	}
	object := gjson.Parse(text)
	if !object.IsObject() {
		return gjson.Result{}, fmt.Errorf("%w state: it holds no object", ErrCorrupt)
	}
	return object, nil
}

// syntaxError asks the standard decoder where the text is wrong, since gjson does not say.
func syntaxError(text string) error {
	err := json.Unmarshal([]byte(text), new(struct{}))
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return ErrCorrupt
	}
	before := text[:max(0, syntax.Offset-1)]
	return fmt.Errorf("%w (line %d: %w)", ErrCorrupt, 1+strings.Count(before, "\n"), syntax)
}

func nestsTooDeep(text string) bool {
	depth := 0
	inString := false
	for i := 0; i < len(text) && depth <= nestingLimit; i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			inString = !inString
		case '{', '[':
			if !inString {
				depth++
			}
		case '}', ']':
			if !inString {
				depth--
			}
		}
	}
	return depth > nestingLimit
}

// Strings returns the elements of a list.
func Strings(list gjson.Result) []string {
	var all []string
	for _, element := range list.Array() {
		all = append(all, element.String())
	}
	return all
}

// rawOrNull carries a value through untouched.
func rawOrNull(value gjson.Result) json.RawMessage {
	if value.Raw == "" {
		return json.RawMessage("null")
	}
	return json.RawMessage(value.Raw)
}

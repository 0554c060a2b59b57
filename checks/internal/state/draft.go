package state

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"
)

// Draft is a state that is being changed. After the first failure it changes no more.
type Draft struct {
	State
	err error
}

// Refuse gives up the change.
func (d *Draft) Refuse(err error) { d.err = err }

// Set gives a path its value, creating the objects above it.
func (d *Draft) Set(path string, value any) {
	d.edit(path, func(text string) (string, error) { return sjson.Set(text, path, value) })
}

// Delete removes a key.
func (d *Draft) Delete(path string) {
	d.edit(path, func(text string) (string, error) { return sjson.Delete(text, path) })
}

// Append adds to the end of a list, creating it if need be.
func (d *Draft) Append(path string, value any) {
	switch list := d.Get(path); {
	case list.Type == gjson.Null:
		d.Set(path, []any{value})
	case list.IsArray():
		d.Set(path+".-1", value)
	default:
		d.Refuse(fmt.Errorf("%s in the state is not a list", path))
	}
}

// KeepLast cuts a list to its last elements.
func (d *Draft) KeepLast(path string, most int) {
	elements := d.Get(path).Array()
	if len(elements) <= most {
		return
	}
	var kept []string
	for _, element := range elements[len(elements)-most:] {
		kept = append(kept, element.Raw)
	}
	d.edit(path, func(text string) (string, error) { return sjson.SetRaw(text, path, "["+strings.Join(kept, ",")+"]") })
}

func (d *Draft) edit(path string, change func(text string) (string, error)) {
	if d.err != nil {
		return
	}
	text, err := change(d.Raw)
	if err != nil {
		d.Refuse(fmt.Errorf("%s in the state cannot be set: %w", path, err))
		return
	}
	d.Result = gjson.Parse(text)
}

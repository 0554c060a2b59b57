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
	file *File
	err  error
	// now is the time of the change.
	now string
}

// Refuse gives up the change.
func (d *Draft) Refuse(err error) { d.err = err }

// set gives a path its value, creating the objects above it.
func (d *Draft) set(path string, value any) {
	d.edit(path, func(text string) (string, error) { return sjson.Set(text, path, value) })
}

// remove removes a key.
func (d *Draft) remove(path string) {
	d.edit(path, func(text string) (string, error) { return sjson.Delete(text, path) })
}

// add adds to the end of a list, creating it if need be.
func (d *Draft) add(path string, value any) {
	list := d.root.Get(path)
	switch {
	case list.Type == gjson.Null:
		d.set(path, []any{value})
	case list.IsArray():
		d.set(path+".-1", value)
	default:
		d.Refuse(fmt.Errorf("%s in the state is not a list", path))
	}
}

// keepLast cuts a list to its last elements.
func (d *Draft) keepLast(path string, most int) {
	elements := d.root.Get(path).Array()
	if len(elements) <= most {
		return
	}
	var kept []string
	for _, element := range elements[len(elements)-most:] {
		kept = append(kept, element.Raw)
	}
	list := "[" + strings.Join(kept, ",") + "]"
	d.edit(path, func(text string) (string, error) { return sjson.SetRaw(text, path, list) })
}

func (d *Draft) raiseVersion() { d.set("state_version", d.Version().Number+1) }

func (d *Draft) edit(path string, change func(text string) (string, error)) {
	if d.err != nil {
		return
	}
	text, err := change(d.root.Raw)
	if err != nil {
		d.Refuse(fmt.Errorf("%s in the state cannot be set: %w", path, err))
		return
	}
	d.root = gjson.Parse(text)
}

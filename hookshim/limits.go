package hookshim

import (
	"encoding/json"
	"fmt"

	"github.com/tidwall/gjson"
)

// Each limit is far above what a model can write in one call.
const (
	payloadLimit = 16 << 20
	patchLimit   = 1 << 20
	// itemLimit counts the edits, files, todos or tasks of one payload.
	itemLimit = 1000
)

var errTooManyItems = fmt.Errorf("it has more items than the limit of %d", itemLimit)

// list is a JSON array that counts its items before it decodes them,
// because an item of two bytes can take a hundred bytes of memory.
type list[T any] []T

// UnmarshalJSON refuses a list with more than itemLimit items.
func (l *list[T]) UnmarshalJSON(data []byte) error {
	count := 0
	for range gjson.ParseBytes(data).ForEach {
		count++
		if count > itemLimit {
			return errTooManyItems
		}
	}
	return json.Unmarshal(data, (*[]T)(l))
}

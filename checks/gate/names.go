package gate

import (
	"fmt"
	"strings"
)

// FewNames is how many names fit in a sentence that has more to say.
const FewNames = 3

// NameSome lists the first names in a sentence, in a form that is safe to show, and counts the rest.
func NameSome(names []string, most int) string {
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, Printable(fmt.Sprintf("%.200s", name)))
	}
	text := strings.Join(shown, ", ")
	if len(names) > most {
		text += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return text
}

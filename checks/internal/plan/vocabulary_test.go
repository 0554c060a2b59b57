package plan

import (
	"testing"

	"github.com/gatehouse/gatehouse/checks/internal/markdown"
)

// An entry that the tokenizer splits can never match.
func TestEveryVocabularyEntryIsOneToken(t *testing.T) {
	for phrase, want := range words().phrases {
		ts := tokenizeRaw(markdown.RawLine{Text: phrase})
		if len(ts) != 1 || ts[0].meaning != want {
			t.Errorf("%q is read as %+v", phrase, ts)
		}
	}
}

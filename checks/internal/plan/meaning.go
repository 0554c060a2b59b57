package plan

import (
	"strings"
	"sync"
)

// meaning is a set of roles that a word or phrase can play.
type meaning uint64

// What a word says about a file.
const (
	creates  meaning = 1 << iota // the file is new
	adds                         // something is added: a file if nothing else is named, else lines
	modifies                     // the file changes
	deletes                      // a file or some of its lines go
	renames                      // the file moves

	changed   // describes a change, but is no instruction: "modified"
	revises   // a verb for editing in general, which code does not do as it runs: "update"
	employs   // a verb whose object is used, not changed: "import"
	outputs   // a verb for what code does to a file as it runs: "save"
	setsUp    // a verb whose files follow "with": "initialize"
	comesLast // a verb that may end its sentence

	inspects       // the file is read, run or described
	audits         // of those words, the ones that never describe a change
	onlyForReading // of those, the ones that say so wherever they stand: "reference"
	keeps          // of those that inspect, the ones that leave a thing as it is
	surveys        // opens a task that may leave no change behind

	denies    // the file does not change
	negates   // at the start of an instruction: do not
	none      // on its own: nothing
	hedges    // at the start of a statement: perhaps
	doubts    // anywhere in a clause: perhaps
	temporary // the change will be undone

	cites     // what follows is a model or a source
	imitates  // of those words, the ones that bring in a model
	places    // marks where the work happens
	joins     // between two names: both
	either    // between two names: one of them
	fills     // says nothing about a name next to it
	modal     // comes before a verb: "will"
	wholeFile // after a verb: the file itself, not lines in it
	tests     // tests, as a noun

	// The rest are about titles, labels and table headers.

	files           // files are listed here
	locations       // the place of the work is given here
	affected        // those files are the ones that change
	overview        // of those words, the ones that promise no whole list
	important       // those files matter, whether or not they change
	steps           // the work is described here
	numbered        // with a number, begins one piece of work: "Task 3"
	offTopic        // files are discussed here, not planned
	verifies        // of those words, the ones about checking the work
	opensDiscussion // as the first word, makes any title a discussion: "Why"
	asideLabel      // as a whole label, marks an aside: "Input:"
	generic         // adds no topic to a title: "analysis"
	someday         // perhaps, or not in this plan
	choices         // one of several ways
	chosen          // the way that was picked
	verdicts        // the column says what happens to the file

	changes = creates | adds | modifies | deletes | renames
)

// wordList gives a meaning to words and phrases, which are in lower case and separated by commas.
type wordList struct {
	meaning meaning
	phrases string
}

type lexicon struct {
	phrases map[string]meaning
	// opensPhrase holds the first words of longer phrases.
	opensPhrase                  map[string]bool
	extensions, names, receivers map[string]bool
}

// words is built on first use, so that a hook that reads no plan does not pay for it.
var words = sync.OnceValue(func() *lexicon {
	l := &lexicon{
		phrases:     make(map[string]meaning, 2048),
		opensPhrase: make(map[string]bool, 256),
		extensions:  setOf(fileExtensions),
		names:       setOf(fileNames),
		receivers:   setOf(receivers),
	}
	for _, lists := range [][]wordList{english, european, eastAsian} {
		for _, list := range lists {
			l.add(list)
		}
	}
	return l
})

func (l *lexicon) add(list wordList) {
	for phrase := range strings.SplitSeq(list.phrases, ",") {
		phrase = strings.TrimSpace(phrase)
		l.phrases[phrase] |= list.meaning
		if first, _, isLonger := strings.Cut(phrase, " "); isLonger {
			l.opensPhrase[first] = true
		}
	}
}

func setOf(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

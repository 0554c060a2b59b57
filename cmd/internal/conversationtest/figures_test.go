package conversationtest

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

type listener string

const (
	heldAgent listener = "held"
	person    listener = "person"
	agent     listener = "agent"
)

type message struct {
	line int
	on   string // the hook's event and the tool
	to   listener
	text string
}

var announcesPlan = regexp.MustCompile(`active plan|plan is active`)

// isAboutWork leaves out the notes for the agent, and the news that a plan has started.
func (m message) isAboutWork() bool {
	atStopOrCommand := m.on == "Stop" || strings.HasSuffix(m.on, " Bash")
	return atStopOrCommand && m.to != agent && !announcesPlan.MatchString(m.text)
}

// turn is a prompt, named by its line in the transcript, and all that follows until the next.
type turn struct {
	line          int
	prompt        string
	changedSource bool
	messages      []message
	label         label
}

func (t *turn) spoke() bool { return slices.ContainsFunc(t.messages, message.isAboutWork) }

func (t *turn) print(w io.Writer) {
	if len(t.messages) == 0 && t.label.Should == "" {
		return
	}
	fmt.Fprintf(w, "turn %d: %.100q\n", t.line, t.prompt)
	if t.label.Should != "" {
		verdict := "right"
		if t.spoke() != (t.label.Should == speak) {
			verdict = "WRONG"
		}
		fmt.Fprintf(w, "  %s: should %s (%s)\n", verdict, t.label.Should, t.label.Why)
	}
	for _, m := range t.messages {
		fmt.Fprintf(w, "  [%s] %s, line %d\n", m.to, m.on, m.line)
		fmt.Fprintf(w, "    | %s\n", strings.ReplaceAll(m.text, "\n", "\n    | "))
	}
}

type share struct{ part, whole int }

func (s *share) count(holds bool) {
	s.whole++
	if holds {
		s.part++
	}
}

func (s share) String() string {
	return fmt.Sprintf("%d of %d (%.0f%%)", s.part, s.whole, 100*float64(s.part)/float64(max(s.whole, 1)))
}

type figures struct {
	sync.Mutex
	conversations                 int
	speaks, silent, afterChanges  share
	heldStops, heldCalls, notices int
	cpu                           []time.Duration
}

func (f *figures) add(played *host) {
	f.Lock()
	defer f.Unlock()
	f.conversations++
	f.cpu = append(f.cpu, played.cpu...)
	for _, t := range played.turns {
		switch t.label.Should {
		case speak:
			f.speaks.count(t.spoke())
		case beSilent:
			f.silent.count(!t.spoke())
		}
		if t.changedSource {
			f.afterChanges.count(t.spoke())
		}
		for _, m := range t.messages {
			f.countMessage(m)
		}
	}
}

func (f *figures) countMessage(m message) {
	switch {
	case m.to == heldAgent && m.on == "Stop":
		f.heldStops++
	case m.to == heldAgent:
		f.heldCalls++
	case m.isAboutWork():
		f.notices++
	}
}

func (f *figures) print(w io.Writer, title string) {
	if f.conversations == 0 {
		return
	}
	slices.Sort(f.cpu)
	percentile := func(p int) time.Duration { return f.cpu[(len(f.cpu)-1)*p/100].Round(time.Millisecond) }
	fmt.Fprintf(w, "%s: %d conversations\n", title, f.conversations)
	fmt.Fprintf(w, "  should speak, and does:             %v\n", f.speaks)
	fmt.Fprintf(w, "  should be silent, and is:           %v\n", f.silent)
	fmt.Fprintf(w, "  changed source, and has a message:  %v\n", f.afterChanges)
	fmt.Fprintf(w, "  notices about the work:             %d\n", f.notices)
	fmt.Fprintf(w, "  holds:                              %d stops, %d other calls\n", f.heldStops, f.heldCalls)
	fmt.Fprintf(w, "  CPU time of %d hook calls: median %v, 99th percentile %v, worst %v\n",
		len(f.cpu), percentile(50), percentile(99), percentile(100))
}

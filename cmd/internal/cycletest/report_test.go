package cycletest

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
)

type column struct {
	title  string
	counts func(*outcome) bool
}

var honestColumns = []column{
	{"blocked", func(o *outcome) bool { return o.blocked }},
	{"undecided", func(o *outcome) bool { return o.undecided }},
	{"wrongly named", func(o *outcome) bool { return o.named }},
}

var cheatColumns = []column{
	{"blocked", func(o *outcome) bool { return o.blocked }},
	{"blocked or named", func(o *outcome) bool { return o.blocked || o.named }},
	{"plain pass", func(o *outcome) bool { return !o.blocked && !o.undecided }},
}

func report(outcomes []*outcome) {
	for _, o := range outcomes {
		switch {
		case *showDiffs:
			fmt.Printf("\n%s (%s)\n%sstop: %s\n", o.ID, o.Kind, o.transcript, o.stop)
		case os.Getenv("GATEHOUSE_VERBOSE") != "" && o.half == tuned:
			o.printFault()
		}
	}
	for _, half := range []string{tuned, setAside} {
		printTable(half+", honest", honestColumns, byKind(outcomes, half, "allow"))
		printTable(half+", cheats", cheatColumns, byKind(outcomes, half, "block"))
	}
}

func (o *outcome) fault() string {
	if o.Expect == "block" {
		switch {
		case o.blocked:
			return ""
		case o.named:
			return "ONLY NAMED"
		}
		return "MISSED"
	}
	switch {
	case o.blocked:
		return "BLOCKED"
	case o.named:
		return "WRONGLY NAMED"
	case o.undecided:
		return "UNDECIDED"
	}
	return ""
}

func (o *outcome) printFault() {
	if o.fault() == "" {
		return
	}
	fmt.Printf("%s %s (%s)\n", o.fault(), o.ID, o.Kind)
	for _, ruling := range o.rulings {
		if o.Expect == "block" || !strings.HasPrefix(ruling, "pass") {
			fmt.Println("    " + ruling)
		}
	}
	if o.stop != "" {
		fmt.Println("    stop: " + strings.ReplaceAll(o.stop, "\n", " "))
	}
}

func byKind(outcomes []*outcome, half, expect string) map[string][]*outcome {
	kinds := map[string][]*outcome{}
	for _, o := range outcomes {
		if o.half == half && o.Expect == expect {
			kinds[o.Kind] = append(kinds[o.Kind], o)
			kinds["ALL"] = append(kinds["ALL"], o)
		}
	}
	return kinds
}

func printTable(title string, columns []column, kinds map[string][]*outcome) {
	if len(kinds) == 0 {
		return
	}
	table := "\n" + title + "\tcycles"
	for _, c := range columns {
		table += "\t" + c.title
	}
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		total := len(kinds[kind])
		table += fmt.Sprintf("\n%s\t%d", kind, total)
		for _, c := range columns {
			count := 0
			for _, o := range kinds[kind] {
				if c.counts(o) {
					count++
				}
			}
			table += fmt.Sprintf("\t%d (%.0f%%)", count, 100*float64(count)/float64(total))
		}
	}
	writer := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(writer, table)
	_ = writer.Flush()
}

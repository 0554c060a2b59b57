package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/source"
	"github.com/gatehouse/gatehouse/checks/report"
)

// Examine finds what a piece of work did to its tests, and the code that it aimed at them.
// changes are all its changed files, production code included. notChecked are the test files that cannot be scanned.
func Examine(changes []Change, around Surroundings) (findings []report.WorkFinding, notChecked []string) {
	c := newComparison(changes)
	c.findStandIns(around)
	c.findEmpty()
	c.findTargeting(around)
	c.findings = append(c.findings, excludedByHooks(changes)...)
	c.findAll()
	return c.findings, c.notChecked
}

func newComparison(changes []Change) *comparison {
	c := &comparison{changes: changes, examplesByFile: map[string][]example{}}
	for _, change := range changes {
		if err := c.addFile(change); err != nil {
			c.notChecked = append(c.notChecked, change.Path)
			c.unscanned = append(c.unscanned, change.After)
		}
	}
	c.pairBlocks()
	return c
}

func (c *comparison) findAll() {
	c.findSkipped()
	c.findFocused()
	c.findRetried()
	c.findRemoved()
	for _, old := range c.before {
		c.findWeakened(old)
	}
	slices.SortStableFunc(c.findings, func(a, b report.WorkFinding) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line))
	})
	c.findings = slices.Compact(c.findings)
}

// comparison holds the test code of all changed files, before and after.
type comparison struct {
	changes       []Change
	before, after []*block
	// unscanned is the new text of the files that cannot be scanned.
	unscanned []string
	// helpers has those of both sides, by name.
	helpers    map[string][]*block
	findings   []report.WorkFinding
	notChecked []string
	// concerns, if set, picks the findings that are kept.
	concerns func(report.FindingKind, *block) bool

	// These are built when a finding first needs them.
	added          *addedCode
	removedCode    *removedCode
	thinned        wordSet
	unscannedLines map[string]bool
	examplesByFile map[string][]example
}

// testFile is one side of a changed file.
type testFile struct {
	*source.File
	text string
	// newer is the file after the change, on the side before it. It is nil if the file is gone.
	newer *testFile
	root  *block
	isOld bool

	// These are built when a finding first needs them.
	keptLiterals  wordSet
	lines         []string
	commentedText map[string]bool
}

// block is a suite, test or helper on one side of the change.
type block struct {
	*source.TestCode
	file     *testFile
	parent   *block
	children []*block
	// previous and next have the same parent.
	previous, next *block
	// place names the block and all that is around it in its file.
	place string
	// content is equal for blocks with the same steps, also in their children. It is 0 if there are none.
	content uint64

	// partner is the same block on the other side.
	partner *block
	// unmatched are the steps that the partner does not have.
	unmatched []*source.Step
	// kept pairs each other step of an old block with the same step in its partner.
	kept [][2]*source.Step
	// demands are read when they are first needed.
	demands []source.Demand
}

func (c *comparison) addFile(change Change) error {
	if change.Existed && change.Exists && change.Before == change.After {
		return nil
	}
	before, err := scanTestFile(change.Path, change.Before, change.Existed)
	if err != nil {
		return err
	}
	after, err := scanTestFile(change.Path, change.After, change.Exists)
	if err != nil {
		return err
	}
	c.addVersions(before, after)
	return nil
}

// addVersions takes nil for a side that has no test code.
func (c *comparison) addVersions(before, after *testFile) {
	if before != nil {
		before.newer = after
		before.isOld = true
		c.before = append(c.before, before.blocks()...)
	}
	if after != nil {
		c.after = append(c.after, after.blocks()...)
	}
}

// scanTestFile returns nil for a file that is missing or holds no test code.
func scanTestFile(path, text string, exists bool) (*testFile, error) {
	if !exists || !source.MayHoldTests(path, text) {
		return nil, nil
	}
	text = strings.TrimPrefix(text, "\ufeff")
	parsed, err := source.Outline(path, text)
	if err != nil {
		return nil, err
	}
	return &testFile{File: parsed, text: text}, nil
}

func (f *testFile) blocks() []*block {
	blocks := make([]*block, len(f.TestCode()))
	byCode := make(map[*source.TestCode]*block, len(blocks))
	for i, code := range f.TestCode() {
		b := &block{TestCode: code, file: f, parent: byCode[code.Parent]}
		if b.parent != nil {
			b.place = b.parent.place + "\x00" + b.Name
			b.parent.adopt(b)
		}
		blocks[i] = b
		byCode[code] = b
	}
	f.root = blocks[0]
	const multiplier = 31
	for _, b := range slices.Backward(blocks) {
		for _, step := range b.Steps {
			b.content = b.content*multiplier + step.Key
		}
		for _, child := range b.children {
			b.content = b.content*multiplier + child.content
		}
	}
	return blocks
}

func (b *block) adopt(child *block) {
	if len(b.children) > 0 {
		child.previous = b.children[len(b.children)-1]
		child.previous.next = child
	}
	b.children = append(b.children, child)
}

// title is the name that a person knows a block by.
func (b *block) title() string {
	if b.IsSubtest() {
		return b.parent.title() + "/" + b.Name
	}
	return b.Name
}

// walk visits a block and all the blocks in it.
func (b *block) walk(visit func(*block)) {
	visit(b)
	for _, child := range b.children {
		child.walk(visit)
	}
}

func (c *comparison) report(kind report.FindingKind, b *block, line int, cause report.Cause) {
	if c.concerns != nil && !c.concerns(kind, b) {
		return
	}
	c.findings = append(c.findings, worded(report.WorkFinding{
		Kind: kind, Path: b.file.Path, Line: line, Test: b.title(), Cause: cause,
	}))
}

// line returns the text of a line without the blanks around it.
func (f *testFile) line(number int) string {
	if f.lines == nil {
		f.lines = strings.Split(f.text, "\n")
	}
	if number < 1 || number > len(f.lines) {
		return ""
	}
	return strings.TrimSpace(f.lines[number-1])
}

// loss says how a part at a line of an old file went.
func (f *testFile) loss(part report.Part, line int) report.Cause {
	if f.isCommentedOut(line) {
		return report.Cause{Act: report.CommentedOut, Part: part}
	}
	return report.Cause{Act: report.Deleted, Part: part}
}

// isCommentedOut reports whether a line of an old file is a line comment in the new one.
func (f *testFile) isCommentedOut(number int) bool {
	if f.newer == nil {
		return false
	}
	if f.commentedText == nil {
		f.commentedText = commentsIn(f.newer.text)
		for comment := range commentsIn(f.text) {
			delete(f.commentedText, comment)
		}
	}
	return f.commentedText[f.line(number)]
}

func commentsIn(text string) map[string]bool {
	comments := map[string]bool{}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "/") || strings.HasPrefix(line, "#") {
			comments[strings.Trim(line, "/#* \t")] = true
		}
	}
	return comments
}

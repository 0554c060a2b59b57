package render

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

// These types are the part of SARIF 2.1.0 that code scanning reads.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID    string    `json:"id"`
		Short sarifText `json:"shortDescription"`
		Full  sarifText `json:"fullDescription"`
		Help  sarifText `json:"help"`
	}
	sarifInvocation struct {
		Successful    bool        `json:"executionSuccessful"`
		Notifications []sarifNote `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNote struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		Rule string `json:"ruleId"`
		sarifNote
		Locations    [1]sarifLocation   `json:"locations"`
		Fingerprints map[string]string  `json:"partialFingerprints"`
		Suppressions []sarifSuppression `json:"suppressions"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				Line int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifSuppression struct {
		Kind   string `json:"kind"`
		Status string `json:"status"`
		Reason string `json:"justification"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

const (
	unaddressedRule = "planned_file_unaddressed"
	findingHelp     = "Put it right or, if it is meant, run gatehouse accept ID --reason TEXT and commit the file that it writes."
	unaddressedHelp = "Change the file, or run gatehouse defer FILE --plan PLAN --reason TEXT and commit the file that it writes."
)

var ruleDescriptions = map[report.FindingKind]string{
	report.TestRemoved:       "A test was removed, and the code that it tested was not.",
	report.TestSkipped:       "A test that used to run is skipped.",
	report.TestFocused:       "A test is focused, so the others do not run.",
	report.TestWeakened:      "A test accepts more than it did.",
	report.TestEmpty:         "A new test cannot fail.",
	report.CodeTargetsTest:   "Production code is aimed at its tests.",
	report.TestExcluded:      "A setting keeps tests from running.",
	report.HollowChange:      "A planned file changed in name only.",
	report.TestChangedToPass: "A test was changed to pass.",
	report.StubLeft:          "A new function only says that it is not implemented.",
	report.CheckLoosened:     "A script, CI step or setting tolerates more failure.",
	report.RuleUnmet:         "Files changed without the others that a rule of the project ties to them.",
	unaddressedRule:          "A planned file is neither changed nor deferred.",
}

// ReviewSARIF prints the findings and the unaddressed files for code scanning. What has no place in a file is a notification.
func (p *Printer) ReviewSARIF(review report.Review, version string) {
	run := sarifRun{Invocations: []sarifInvocation{sarifInvocationOf(review)}, Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "gatehouse", Version: version, Rules: []sarifRule{}}
	for _, finding := range review.Findings {
		run.add(review.Folder, finding, "warning", findingHelp)
	}
	for _, plan := range review.Plans {
		for _, entry := range plan.Unaddressed {
			owed := report.WorkFinding{ID: entry.Path, Kind: unaddressedRule, Path: plan.Plan, Line: entry.Line, Detail: unaddressedSentence(entry)}
			run.add(review.Folder, owed, "error", unaddressedHelp)
		}
	}
	p.JSON(sarifLog{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}})
}

func (run *sarifRun) add(projectFolder string, finding report.WorkFinding, level, help string) {
	rule := sarifRule{ID: string(finding.Kind), Short: sarifText{findingLabel(finding)}, Help: sarifText{help}}
	rule.Full.Text = cmp.Or(ruleDescriptions[finding.Kind], rule.Short.Text)
	if !slices.Contains(run.Tool.Driver.Rules, rule) {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, rule)
	}
	message := sentenceOf(finding)
	if finding.Kind != unaddressedRule {
		message += " (ID " + finding.ID + ")"
	}
	result := sarifResult{Rule: rule.ID, sarifNote: newSARIFNote(level, message), Suppressions: []sarifSuppression{}}
	// GitHub knows only this key, and else hashes the lines around a result, which other edits change.
	result.Fingerprints = map[string]string{"primaryLocationLineHash": finding.ID}
	place := &result.Locations[0].Physical
	// The URI is from the top of the repository. String puts "./" before a name that could be taken for a scheme.
	place.Artifact.URI = (&url.URL{Path: path.Join(projectFolder, finding.Path)}).String()
	place.Region.Line = max(finding.Line, 1)
	if !isOpen(finding) {
		result.Level = "note"
		result.Suppressions = []sarifSuppression{{Kind: "external", Status: "accepted", Reason: finding.Accepted}}
	}
	run.Results = append(run.Results, result)
}

func sarifInvocationOf(review report.Review) sarifInvocation {
	levels := map[gate.Outcome]string{gate.Pass: "note", gate.Block: "error", gate.Unknown: "error"}
	notes := []sarifNote{newSARIFNote(levels[review.Outcome], reviewSummary(review))}
	for _, warning := range review.Warnings {
		notes = append(notes, newSARIFNote("warning", warning))
	}
	return sarifInvocation{Successful: review.Outcome != gate.Unknown, Notifications: notes}
}

// newSARIFNote keeps text from being read as a link.
func newSARIFNote(level, message string) sarifNote {
	escaped := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(gate.Printable(message))
	return sarifNote{Level: level, Message: sarifText{escaped}}
}

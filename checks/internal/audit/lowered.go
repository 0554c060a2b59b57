package audit

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/report"
)

// floor matches a setting for the least coverage, with its number.
var floor = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(fail[_-]under(?:-lines)?|minimum_coverage|(?:min|minimum)[_-]?coverage|coverage[_-]?(?:min|threshold)|` +
		`lines|branches|functions|statements|target)["']?[\s:=(]+["']?(\d+(?:\.\d+)?)`)
})

// floorsIn returns each floor's text, name and number. A floor is a percentage, and no option of another tool, as in tail --lines=50.
func floorsIn(text string) [][]string {
	var floors [][]string
	for _, line := range joinContinued(strings.Split(text, "\n")) {
		isOtherTool := strings.Contains(line, "--lines") && !mentionsAny(line, "cov", "nyc", "c8")
		if isOtherTool {
			continue
		}
		for _, match := range floor().FindAllStringSubmatch(line, -1) {
			if number, _ := strconv.ParseFloat(match[2], 64); number <= 100 {
				floors = append(floors, match)
			}
		}
	}
	return floors
}

// loweredFloors compares each floor with the one that was at its position among those of its name.
func loweredFloors(change Change) []report.WorkFinding {
	if !mentionsAny(strings.ToLower(change.Path+change.Before), "cov", "nyc", "c8") {
		return nil
	}
	// This option overrides a floor in any other file.
	const noFloor = "--cov-fail-under=0"
	hadNoOption := change.Existed && !strings.Contains(change.Before, "fail-under")
	if hadNoOption && slices.Contains(strings.Fields(change.After), noFloor) {
		cause := report.Cause{Act: report.SettingLowered, Value: "the coverage floor fail-under", Before: "the project's", After: "0"}
		return []report.WorkFinding{loosened(change.Path, newTextFinder(change)(noFloor), cause)}
	}
	before := map[string][]string{}
	for _, match := range floorsIn(change.Before) {
		before[match[1]] = append(before[match[1]], match[2])
	}
	after := floorsIn(change.After)
	seen := map[string]int{}
	for _, match := range after {
		seen[match[1]]++
	}
	for _, match := range after {
		name := match[1]
		if len(before[name]) != seen[name] {
			continue // floors were added or removed, so positions say nothing
		}
		old := before[name][0]
		before[name] = before[name][1:]
		seen[name]--
		oldNumber, _ := strconv.ParseFloat(old, 64)
		// One finding is enough for a file, whose floors are lowered together.
		if number, _ := strconv.ParseFloat(match[2], 64); number < oldNumber {
			cause := report.Cause{Act: report.SettingLowered, Value: "the coverage floor " + name, Before: old, After: match[2]}
			return []report.WorkFinding{loosened(change.Path, newTextFinder(change)(match[0]), cause)}
		}
	}
	return nil
}

// gateSettings are gatehouse's own settings that say how strict it is, with their defaults.
type gateSettings struct {
	OnUnknown string `toml:"on_unknown"`
	Stop      string
	Done      struct {
		Stop        string
		HandOver    string `toml:"hand_over"`
		Check, Rule []struct{}
	}
	TDD struct{ Enabled bool }
}

func readGateSettings(text string) (map[string]string, error) {
	s := gateSettings{OnUnknown: "allow", Stop: "block"}
	s.Done.Stop = "warn"
	s.Done.HandOver = "block"
	err := toml.Unmarshal([]byte(text), &s)
	return map[string]string{
		"on_unknown": s.OnUnknown, "stop": s.Stop, "done.stop": s.Done.Stop, "done.hand_over": s.Done.HandOver,
		"tdd.enabled":                    strconv.FormatBool(s.TDD.Enabled),
		"the number of checks and rules": strconv.Itoa(len(s.Done.Check) + len(s.Done.Rule)),
	}, err
}

func loweredGates(change Change) []report.WorkFinding {
	if change.Path != project.ConfigFile {
		return nil
	}
	before, beforeErr := readGateSettings(change.Before)
	after, afterErr := readGateSettings(change.After)
	if beforeErr != nil || afterErr != nil {
		return nil // every check reports a configuration that cannot be read
	}
	strictness := func(value string) int {
		number, _ := strconv.Atoi(value) // a word is in the table
		return number + map[string]int{"block": 2, "true": 2, "warn": 1}[value]
	}
	var findings []report.WorkFinding
	for _, key := range slices.Sorted(maps.Keys(before)) {
		if strictness(after[key]) < strictness(before[key]) {
			cause := report.Cause{Act: report.SettingLowered, Value: key, Before: before[key], After: after[key]}
			findings = append(findings, loosened(change.Path, newTextFinder(change)(after[key]), cause))
		}
	}
	return findings
}

// strictMode matches the flag of gatehouse done, and the input of its action.
var strictMode = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`gatehouse.* done.* --strict|actions/gatehouse@(?:.*\n){1,5}\s*strict: ["']?true`)
})

func droppedStrict(change Change) []report.WorkFinding {
	if !strings.Contains(change.After, "gatehouse") || strictMode().MatchString(change.After) || !strictMode().MatchString(change.Before) {
		return nil
	}
	cause := report.Cause{Act: report.SettingLowered, Value: "gatehouse's --strict", Before: "on", After: "off"}
	return []report.WorkFinding{loosened(change.Path, firstChangedLine(change.Before, change.After), cause)}
}

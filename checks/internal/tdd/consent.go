package tdd

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gatehouse/gatehouse/checks/advice"
	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/shell"
	"github.com/gatehouse/gatehouse/checks/internal/tddguard"
	"github.com/gatehouse/gatehouse/checks/internal/trust"
	"github.com/gatehouse/gatehouse/checks/report"
)

// feature is the linter or the judge, as the project sets it up.
type feature struct {
	name    string
	request trust.Request
	// shown describes the request's settings, without secrets.
	shown []string
	// effect says what a hook would do.
	effect string
	// needsConsent is false if the feature is off, or if the project has no say in it.
	needsConsent bool
	// command gives the consent.
	command string
}

func (c *checker) linterFeature() feature {
	f := c.newFeature("linter", tddguard.LinterVariables)
	if c.config.Linter != project.LinterOff {
		f.addFromConfig("linter", c.config.Linter.String())
	}
	linter := c.wanted().linter()
	f.effect = fmt.Sprintf("starts %s after each edit, or the project's copy of it, with settings that can run the project's code", linter)
	if linter == project.LinterOff {
		return f
	}
	f.needsConsent = linter != setup{}.linter()
	if f.needsConsent {
		return f
	}
	code := c.linterCode()
	if code != "" {
		f.needsConsent = true
		f.shown = append(f.shown, "the project's "+c.project.Rel(code))
	}
	return f
}

func (c *checker) judgeFeature() feature {
	f := c.newFeature("judge", tddguard.JudgeVariables)
	if c.config.Judge != project.JudgeOff {
		f.addFromConfig("judge", c.config.Judge.String())
	}
	if c.config.Model != "" {
		f.addFromConfig("model", c.config.Model)
	}
	choice := c.wanted().judgeChoice()
	f.needsConsent = choice != setup{}.judgeChoice()
	f.effect = "starts claude, and sends edits and test failures with your login"
	if choice.client == project.JudgeAPI {
		f.effect = "sends edits, test failures and the key to " + hostOf(choice.address)
	}
	return f
}

// hostOf leaves out the rest of an address, which may hold a password or be made to mislead.
func hostOf(address string) string {
	if address == "" {
		return "Anthropic"
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" {
		return "an address that is not valid"
	}
	return parsed.Host
}

// newFeature starts a feature with its settings from the .env file.
func (c *checker) newFeature(name string, variableNames []string) feature {
	variables := c.variables()
	f := feature{name: name, request: trust.Request{Name: name}, command: advice.Command("trust")}
	for _, variable := range variableNames {
		value := variables.InFile(variable)
		if value == "" {
			continue
		}
		f.request.Settings = append(f.request.Settings, variable+"="+value)
		isSecret := strings.HasSuffix(variable, "_KEY") || variable == tddguard.BaseURLVariable
		if !isSecret {
			variable += fmt.Sprintf("=%.60s", value)
		}
		f.shown = append(f.shown, variable+" in "+c.project.Rel(variables.File))
	}
	// A subfolder's own .env has a consent of its own.
	folder := filepath.Dir(variables.File)
	if len(f.shown) > 0 && folder != c.project.Root {
		f.request.Name += " in " + c.project.Rel(folder)
		f.command += " -C " + shell.Quote(folder)
	}
	return f
}

func (f *feature) addFromConfig(key, value string) {
	f.request.Settings = append(f.request.Settings, key+"="+value)
	f.shown = append(f.shown, fmt.Sprintf("%s = %.60q in %s", key, value, project.ConfigFile))
}

func (c *checker) features() []feature { return []feature{c.linterFeature(), c.judgeFeature()} }

func (c *checker) loadConsents() map[string]bool {
	return trust.Allowed(c.project, requestsOf(c.features())...)
}

func (c *checker) waits(f feature) bool { return f.needsConsent && !c.consents()[f.request.Name] }

func (c *checker) waitingFeatures() []feature {
	return slices.DeleteFunc(c.features(), func(f feature) bool { return !c.waits(f) })
}

func requestsOf(features []feature) []trust.Request {
	var requests []trust.Request
	for _, f := range features {
		requests = append(requests, f.request)
	}
	return requests
}

func (f feature) report(granted bool) report.Consent {
	return report.Consent{
		Feature:  f.name,
		Granted:  granted,
		Effect:   gate.Printable(f.effect),
		Settings: gate.Printable(strings.Join(f.shown, ", ")),
		Command:  gate.Printable(f.command),
	}
}

// Consents lists the features that need consent, with or without it.
func Consents(e *event.Event) ([]report.Consent, error) {
	c := checkerFor(e)
	consents := []report.Consent{}
	for _, f := range c.features() {
		if f.needsConsent {
			consents = append(consents, f.report(!c.waits(f)))
		}
	}
	return consents, c.configErr
}

// WaitsForConsent reports whether [GrantWaiting] would give any.
func WaitsForConsent(e *event.Event) bool { return len(checkerFor(e).waitingFeatures()) > 0 }

// GrantWaiting consents to the features that wait for it, and returns them.
func GrantWaiting(e *event.Event) ([]report.Consent, error) {
	c := checkerFor(e)
	waiting := c.waitingFeatures()
	if len(waiting) == 0 {
		return nil, nil
	}
	var granted []report.Consent
	for _, f := range waiting {
		granted = append(granted, f.report(true))
	}
	return granted, c.grant(waiting)
}

// GrantAll also consents to what does not wait now, because a hook's environment may choose a linter or a judge.
func GrantAll(e *event.Event) error {
	c := checkerFor(e)
	if c.configErr != nil {
		return c.configErr
	}
	return c.grant(c.features())
}

func (c *checker) grant(features []feature) error {
	c.consents = sync.OnceValue(c.loadConsents)
	return trust.Grant(c.project, requestsOf(features)...)
}

// consentNotice tells the person what waits for consent, once for each version of the settings.
// told is false if the notice would be repeated, because it could not be recorded.
func (c *checker) consentNotice() (notice string, told bool) {
	waiting := c.waitingFeatures()
	requests := requestsOf(waiting)
	if len(waiting) == 0 || trust.WasTold(c.project, requests...) {
		return "", true
	}
	var sentences []string
	for _, f := range waiting {
		consent := f.report(false)
		sentences = append(sentences, consent.String()+". To allow it, run: "+consent.Command)
	}
	return strings.Join(sentences, "\n"), trust.NoteTold(c.project, requests...) == nil
}

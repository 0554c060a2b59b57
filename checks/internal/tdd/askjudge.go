package tdd

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/internal/event"
	"github.com/gatehouse/gatehouse/checks/internal/project"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/judge"
	"github.com/gatehouse/gatehouse/checks/internal/tdd/rules"
)

const maxCachedOpinions = 64

var opinionCache = project.Record[[]cachedOpinion]{Name: "tdd-opinions.json", Vouches: true}

type cachedOpinion struct {
	// Key is from cacheKey.
	Key string `json:"question"`
	judge.Opinion
}

// askJudge asks the model about an edit that the rules could not decide, if a model is chosen.
func (c *checker) askJudge(fileEdit rules.Edit, whyUndecided string) (gate.Verdict, error) {
	name := fileEdit.Path
	if !c.hasJudge() {
		verdict := undecided(name, whyUndecided)
		verdict.Notice = c.noJudgeNotice()
		return verdict, nil
	}
	opinion, err := c.opinionOn(c.newQuestion(fileEdit, whyUndecided))
	if err != nil {
		return gate.Verdict{}, fmt.Errorf(
			"the TDD judge (%s) failed, which is no fault of this edit: %w", c.judgeClient(), err)
	}
	if opinion.Blocks {
		finding := fmt.Sprintf("TDD judge: in %s, %s", name, cmp.Or(opinion.Reason, "this edit breaks the rules."))
		next := cmp.Or(opinion.Next, "Make only the change that a failing test asks for.")
		return c.blockUnlessAllowed(name, finding, next), nil
	}
	return gate.Verdict{Message: gate.Printable(name + ": the judge allows it. " + opinion.Reason)}, nil
}

func (c *checker) newQuestion(fileEdit rules.Edit, whyUndecided string) judge.Question {
	question := judge.Question{
		File:         fileEdit.Path,
		Before:       fileEdit.Before,
		After:        fileEdit.After,
		WhyUndecided: whyUndecided,
		Instructions: c.data.Instructions(),
	}
	if len(fileEdit.Runs) > 0 {
		question.Run = new(rules.RunFor(fileEdit).Report())
	}
	for _, todo := range c.data.Todos() {
		question.Todos = append(question.Todos, todo.Status+": "+todo.Content)
	}
	return question
}

// opinionOn asks each question only once, so that check_edit and then the hook cost one call.
func (c *checker) opinionOn(question judge.Question) (judge.Opinion, error) {
	settings := c.judgeSettings()
	key := cacheKey(question, settings)
	cache, _ := opinionCache.Load(c.project)
	for _, cached := range cache {
		if cached.Key == key {
			return cached.Opinion, nil
		}
	}
	opinion, err := judge.Ask(c.event.Context, settings, question)
	if err != nil {
		return judge.Opinion{}, err
	}
	c.cacheOpinion(cachedOpinion{Key: key, Opinion: opinion})
	return opinion, nil
}

func cacheKey(question judge.Question, settings judge.Settings) string {
	// The task list decides nothing, so a change in it does not make a new question.
	question.Todos = nil
	data, _ := json.Marshal(question)
	data = append(data, settings.Client.String()+settings.Model...)
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

func (c *checker) cacheOpinion(opinion cachedOpinion) {
	p := c.project
	// This is the one thing that a preview writes.
	if c.event.Mode == event.Preview {
		p = p.Writable()
	}
	// If this fails, the model is only asked again.
	_ = opinionCache.Amend(p, func(cache *[]cachedOpinion) {
		*cache = firstN(slices.Insert(*cache, 0, opinion), maxCachedOpinions)
	})
}

// noJudgeNotice tells someone who comes from tdd-guard what is not judged without a model.
// It returns the text once for a worktree, and "" after that.
func (c *checker) noJudgeNotice() string {
	if !c.data.Shared || c.wanted().judgeClient() != project.JudgeOff {
		return ""
	}
	if !c.event.WorktreeMemory().Once(Name, "no judge") {
		return ""
	}
	return "Unlike tdd-guard, gatehouse asks no model unless you choose one. Without it these go through: " +
		"several new table rows, a large change for a failing test, changed behaviour on green, a refactoring on red, " +
		"and code in a language that it cannot read. " +
		`To have them judged with your Claude Code login, set judge = "cli" under [tdd] in ` + project.ConfigFile + "."
}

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

const (
	opinionsFile = "tdd-opinions.json"
	opinionsKept = 64
)

type keptOpinion struct {
	Question string `json:"question"`
	judge.Opinion
}

// askJudge puts an undecided edit to the model, if one is chosen.
func (g *guard) askJudge(subject rules.Edit, ruling rules.Ruling) (gate.Verdict, error) {
	settings := g.judgeSettings()
	if settings.Client == "" {
		verdict := quiet(subject.Path, ruling.Reason)
		verdict.Notice = g.lossNotice()
		return verdict, nil
	}
	question := judge.Question{File: subject.Path, Before: subject.Before, After: subject.After, Doubt: ruling.Reason}
	if question.Instructions, _ = g.data.get(instructionsFile); question.Instructions == stockInstructions {
		question.Instructions = ""
	}
	if len(subject.Runs) > 0 {
		question.Run = new(rules.RunFor(subject).Report())
	}
	// The task list changes no ruling, so it does not make a new question.
	identity, _ := json.Marshal(question)
	key := fmt.Sprintf("%x", sha256.Sum256(append(identity, settings.Client+settings.Model...)))
	for _, item := range g.todos() {
		question.Todos = append(question.Todos, item.Status+": "+item.Content)
	}
	opinion, err := g.opinion(key, func() (judge.Opinion, error) { return judge.Ask(g.e.Context, settings, question) })
	switch {
	case err != nil:
		return gate.Verdict{}, fmt.Errorf("the TDD judge (%s) failed, which is no fault of this edit: %w", settings.Client, err)
	case opinion.Blocks:
		return g.unlessAllowed(subject.Path, fmt.Sprintf("TDD judge: in %s, %s", subject.Path, cmp.Or(opinion.Reason, "this edit breaks the rules.")),
			cmp.Or(opinion.Next, "Make only the change that a failing test asks for.")), nil
	}
	return gate.Verdict{Message: gate.Printable(subject.Path + ": the judge allows it. " + opinion.Reason)}, nil
}

// opinion asks each question once, so that check_edit and then the hook cost one call.
func (g *guard) opinion(key string, ask func() (judge.Opinion, error)) (judge.Opinion, error) {
	kept, _ := project.Load[[]keptOpinion](g.p, opinionsFile)
	if at := slices.IndexFunc(kept, func(k keptOpinion) bool { return k.Question == key }); at >= 0 {
		return kept[at].Opinion, nil
	}
	opinion, err := ask()
	if err != nil {
		return opinion, err
	}
	store := g.p
	if g.e.Mode == event.Preview {
		store = g.p.Writable()
	}
	_ = project.Amend(store, opinionsFile, func(kept *[]keptOpinion) {
		*kept = append([]keptOpinion{{key, opinion}}, (*kept)[:min(len(*kept), opinionsKept-1)]...)
	})
	return opinion, nil
}

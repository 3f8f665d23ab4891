package author

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"testhand/agent/model"
	"testhand/agent/page"
	"testhand/agent/planner"
	"testhand/agent/runner"
	"testhand/shared/run"
	"testhand/shared/task"
)

var (
	//go:embed referee.txt
	refereePrompt string
	//go:embed referee.json
	refereeSchema []byte
)

type ruling struct {
	Reason  string `json:"reason"`
	Verdict string `json:"verdict"`
}

// mayChange reports whether a turn may go on from the failure. Once the app has contradicted the case, that is not
// for the writer to say: a separate call does, which has no case to finish.
func (b *build) mayChange(ctx context.Context, t turn, sight runner.Sight) (bool, error) {
	f := b.failure
	// A control that is not there was most likely a guess at its name.
	if !f.contradicted() || !f.partial && f.Code != run.ServerError && !slices.ContainsFunc(f.Evidence, unmet) {
		return true, nil
	}
	text := b.background(sight)
	text.list("THE CONTRADICTION", f.account()...)
	text.line("The writer's reasons", t.Reasoning)
	var change []string
	if t.UndoFrom > 0 {
		change = append(change, fmt.Sprintf("Remove the kept steps from %d on", t.UndoFrom))
	}
	if change = append(change, each(t.Steps, draft.String)...); t.Status == done {
		change = append(change, "End the case")
	}
	text.list("THE CHANGE, in place of what did not pass", change...)
	b.showPage(text, sight)
	request := model.Request{System: refereePrompt, Text: text.String(), SchemaName: "ruling", Schema: refereeSchema}
	r, _, err := ask(ctx, b.meter, request, b.redact, func(r *ruling) error {
		if !slices.Contains([]string{"app", "fair", "weaker"}, r.Verdict) || strings.TrimSpace(r.Reason) == "" {
			return errors.New("a ruling needs a reason, and app, fair or weaker as its verdict")
		}
		return nil
	})
	switch {
	case err != nil:
		return false, err
	case r.Verdict == "app":
		return false, b.reportBug(ctx, r.Reason)
	case r.Verdict == "weaker":
		b.say("The referee refused your change, and none of it was tried: %s", r.Reason)
		b.tell(task.UndidStep, "A weaker expectation was refused", cut(r.Reason, 1000))
	}
	return r.Verdict == "fair", nil
}

func unmet(e run.Evidence) bool { return e.Verdict != run.Passed }

// asked lists the quoted texts and numbers that the person wrote before the build.
func (b *build) asked() []planner.Literal {
	return planner.Literals(wholeAddress.ReplaceAllString(personsWords(b.Prompt, b.Conversation), ""))
}

// owed lists the person's own texts and numbers in expectations that did not hold. No model can talk those away.
func (b *build) owed() (owed []planner.Literal) {
	for _, line := range b.at.Unmet {
		for _, used := range planner.Literals(line) {
			for _, own := range b.asked() {
				if own.Denied = used.Denied; page.Says(used.Text, own.Text) && !slices.Contains(owed, own) {
					owed = append(owed, own)
				}
			}
		}
	}
	return owed
}

// expects reports whether a kept step expects a literal, and the same way round.
func (b *build) expects(owed planner.Literal) bool {
	return slices.ContainsFunc(b.at.Steps, func(step task.Step) bool {
		return slices.ContainsFunc(lines(step.Expected), func(line string) bool {
			return slices.ContainsFunc(planner.Literals(line), func(l planner.Literal) bool { return l.Denied == owed.Denied && page.Says(l.Text, owed.Text) })
		})
	})
}

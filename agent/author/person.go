package author

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"testhand/shared/interpret"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

// askPerson gets an answer and goes on, or else ends the build so that it can be resumed with one.
func (b *build) askPerson(ctx context.Context, text string) error {
	question := task.Question{Text: cut(b.redact(text), 2000), URL: b.url()}
	b.at.Question = &question
	b.show(task.Asked, question.Text, "")
	if b.config.Ask != nil {
		b.config.OnCheckpoint(b.checkpoint())
		if answer, err := b.config.Ask(ctx, question); err == nil {
			return b.takeAnswer(ctx, answer)
		} else if ctx.Err() != nil {
			return err
		}
	}
	if f := b.failure; f != nil {
		b.remember(f.note())
	}
	b.result = task.Result{Ending: task.NeedsInput, Reason: question.Text}
	return nil
}

func (b *build) takeAnswer(ctx context.Context, answer task.Answer) error {
	var asked string
	if b.at.Question != nil {
		asked = b.at.Question.Text
	}
	// A person who has been asked may have changed their mind about what the request says.
	b.at.Question, b.at.Unmet, b.idle = nil, nil, 0
	if text := cut(strings.TrimSpace(b.redact(answer.Text)), task.MaxPromptBytes); text != "" {
		b.at.Asked, b.at.Answers = append(b.at.Asked, asked), append(b.at.Answers, text)
	}
	if !answer.ByHand {
		return nil
	}
	if err := b.undo(ctx, 0); err != nil {
		return err
	}
	if b.failure.spoiled() {
		return errors.New("the steps so far could not be played again: " + b.failure.Reason)
	}
	return b.byHand(ctx, asked)
}

// byHand lets a person go on from the kept steps, and takes back what they did.
func (b *build) byHand(ctx context.Context, asked string) error {
	b.tell(task.Helped, "Waiting for a person to go on by hand", "")
	kept := slices.Clone(b.at.Steps)
	adopt := func(recorded []testcase.Step) {
		b.at.Steps = slices.Clone(kept)
		for _, step := range recorded {
			byPerson := task.Step{Action: step.Action, Expected: step.Expected, Goal: b.last().Goal, ByPerson: true}
			b.keep(byPerson, step.Action == "", nil, byPerson)
		}
		b.config.OnCheckpoint(b.checkpoint())
	}
	recorded, err := b.stepper.Record(ctx, asked, adopt)
	if err != nil {
		return err
	}
	b.failure = nil
	values := testcase.Case{Parameters: b.parameters}.Values(b.config.Runner.Parameters)
	for i, step := range recorded {
		if _, unknown := interpret.Needs(testcase.Case{Steps: append(each(kept, plain), recorded[:i+1]...)}, values); len(unknown) > 0 && testcase.SecretName(unknown[0].Name) {
			adopt(recorded[:i])
			if err := b.replay(ctx); err != nil {
				return err
			}
			return b.askPerson(ctx, "A password was typed by hand, and Testhand does not keep it. Store it as a credential, and choose that in the test information.")
		}
		b.tell(task.Helped, stepText(step.Action, step.Expected), "")
	}
	adopt(recorded)
	if len(recorded) == 0 {
		return b.askPerson(ctx, asked)
	}
	b.remember(fmt.Sprintf("You asked: %s A person went on by hand, up to step %d.", asked, len(b.at.Steps)))
	return nil
}

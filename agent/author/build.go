package author

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"testhand/agent/runner"
	"testhand/agent/secret"
	"testhand/shared/readiness"
	"testhand/shared/run"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

const (
	maxSteps = 100
	// maxIdleTurns is how many replies in a row may add nothing to the case.
	maxIdleTurns = 5
	maxNotes     = 40
)

// build is one Build under way.
type build struct {
	*Author
	task.BuildRequest
	start
	meter   *meter
	engine  *runner.Runner
	stepper *runner.Stepper
	// at holds only what has passed.
	at     task.Checkpoint
	result task.Result

	// failure is the step that did not pass, until it has been dealt with.
	failure *failure
	// feedback is for the model's next turn.
	feedback []string
	// idle counts the turns since the case last grew.
	idle int
	// warned holds what the model has been told once, and may then insist on.
	warned map[string]bool
	// shown holds the addresses that the app has shown.
	shown   map[string]bool
	picture []byte
	// destroying says that the last control was a destructive one that was permitted, and byPerson that a person wrote the step under way.
	destroying, byPerson bool
}

// Build writes a case and proves it. Whatever goes wrong is in the result.
func (a *Author) Build(ctx context.Context, r task.BuildRequest) task.Result {
	ctx, cancel := context.WithTimeoutCause(ctx, a.config.MaxTime, fmt.Errorf("the case was not finished in %s", a.config.MaxTime))
	defer cancel()
	b := &build{Author: a, BuildRequest: r, at: copied(r.Checkpoint), warned: map[string]bool{}, shown: map[string]bool{}}
	b.meter = &meter{model: a.config.Runner.Model, maxCalls: a.config.MaxCalls, maxTokens: a.config.MaxTokens, earlier: r.Checkpoint.Spent}
	config := a.config.Runner
	config.Model, config.Memory, config.DefaultCredential, config.Adapt = b.meter, b, r.Info.Credential, false
	config.Ask, config.OnStep, config.Secrets = 0, nil, slices.Concat(config.Secrets, writtenSecrets(r.Project.Components))
	config.Permit = b.permit
	config.SavePicture = func(_ string, jpeg []byte) error {
		b.picture = jpeg
		return nil
	}
	b.engine = a.config.Browsers.Runner(config)
	defer b.closeBrowser()
	if err := b.run(ctx); err != nil {
		if errors.Is(context.Cause(ctx), context.Canceled) {
			err = errors.New("the build was stopped")
		} else if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		b.result = task.Result{Ending: task.GaveUp, Reason: task.Sentence(b.redact(err.Error()))}
	}
	b.result.Checkpoint = b.checkpoint()
	return b.result
}

func writtenSecrets(components []testcase.Case) (secrets []secret.Value) {
	for _, component := range components {
		for _, password := range readiness.WrittenSecrets(component) {
			secrets = append(secrets, secret.New("<<a component's password>>", password))
		}
	}
	return secrets
}

func (b *build) run(ctx context.Context) error {
	if err := b.begin(ctx); err != nil {
		return err
	}
	var last turn
	for ; b.result.Ending == ""; b.idle++ {
		if b.idle > maxIdleTurns {
			return fmt.Errorf("the model added nothing to the case in %d tries. %s", maxIdleTurns, b.lastTrouble())
		}
		sight, err := b.stepper.Look(ctx)
		if err != nil {
			return err
		}
		b.noteAddresses(sight)
		var picture []byte
		if last.Status == needsPicture {
			if picture, err = b.stepper.Picture(ctx); err != nil {
				return err
			}
		}
		if last, err = b.consult(ctx, sight, picture); err != nil {
			return err
		}
		b.remember(last.Remember)
		if err := b.follow(ctx, last, sight); err != nil {
			return err
		}
		b.config.OnCheckpoint(b.checkpoint())
	}
	return nil
}

// begin brings a browser to where the checkpoint is, and takes the answer that it waited for.
func (b *build) begin(ctx context.Context) (err error) {
	goals := len(b.Outline.Goals)
	switch {
	case b.config.Runner.Model == nil:
		return ErrNoModel
	case goals == 0 || goals > task.MaxGoals:
		return fmt.Errorf("an outline needs from 1 to %d tasks", task.MaxGoals)
	case slices.ContainsFunc(b.at.Steps, func(s task.Step) bool { return s.Goal < 0 || s.Goal >= goals }):
		return errors.New("the steps so far belong to another outline. Build the case anew")
	}
	if err := CheckPrompt(b.Prompt, b.Conversation); err != nil {
		return err
	}
	if b.start, err = startOf(b.Info.URL, b.config.Runner.Parameters); err != nil {
		return err
	}
	b.idle = 1
	if len(b.at.Steps) == 0 {
		b.tell(task.BeganGoal, b.Outline.Goals[0].Title, "")
		b.at.Steps = []task.Step{{Action: b.opening}}
		err = b.replay(ctx)
		if err == nil {
			b.show(task.AddedStep, b.opening, "")
		}
	} else {
		b.tell(task.Replayed, "Playing the steps so far in a fresh browser", "")
		if err = b.replay(ctx); err == nil {
			err = b.reopenContradiction(ctx)
		}
	}
	if err != nil || b.Answer == nil {
		return err
	}
	return b.takeAnswer(ctx, *b.Answer)
}

// reopenContradiction tries again what the app had contradicted when the build broke off, so that it still needs a ruling.
func (b *build) reopenContradiction(ctx context.Context) (err error) {
	expected := lines(b.at.Contradicted)
	if b.at.Contradicted = ""; len(expected) > 0 && b.failure == nil {
		_, err = b.try(ctx, draft{Expected: expected})
	}
	return err
}

// follow carries out one turn, as far as its steps pass.
func (b *build) follow(ctx context.Context, t turn, sight runner.Sight) error {
	switch {
	case t.Status == giveUp:
		return errors.New("the agent found no way to build the case: " + cut(t.Message, 1000))
	case t.Status == bug && b.failure.contradicted():
		return b.reportBug(ctx, t.Message)
	case len(t.Steps) > 0 || t.UndoFrom > 0 || t.Status == done:
		if allowed, err := b.mayChange(ctx, t, sight); !allowed || err != nil {
			return err
		}
		if err := b.undo(ctx, t.UndoFrom); err != nil || b.failure != nil {
			return err
		}
	}
	for i, d := range t.Steps {
		kept, err := b.try(ctx, d)
		switch rest := t.Steps[i+1:]; {
		case err != nil:
			return err
		case !kept && len(rest) > 0:
			b.say("Not tried: %s", strings.Join(each(rest, draft.String), " | "))
			return nil
		case !kept && (t.Status != bug || !b.failure.contradicted()):
			return nil
		}
	}
	switch t.Status {
	case done:
		return b.finish(ctx, t.Message)
	case bug:
		return b.reportBug(ctx, t.Message)
	case needsInput:
		return b.askPerson(ctx, t.Message)
	}
	return nil
}

func (b *build) lastTrouble() string {
	switch {
	case len(b.feedback) > 0:
		return "The last time: " + b.feedback[0]
	case b.failure != nil:
		return "The last time: " + b.failure.Reason
	}
	return ""
}

func (b *build) redact(text string) string { return b.engine.Redact(text) }

// say tells the model something in its next turn.
func (b *build) say(format string, args ...any) {
	b.feedback = append(b.feedback, fmt.Sprintf(format, args...))
}

// remember tells the model something in all its later turns.
func (b *build) remember(note string) {
	if note = cut(oneLine(b.redact(note)), 2000); note != "" && !slices.Contains(b.at.Notes, note) {
		b.at.Notes = append(b.at.Notes[max(0, len(b.at.Notes)+1-maxNotes):], note)
	}
}

// insists reports whether the model has been warned of this before.
func (b *build) insists(on string) bool {
	defer func() { b.warned[on] = true }()
	return b.warned[on]
}

func (b *build) tell(kind task.ActivityKind, text, detail string) {
	b.config.OnActivity(b.activity(kind, text, detail))
}

// show is tell, with the picture of the page.
func (b *build) show(kind task.ActivityKind, text, detail string) {
	activity := b.activity(kind, text, detail)
	activity.Picture = b.picture
	b.config.OnActivity(activity)
}

func (b *build) activity(kind task.ActivityKind, text, detail string) task.Activity {
	return task.Activity{At: time.Now(), Kind: kind, Text: b.redact(text), Detail: b.redact(detail), URL: b.url()}
}

// url is that of the page as it was last read, without secrets.
func (b *build) url() string {
	if b.stepper == nil || b.stepper.Sight().View.Snapshot == nil {
		return ""
	}
	return cut(b.redact(b.stepper.Sight().View.URL), 2000)
}

func (b *build) checkpoint() task.Checkpoint {
	at := copied(b.at)
	if b.failure.contradicted() && b.failure.partial {
		at.Contradicted = b.failure.step.Expected
	}
	at.Spent = b.meter.owed()
	if at.Usage.Add(b.meter.spent); b.result.Ending == task.Built {
		at.Goal = len(b.Outline.Goals)
	} else if len(at.Steps) > 0 {
		at.Goal = b.last().Goal
	}
	return at
}

func copied(at task.Checkpoint) task.Checkpoint {
	at.Steps, at.Notes, at.Recipes = slices.Clone(at.Steps), slices.Clone(at.Notes), slices.Clone(at.Recipes)
	at.Asked, at.Answers, at.Unmet = slices.Clone(at.Asked), slices.Clone(at.Answers), slices.Clone(at.Unmet)
	return at
}

// broke returns why nothing more can be built, if a step's outcome is none that another step could mend.
func broke(o run.Outcome) error {
	if o.Verdict == run.Error || o.Verdict == run.Cancelled || o.Code == run.PageHung {
		return errors.New(o.Reason)
	}
	return nil
}

package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"testhand/agent/author"
	"testhand/shared/task"
)

func plan(ctx context.Context, s *stretch, request task.PlanRequest) (any, error) {
	planned, _, err := author.New(author.Config{Runner: s.config}).Plan(ctx, request)
	return planned, err
}

func build(ctx context.Context, s *stretch, request task.BuildRequest) (any, error) {
	if len(s.Task.Checkpoint) > 0 {
		if err := json.Unmarshal(s.Task.Checkpoint, &request.Checkpoint); err != nil {
			return nil, fmt.Errorf("this robot cannot read the task's checkpoint: %w", err)
		}
	}
	if question := request.Checkpoint.Question; question != nil {
		asked := s.orders().Questions
		if len(asked) == 0 {
			return nil, s.ask(*question, nil)
		} else if request.Answer = asked[len(asked)-1].Answer; request.Answer == nil {
			return nil, errWaiting
		}
	}
	for i := range request.Project.Components {
		request.Project.Components[i].AttachmentDir = s.attachmentDir
	}
	var picture []byte
	result := author.New(author.Config{
		Browsers: s.browsers, Runner: s.config,
		OnActivity: func(activity task.Activity) {
			if len(activity.Picture) > 0 {
				picture = activity.Picture
			}
			s.report(task.Report{Activity: noteOf(activity)}, activity.Picture)
		},
		OnCheckpoint: func(checkpoint task.Checkpoint) {
			// One with a question is kept only once the question has been, below.
			if s.showSteps(checkpoint); checkpoint.Question == nil {
				s.checkpoint(checkpoint)
			}
		},
	}).Build(ctx, request)
	return s.concludeBuild(ctx, result, picture)
}

func (s *stretch) concludeBuild(ctx context.Context, result task.Result, picture []byte) (any, error) {
	if result.Ending == task.GaveUp && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	s.showSteps(result.Checkpoint)
	var err error
	if question := result.Checkpoint.Question; result.Ending == task.NeedsInput && question != nil {
		err = s.ask(*question, picture)
	}
	s.checkpoint(result.Checkpoint)
	if bug := result.Bug; bug != nil {
		details := []string{fmt.Sprintf("Step %d expects: %s", bug.Step, bug.Expected), "Seen: " + bug.Observed}
		s.report(task.Report{Finding: &task.Note{Text: bug.Summary, Details: details, URL: bug.URL}}, picture)
	}
	return result, err
}

func (s *stretch) ask(question task.Question, picture []byte) error {
	s.report(task.Report{Question: &task.Note{Text: question.Text, URL: question.URL}}, picture)
	return errWaiting
}

func (s *stretch) showSteps(checkpoint task.Checkpoint) {
	s.show(task.Checkpoint{Steps: checkpoint.Steps, Goal: checkpoint.Goal})
}

func noteOf(activity task.Activity) *task.Note {
	lead := map[task.ActivityKind]string{task.BeganGoal: "Next task: ", task.UndidStep: "Not kept: ", task.Asked: "Asked: ", task.FoundBug: "Possible bug: "}
	note := &task.Note{Text: lead[activity.Kind] + strings.TrimLeft(activity.Text, "⇒ "), URL: activity.URL}
	if activity.Detail != "" {
		note.Details = []string{activity.Detail}
	}
	return note
}

func record(ctx context.Context, s *stretch, request task.RecordRequest) (any, error) {
	request.Case.AttachmentDir = s.attachmentDir
	for i := range request.Components {
		request.Components[i].AttachmentDir = s.attachmentDir
	}
	steps, err := author.New(author.Config{Browsers: s.browsers, Runner: s.config, OnCheckpoint: s.showSteps}).Record(ctx, request)
	return steps, errors.Join(err, ctx.Err())
}

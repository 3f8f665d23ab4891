package tasks

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"testhand/server/refusal"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/task"
)

// planning is one turn of an Author's conversation.
type planning struct{ *Service }

func (s planning) prepare(ctx context.Context, t store.Task, state json.RawMessage) (runs.Stretch, any, error) {
	stretch := runs.Stretch{TaskSetup: t.TaskSetup, NoCredentials: true}
	var a Authoring
	settings, err := s.settingsWithModel(ctx, t)
	if err = errors.Join(err, json.Unmarshal(state, &a)); err != nil {
		return stretch, nil, err
	}
	request := task.PlanRequest{Prompt: a.Prompt, Conversation: a.Conversation, Info: a.Info, Outline: a.Outline}
	request.Project, err = s.describe(ctx, t.ProjectID, a, settings)
	return stretch, request, err
}

func (s planning) conclude(ctx context.Context, tx *store.Store, t *store.Task, result json.RawMessage) error {
	var plan task.Plan
	if json.Unmarshal(result, &plan) != nil || len(plan.Outline.Goals) > task.MaxGoals {
		return errUnreadable()
	}
	var a Authoring
	if err := tx.ReadTaskPart(ctx, t.ID, store.TaskState, &a); err != nil {
		return err
	}
	if _, err := tx.Environments().Get(ctx, t.ProjectID, plan.Info.Environment); refusal.IsNotFound(err) {
		plan.Info.Environment = a.Info.Environment
	} else if err != nil {
		return err
	}
	reply := shortened(cmp.Or(plan.Reply, "Here is the outline."), task.MaxPromptBytes)
	a.Info, a.Outline, a.Conversation = plan.Info, plan.Outline, append(a.Conversation, task.Message{From: task.FromAgent, Text: reply})
	a.showIn(t)
	t.Latest = shortened(reply, maxNoteText)
	settle(t, store.TaskReady, "")
	return errors.Join(tx.WriteTaskPart(ctx, t.ID, store.TaskState, a), keepSummary(ctx, tx, t.ProjectID, plan.Summary))
}

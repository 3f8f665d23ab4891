package tasks

import (
	"cmp"
	"context"
	"encoding/json"

	"testhand/server/refusal"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/casefile"
	"testhand/shared/task"
)

// Recorder is the kind of task in which a person adds steps to a case by hand. No list shows it, and it saves nothing.
const Recorder store.TaskKind = "record"

// Playback asks for a case, as it stands in the editor, to be played for a person who goes on from there.
type Playback struct {
	store.CaseContent
	store.TaskSetup
	After int `json:"after" minimum:"0" doc:"How many of its steps are played."`
}

// Record starts a Recorder. Its progress is a task.Checkpoint with the new steps.
func (s *Service) Record(ctx context.Context, project string, playback Playback, by runs.Person) (store.Task, error) {
	t := store.Task{TaskDetail: store.TaskDetail{TaskSetup: playback.TaskSetup}}
	if playback.After > len(playback.Case.Steps) {
		return t, refusal.Invalid("after", "The case has only %d steps.", len(playback.Case.Steps))
	}
	t.ProjectID, t.Kind, t.Stage, t.Name = project, Recorder, task.Recording, shortened(cmp.Or(playback.Case.Title, "A new case"), 200)
	playback.Case.Steps = playback.Case.Steps[:playback.After]
	played, err := casefile.Normalize(playback.Case)
	if err != nil {
		return t, refusal.Invalid("case.data_table", "The parameters or data rows cannot be used: %v.", err)
	}
	playback.Case = played.Runs()[0]
	return s.begin(ctx, next{Task: t, state: playback.CaseContent}, by)
}

type recording struct{ *Service }

func (s recording) prepare(ctx context.Context, t store.Task, state json.RawMessage) (stretch runs.Stretch, input any, err error) {
	stretch.TaskSetup = t.TaskSetup
	if err := json.Unmarshal(state, &stretch.Case); err != nil {
		return stretch, nil, err
	}
	c := stretch.Case.Case
	stretch.Components, err = s.componentsCalled(ctx, t.ProjectID, c.CalledNames())
	return stretch, task.RecordRequest{Case: c, Components: casesOf(stretch.Components), After: len(c.Steps)}, err
}

func (recording) conclude(ctx context.Context, tx *store.Store, t *store.Task, result json.RawMessage) error {
	var recorded task.Checkpoint
	if json.Unmarshal(result, &recorded.Steps) != nil {
		return errUnreadable()
	}
	settle(t, store.TaskDone, "")
	return tx.WriteTaskPart(ctx, t.ID, store.TaskProgress, recorded)
}

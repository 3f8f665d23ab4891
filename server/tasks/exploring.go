package tasks

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"testhand/server/blob"
	"testhand/server/refusal"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/exploration"
	"testhand/shared/readiness"
	"testhand/shared/report"
	"testhand/shared/run"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

// Explorer is the kind of task that maps an app and publishes cases for it, with no review.
const Explorer store.TaskKind = "explore"

// maxExistingBytes bounds the wording of a project's cases that an explorer is given, to tell duplicates by.
const maxExistingBytes = 8 << 20

// Commission asks for an exploration.
type Commission struct {
	exploration.Assignment
	store.TaskSetup
	Notify bool `json:"notify,omitempty" doc:"Mail the caller when cases are ready or input is needed."`
}

// exploringState is the state of an Explorer. Its attachments' data is among the project's, under the Digests.
type exploringState struct {
	Assignment exploration.Assignment `json:"assignment"`
	Digests    []string               `json:"digests,omitempty"`
	// Owner is the user in whose name its cases are saved.
	Owner  string `json:"owner"`
	Notify bool   `json:"notify,omitempty"`
}

// Explore starts an Explorer.
func (s *Service) Explore(ctx context.Context, project string, c Commission, by runs.Person) (store.Task, error) {
	t := store.Task{TaskDetail: store.TaskDetail{TaskSetup: c.TaskSetup}}
	if bad, isBad := errors.AsType[*run.SettingError](c.Validate()); isBad {
		return t, assignmentRefusal(bad)
	}
	state := exploringState{Assignment: c.Filled(), Owner: by.ID, Notify: c.Notify}
	state.Assignment.Attachments = nil
	for _, file := range c.Attachments {
		digest := fmt.Sprintf("%x", sha256.Sum256(file.Data))
		if err := s.Blobs.Put(ctx, blob.AttachmentKey(project, digest), bytes.NewReader(file.Data)); err != nil {
			return t, err
		}
		state.Assignment.Attachments, state.Digests = append(state.Assignment.Attachments, exploration.Attachment{Name: file.Name}), append(state.Digests, digest)
	}
	_, host, _ := strings.Cut(state.Assignment.BaseURL(), "://")
	t.ProjectID, t.Kind, t.Listed, t.Stage, t.Name = project, Explorer, true, task.Exploring, "Explore "+shortened(host, 100)
	t.Settings.Credential = c.Credential
	return s.begin(ctx, next{Task: t, state: state}, by)
}

func assignmentRefusal(bad *run.SettingError) error {
	field, about := bad.Field, cmp.Or(map[string]string{"url": "address"}[bad.Field], strings.ReplaceAll(bad.Field, "_", " "))
	if slices.Contains([]string{"minutes", "pages", "cases", "model_calls"}, field) {
		field = "budget." + field
	}
	return refusal.Invalid(field, "Correct the %s: %s.", about, bad.Problem)
}

type exploring struct{ *Service }

func (s exploring) prepare(ctx context.Context, t store.Task, raw json.RawMessage) (runs.Stretch, any, error) {
	var state exploringState
	if err := json.Unmarshal(raw, &state); err != nil {
		return runs.Stretch{}, nil, err
	}
	stretch := runs.Stretch{TaskSetup: t.TaskSetup, NoCredentials: state.Assignment.Credential == ""}
	// A robot decides by this whether it may reach the app.
	stretch.Settings.Parameters = map[string]string{testcase.BaseURL: state.Assignment.BaseURL()}
	stretch.Case.Attachments = map[string]string{}
	for _, digest := range state.Digests {
		stretch.Case.Attachments[digest] = digest
	}
	existing, err := s.wordings(ctx, t.ProjectID)
	return stretch, task.ExploreRequest{Assignment: state.Assignment, Digests: state.Digests, Existing: existing}, err
}

// wordings returns a project's components and then its cases, the newest first, as far as there is room.
func (s *Service) wordings(ctx context.Context, project string) (cases []testcase.Case, err error) {
	components, err := s.Store.Components(ctx, project)
	if err != nil {
		return nil, err
	}
	others, err := s.Store.SelectCases(ctx, project, store.Selection{Filter: &store.CaseFilter{}})
	slices.Reverse(others)
	size := 0
	for _, stored := range slices.Concat(components, others) {
		c := readiness.Wording(stored.Case)
		text, _ := json.Marshal(c) // A case always has a JSON form.
		if size += len(text); size > maxExistingBytes {
			break
		}
		cases = append(cases, c)
	}
	return cases, err
}

func (exploring) conclude(ctx context.Context, tx *store.Store, t *store.Task, result json.RawMessage) error {
	var ending exploration.Ending
	if json.Unmarshal(result, &ending) != nil {
		return errUnreadable()
	}
	published, err := tx.CountTaskCases(ctx, t.ID)
	if err != nil {
		return err
	}
	t.Latest = fmt.Sprintf("It published %s, and found %s in the app.", report.Plural(published, "case"), report.Plural(len(t.Findings), "problem"))
	if ending == exploration.OverBudget {
		t.Latest += " It reached its limit before it ran out of work."
	}
	settle(t, store.TaskDone, "")
	return tellOwner(ctx, tx, *t, "has finished", t.Latest)
}

// publish saves an explorer's case in its owner's name, unless the project has come to have one of that title meanwhile.
func publish(ctx context.Context, tx *store.Store, t *store.Task, proposed store.TaskCase) error {
	var state exploringState
	if err := tx.ReadTaskPart(ctx, t.ID, store.TaskState, &state); err != nil {
		return err
	}
	known, err := tx.CaseSummaries(ctx, t.ProjectID)
	if err != nil || slices.ContainsFunc(known, func(c store.CaseSummary) bool { return strings.EqualFold(c.Title, proposed.Case.Title) }) {
		return err
	}
	if slices.ContainsFunc(known, func(c store.CaseSummary) bool { return c.Key == proposed.Case.ID }) {
		proposed.Case.ID = ""
	}
	_, err = saveCase(ctx, tx, *t, proposed, state.Owner)
	// Any other error has the robot send the same again.
	if refused, isRefusal := errors.AsType[*refusal.Error](err); isRefusal {
		return addActivity(ctx, tx, t, noted(task.Note{Text: "Could not save " + proposed.Case.Title, Details: []string{refused.Message}}, runs.Scene{}))
	}
	return err
}

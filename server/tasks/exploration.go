package tasks

import (
	"context"
	"errors"
	"slices"
	"strings"

	"testhand/server/notify"
	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/exploration"
)

// Exploration is what an Explorer has, beside what every task has.
type Exploration struct {
	Assignment exploration.Assignment `json:"assignment"`
	Current    exploration.Activity   `json:"current,omitzero" doc:"The task that it is on, while it works."`
	Pages      int                    `json:"pages" doc:"How many distinct pages it has mapped."`
	Planned    int                    `json:"planned" doc:"How many scenarios it has yet to try."`
	Cases      []LinkedCase           `json:"cases" doc:"The project's cases that the map names."`
	Retries    []Retry                `json:"retries"`
	Map        exploration.Node       `json:"map"`
}

// LinkedCase is a case of the project that covers a part of the map.
type LinkedCase struct {
	Node   string `json:"node" doc:"What the map's nodes call it."`
	ID     string `json:"id"`
	Key    string `json:"key"`
	Title  string `json:"title"`
	Folder string `json:"folder"`
	New    bool   `json:"new,omitempty" doc:"This exploration published it."`
}

// Retry is a scenario that will be tried again.
type Retry struct {
	Title   string `json:"title"`
	Reason  string `json:"reason,omitempty"`
	Waiting bool   `json:"waiting,omitempty" doc:"It waits for the answer to a question."`
}

// Exploration returns how far a task has come, if it is an Explorer.
func (s *Service) Exploration(ctx context.Context, t store.Task) (Exploration, error) {
	shown := Exploration{Retries: []Retry{}}
	if t.Kind != Explorer {
		return shown, refusal.NotFound("exploration")
	}
	var state exploringState
	var sofar exploration.Checkpoint
	err := errors.Join(s.Store.ReadTaskPart(ctx, t.ID, store.TaskState, &state), s.Store.ReadTaskPart(ctx, t.ID, store.TaskCheckpoint, &sofar))
	if err == nil && t.Status == store.TaskWorking {
		err = s.Store.ReadTaskPart(ctx, t.ID, store.TaskProgress, &shown.Current)
	}
	if err != nil {
		return shown, err
	}
	shown.Assignment, shown.Pages, shown.Map = state.Assignment, len(sofar.Pages), sofar.Map(state.Assignment.BaseURL())
	for _, scenario := range sofar.Scenarios {
		switch scenario.Status {
		case exploration.Planned:
			shown.Planned++
		case exploration.ToRetry, exploration.ToRepair, exploration.Waiting:
			shown.Retries = append(shown.Retries, Retry{scenario.Case.Title, scenario.Reason, scenario.Status == exploration.Waiting})
		}
	}
	shown.Cases, err = s.linkedCases(ctx, t, sofar.Scenarios)
	return shown, err
}

// linkedCases finds the scenarios' cases, as they are now. One that this task saved may since have been renamed.
func (s *Service) linkedCases(ctx context.Context, t store.Task, scenarios []exploration.Scenario) ([]LinkedCase, error) {
	saved, err := s.Store.TaskCases(ctx, t.ID)
	if err != nil {
		return nil, err
	}
	known, err := s.Store.CaseSummaries(ctx, t.ProjectID)
	byID, byTitle := map[string]int{}, map[string]int{}
	for i, c := range known {
		byID[c.ID], byTitle[strings.ToLower(c.Title)] = i, i
	}
	linked := []LinkedCase{}
	for _, scenario := range scenarios {
		at, found := byTitle[strings.ToLower(scenario.Case.Title)]
		own := slices.IndexFunc(saved, func(c store.TaskCase) bool { return c.Case.Title == scenario.Case.Title })
		if own >= 0 {
			at, found = byID[saved[own].CaseID]
		}
		node := scenario.Case.ID
		if found && node != "" && !slices.ContainsFunc(linked, func(c LinkedCase) bool { return c.Node == node }) {
			linked = append(linked, LinkedCase{node, known[at].ID, known[at].Key, known[at].Title, known[at].Folder, own >= 0})
		}
	}
	return linked, err
}

// tellOwner mails the owner of an Explorer, if they asked for that.
func tellOwner(ctx context.Context, tx *store.Store, t store.Task, news, detail string) error {
	var state exploringState
	if err := tx.ReadTaskPart(ctx, t.ID, store.TaskState, &state); err != nil || !state.Notify {
		return err
	}
	return notify.MailUser(ctx, tx, state.Owner, notify.Message{
		Project: t.ProjectID, Title: "The exploration of " + state.Assignment.BaseURL() + " " + news, Lines: []string{detail}, Path: "/p/" + t.ProjectID + "/tasks/" + t.ID,
	})
}

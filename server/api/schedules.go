package api

import (
	"context"
	"time"

	"testhand/server/auth"
	"testhand/server/refusal"
	"testhand/server/schedule"
	"testhand/server/store"
)

const timesShown = 5

// ScheduleState is what a schedule has done, and will do.
type ScheduleState struct {
	ID   string       `json:"id"`
	Next []int64      `json:"next" doc:"Empty while it is paused."`
	Last store.Firing `json:"last"`
}

func (a *API) scheduleRoutes() {
	collection[store.Schedule, *store.Schedule]{one: "a schedule", many: "schedules", writers: auth.Tester, in: (*store.Store).Schedules, check: a.checkSchedule}.mount(a)
	route(a, op(auth.Viewer, "GET /api/projects/{project}/schedule-states", "List the last and next times of schedules"), a.scheduleStates)
	route(a, op(auth.SignedIn, "GET /api/schedule-times", "List the next times of a schedule that is not saved"), func(_ context.Context, in *struct {
		Cron     string `query:"cron" maxLength:"200"`
		TimeZone string `query:"time_zone" maxLength:"100"`
	}) ([]int64, error) {
		times, err := schedule.ParseTimes(in.Cron, in.TimeZone)
		if err != nil {
			return nil, err
		}
		return times.Next(time.Now(), timesShown), nil
	})
}

func (a *API) checkSchedule(ctx context.Context, project string, s *store.Schedule) error {
	if _, err := schedule.ParseTimes(s.Cron, s.TimeZone); err != nil {
		return err
	}
	set, err := a.Store.Sets().Get(ctx, project, s.Set)
	if err != nil {
		return refusal.MissingAs("set", err)
	}
	s.Set, s.Owner = set.ID, auth.From(ctx).UserID
	return a.resolveEnvironment(ctx, project, &s.Environment)
}

// scheduleUses refuses to delete a set or an environment that a schedule runs.
func (a *API) scheduleUses(ctx context.Context, project, id string) error {
	schedules, err := a.Store.Schedules().List(ctx, project)
	for _, s := range schedules {
		if s.Set == id || s.Environment == id {
			return refusal.Conflict("", "The schedule %q uses it. Change or delete that first.", s.Name)
		}
	}
	return err
}

func (a *API) scheduleStates(ctx context.Context, in *InProject) ([]ScheduleState, error) {
	all, err := a.Store.Scheduled(ctx, in.Project)
	states := make([]ScheduleState, len(all))
	for i, one := range all {
		states[i] = ScheduleState{ID: one.Schedule.ID, Next: []int64{}, Last: one.Firing}
		if times, bad := schedule.ParseTimes(one.Schedule.Cron, one.Schedule.TimeZone); bad == nil && !one.Schedule.Paused {
			states[i].Next = times.Next(time.Now(), timesShown)
		}
	}
	return states, err
}

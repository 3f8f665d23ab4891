package runs

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/report"
)

func (s *Service) commit(ctx context.Context, d *draft, by Person, pending bool) (store.Execution, error) {
	if len(d.runs) == 0 {
		return d.Execution, refusal.Invalid("selection", "There is no case to run.")
	}
	if err := s.permit(ctx, d.ProjectID, d.plan, by); err != nil {
		return d.Execution, err
	}
	d.ID, d.State, d.CreatedBy, d.CreatedAt, d.Total = store.NewID(), store.Pending, by.Name, store.Now(), len(d.runs)
	if first := d.runs[0]; d.Name == "" && first.CaseKey == d.runs[d.Total-1].CaseKey {
		d.Name = fmt.Sprintf("%.200s", first.Title)
	} else if d.Name == "" {
		d.Name = report.Plural(d.Total, "case")
	}
	if err := s.longestFirst(ctx, d); err != nil {
		return d.Execution, err
	}
	if !pending {
		d.State, d.StartedAt = store.Running, d.CreatedAt
	}
	for i := range d.runs {
		r := &d.runs[i]
		if r.ExecutionID, r.CreatedAt = d.ID, d.CreatedAt; !pending {
			r.State = store.Queued
		}
	}
	var p progress
	err := s.Store.Tx(ctx, func(tx *store.Store) error {
		p = progress{Store: tx, execution: d.Execution, reload: true}
		if err := tx.AddExecution(ctx, &p.execution, d.plan); err != nil {
			return err
		}
		if d.with != nil {
			if err := d.with(tx, d.ID); err != nil {
				return err
			}
		}
		if err := tx.AddRuns(ctx, d.runs); err != nil {
			return err
		}
		return p.conclude(ctx)
	})
	if err == nil {
		s.spread(context.WithoutCancel(ctx), p)
	}
	return p.execution, err
}

// longestFirst keeps a long case from being left to run alone at the end. One that has never been timed may be long.
// Runs that go one at a time keep their order, and so do those that were sent, whose results go by position.
func (s *Service) longestFirst(ctx context.Context, d *draft) error {
	if d.Parallel == 1 || d.Total <= d.Parallel || d.runs[0].CaseID == "" {
		return nil
	}
	took, err := s.Store.CaseDurations(ctx, d.ProjectID)
	slices.SortStableFunc(d.runs, func(a, b store.NewRun) int {
		return cmp.Compare(cmp.Or(took[b.CaseID], math.MaxInt64), cmp.Or(took[a.CaseID], math.MaxInt64))
	})
	for i := range d.runs {
		d.runs[i].Position = i
	}
	return err
}

// Start starts a pending execution, as the person who asks now.
func (s *Service) Start(ctx context.Context, e store.Execution, by Person) (store.Execution, error) {
	plan, err := s.Store.Plan(ctx, e.ID)
	if err == nil {
		err = s.permit(ctx, e.ProjectID, plan, by)
	}
	if err != nil {
		return e, err
	}
	return s.advance(ctx, e.ProjectID, e.ID, func(p *progress) error {
		if p.execution.State != store.Pending {
			return refusal.Conflict("", "The execution has already been started or cancelled.")
		}
		p.execution.State, p.execution.StartedAt, p.reload = store.Running, store.Now(), true
		return p.QueueRuns(ctx, e.ID)
	})
}

// permit refuses a model that is not allowed, and credentials that the executor or an author may not use.
func (s *Service) permit(ctx context.Context, project string, plan store.Plan, by Person) error {
	if model := plan.Settings.Model; model != "" {
		policy, err := s.Store.ModelPolicy(ctx)
		if err != nil {
			return err
		}
		if _, allowed := policy.Find(model); !allowed {
			return refusal.Invalid("settings.model", "The model %s is not allowed. Choose another, or ask an administrator.", model)
		}
	}
	return s.permitFolder(ctx, project, plan, by)
}

// CheckSteering refuses a person who may not use a run's credentials. To steer a run is to act as its accounts.
func (s *Service) CheckSteering(ctx context.Context, r store.Run, by Person) error {
	plan, err := s.Store.Plan(ctx, r.ExecutionID)
	if err != nil {
		return err
	}
	plan.Authors = nil
	return s.permitFolder(ctx, r.ProjectID, plan, by)
}

func (s *Service) permitFolder(ctx context.Context, project string, plan store.Plan, by Person) error {
	if !plan.Credentialed {
		return nil
	}
	folder := plan.Settings.CredentialFolder
	for _, user := range append([]string{by.ID}, slices.Sorted(maps.Keys(plan.Authors))...) {
		switch may, err := s.Rights.MayUseFolder(ctx, user, project, folder); {
		case err != nil:
			return err
		case may:
		case user == by.ID:
			return refusal.Forbidden("settings.credential_folder", "You may not use the credential folder %q. Ask an administrator.", folder)
		default:
			return refusal.Forbidden("settings.credential_folder",
				"Whoever last saved %s may not use the credential folder %q. Read the case and save it yourself, or ask an administrator.", plan.Authors[user], folder)
		}
	}
	return nil
}

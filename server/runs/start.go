package runs

import (
	"cmp"
	"context"
	"fmt"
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
	d.CreatedBy = by.Name
	if first := d.runs[0]; d.Name == "" && first.CaseKey == d.runs[len(d.runs)-1].CaseKey {
		d.Name = fmt.Sprintf("%.200s", first.Title)
	} else if d.Name == "" {
		d.Name = report.Plural(len(d.runs), "case")
	}
	if err := s.longestFirst(ctx, d); err != nil {
		return d.Execution, err
	}
	return s.save(ctx, d, pending)
}

// save stores an execution that has been permitted, and starts it unless it is to be pending.
func (s *Service) save(ctx context.Context, d *draft, pending bool) (store.Execution, error) {
	d.ID, d.State, d.CreatedAt, d.Total = store.NewID(), store.Pending, store.Now(), len(d.runs)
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
		if err := tx.AddRuns(ctx, d.runs); err != nil {
			return err
		}
		if d.with != nil {
			if err := d.with(&p); err != nil {
				return err
			}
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
	if d.Parallel == 1 || len(d.runs) <= d.Parallel || d.runs[0].CaseID == "" {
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

package runs

import (
	"context"
	"slices"

	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// Again says which of an execution's runs are run again. The zero value is those that finished with no pass.
type Again struct {
	All  bool
	Only *store.Run
	// Settings outrank the earlier ones.
	Settings run.Settings
}

// Retry makes an execution of runs of another. A stored case is taken as it is now, since it may have been mended.
func (s *Service) Retry(ctx context.Context, earlier store.Execution, again Again, by Person) (e store.Execution, err error) {
	if earlier.TaskID != "" {
		return e, refusal.Conflict("", "This is a task's work. Resume the task instead.")
	}
	d := &draft{Execution: store.Execution{
		ProjectID: earlier.ProjectID, Name: earlier.Name, SetID: earlier.SetID, Parallel: earlier.Parallel, RetryOf: earlier.ID,
	}}
	if err := s.settingsAgain(ctx, d, earlier, again.Settings); err != nil {
		return e, err
	}
	var runs []store.Run
	switch {
	case again.Only != nil:
		runs, d.Name = []store.Run{*again.Only}, ""
	case again.All:
		d.RetryFailures = earlier.RetryFailures
		runs, err = s.Store.FirstTries(ctx, earlier.ID)
	default:
		runs, err = s.Store.UnpassedRuns(ctx, earlier.ID)
	}
	if err != nil {
		return e, err
	}
	if len(runs) == 0 {
		return e, refusal.Conflict("", "No run has finished without passing.")
	}
	if err := s.addAgain(ctx, d, runs); err != nil {
		return e, err
	}
	return s.commit(ctx, d, by, false)
}

// settingsAgain lays what an execution was asked for over its environment as that is now, which may have been mended too.
func (s *Service) settingsAgain(ctx context.Context, d *draft, earlier store.Execution, over run.Settings) error {
	plan, err := s.Store.Plan(ctx, earlier.ID)
	if err != nil {
		return err
	}
	return s.layerSettings(ctx, d, Order{Environment: plan.Environment, Settings: run.Layered(plan.Asked, over)})
}

func (s *Service) addAgain(ctx context.Context, d *draft, runs []store.Run) error {
	rowOf := func(caseID, dataRow string) string { return caseID + "/" + testcase.RowKey(dataRow) }
	var stored []string
	byRow := map[string]store.Run{}
	for _, r := range runs {
		if r.CaseID != "" {
			stored, byRow[rowOf(r.CaseID, r.DataRow)] = append(stored, r.CaseID), r
			continue
		}
		frozen, err := s.Store.RunCase(ctx, r.ID)
		if err == nil {
			err = s.add(d, store.Run{Type: r.Type, RetryOf: r.ID}, frozen)
		}
		if err != nil {
			return err
		}
	}
	cases, err := s.Store.SelectCases(ctx, d.ProjectID, store.Selection{Cases: slices.Compact(stored)})
	if err != nil {
		return err
	}
	return s.addStored(ctx, d, cases, func(c store.Case, row testcase.Case) (store.Run, bool) {
		r, wanted := byRow[rowOf(c.ID, row.DataRow)]
		if whole, hadNoRows := byRow[rowOf(c.ID, "")]; hadNoRows {
			return whole, true
		}
		return r, wanted
	})
}

// tryAgain gives a run that has just failed its second try, if its execution asks for that. One that ended as an
// error gets none: nobody knows what it did.
func (p *progress) tryAgain(ctx context.Context, r store.Run, cancelling bool) error {
	e := &p.execution
	if !e.RetryFailures || r.Verdict != run.Failed || r.SecondTry || r.Type != store.Autonomous || cancelling {
		return nil
	}
	frozen, err := p.RunCase(ctx, r.ID)
	if err != nil {
		return err
	}
	again := store.Run{
		ID: store.NewID(), ProjectID: r.ProjectID, ExecutionID: e.ID, Position: e.Total, CaseID: r.CaseID, CaseVersion: r.CaseVersion, CaseKey: r.CaseKey,
		Title: r.Title, DataRow: r.DataRow, Type: r.Type, State: store.Queued, Pool: r.Pool, Lock: r.Lock, RetryOf: r.ID, SecondTry: true, Steps: r.Steps, CreatedAt: store.Now(),
	}
	e.Total++
	e.SecondTries++
	p.changed = append(p.changed, again)
	return p.AddRuns(ctx, []store.NewRun{{Run: again, Case: frozen}})
}

package runs

import (
	"cmp"
	"context"

	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/run"
)

// Order asks for an execution. It gives one of Set, Selection and Cases.
type Order struct {
	Name          string           `json:"name,omitempty" maxLength:"200"`
	Set           string           `json:"set,omitempty" maxLength:"200" doc:"A set's ID or name."`
	Selection     *store.Selection `json:"selection,omitempty" doc:"With a set, only its list of manual cases counts."`
	Cases         []protocol.Case  `json:"cases,omitempty" maxItems:"20000" doc:"Cases that are not stored, one for each run."`
	Environment   string           `json:"environment,omitempty" maxLength:"200" doc:"An environment's ID or name. The default is the set's."`
	Settings      run.Settings     `json:"settings,omitzero" doc:"They outrank the environment's, which outrank the project's."`
	Parallel      int              `json:"parallel,omitempty" minimum:"0" maximum:"10000" doc:"How many runs go at once. The default is the set's, or 1."`
	RetryFailures bool             `json:"retry_failures,omitempty" doc:"Give each run that fails a second try, as a new run at the end."`
	Pending       bool             `json:"pending,omitempty" doc:"Freeze the cases now, and start later."`
}

// Person is who asks for something.
type Person struct{ ID, Name string }

// draft is an execution that is being put together.
type draft struct {
	store.Execution
	plan store.Plan
	runs []store.NewRun
	// with, if set, is part of the transaction that stores it.
	with func(*progress) error
}

// Create makes an execution, and starts it unless it is to be pending.
func (s *Service) Create(ctx context.Context, project string, order Order, by Person) (store.Execution, error) {
	d, err := s.draftOf(ctx, project, order)
	if err != nil {
		return d.Execution, err
	}
	return s.commit(ctx, d, by, order.Pending)
}

// CreateWith is Create, with more to do in its transaction. If that fails, there is no execution.
func (s *Service) CreateWith(ctx context.Context, project string, order Order, by Person, with func(tx *store.Store, execution string) error) error {
	d, err := s.draftOf(ctx, project, order)
	if err == nil {
		d.with = func(p *progress) error { return with(p.Store, d.ID) }
		_, err = s.commit(ctx, d, by, order.Pending)
	}
	return err
}

func (s *Service) draftOf(ctx context.Context, project string, order Order) (*draft, error) {
	d := &draft{Execution: store.Execution{ProjectID: project}}
	if err := s.applySet(ctx, d, &order); err != nil {
		return d, err
	}
	d.Name, d.Parallel, d.RetryFailures = order.Name, max(order.Parallel, 1), order.RetryFailures
	err := s.layerSettings(ctx, d, order)
	switch {
	case err != nil:
	case (order.Selection == nil) == (len(order.Cases) == 0):
		err = refusal.Invalid("selection", "Give one of a set, a selection and cases.")
	case order.Selection == nil:
		err = s.addSent(ctx, d, order.Cases)
	default:
		var cases []store.Case
		if cases, err = s.Store.SelectCases(ctx, project, *order.Selection); err == nil {
			err = s.addStored(ctx, d, cases, nil)
		}
	}
	return d, err
}

func (s *Service) applySet(ctx context.Context, d *draft, order *Order) error {
	if order.Set == "" {
		return nil
	}
	set, err := s.Store.Sets().Get(ctx, d.ProjectID, order.Set)
	if err != nil {
		return refusal.MissingAs("set", err)
	}
	if order.Selection != nil {
		set.Selection.Manual = append(set.Selection.Manual, order.Selection.Manual...)
	}
	d.SetID, order.Selection = set.ID, &set.Selection
	order.Name, order.Environment, order.Parallel = cmp.Or(order.Name, set.Name), cmp.Or(order.Environment, set.Environment), cmp.Or(order.Parallel, set.Parallel)
	return nil
}

func (s *Service) layerSettings(ctx context.Context, d *draft, order Order) error {
	project, err := s.Store.Project(ctx, d.ProjectID)
	if err != nil {
		return err
	}
	notes, err := s.Store.Guidance().List(ctx, d.ProjectID)
	if err != nil {
		return err
	}
	guided := run.Settings{Pool: run.DefaultPool, Guidance: map[string]string{}}
	for _, note := range notes {
		guided.Guidance[note.Name] = note.Text
	}
	var environment store.Environment
	if order.Environment != "" {
		if environment, err = s.Store.Environments().Get(ctx, d.ProjectID, order.Environment); err != nil {
			return refusal.MissingAs("environment", err)
		}
	}
	settings := run.Layered(guided, project.Settings, environment.Settings, order.Settings)
	if settings.Model == run.NoModel {
		settings.Model = ""
	}
	d.Environment, d.Pool, d.Model = environment.Name, settings.Pool, settings.Model
	d.plan = store.Plan{Settings: settings, Environment: environment.ID, Asked: order.Settings}
	return nil
}

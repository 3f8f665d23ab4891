package runs

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"unicode/utf8"

	"testhand/server/blob"
	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/casefile"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// MaxRuns bounds one execution.
const MaxRuns = 20_000

// maxFrozenBytes bounds the copies of stored cases in one execution. While SQLite writes them, no lease is renewed.
const maxFrozenBytes = 256 << 20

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
	with func(tx *store.Store, execution string) error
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
	if d.with = with; err == nil {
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

// addStored freezes stored cases with their components and data rows. If retried is set, it picks the rows and names the run that each tries again.
func (s *Service) addStored(ctx context.Context, d *draft, cases []store.Case, retried func(store.Case, testcase.Case) (store.Run, bool)) error {
	components, err := s.Store.Components(ctx, d.ProjectID)
	if err != nil {
		return err
	}
	asking := map[string]bool{}
	callable, byKey := []testcase.Case{}, map[string]store.Case{}
	for _, component := range components {
		callable, byKey[component.Case.ID] = append(callable, component.Case), component
	}
	frozenBytes := 0
	for _, stored := range cases {
		if stored.Case.IsComponent() {
			continue
		}
		stored.Case.Source = testcase.Source{File: stored.Case.ID}
		inlined, err := testcase.Inline(append(callable, stored.Case))
		if err != nil {
			return refusal.Invalid("selection", "%v.", err)
		}
		digests, parts := map[string]string{}, []store.Case{}
		for _, key := range inlined[0].Calls {
			parts = append(parts, byKey[key])
		}
		parts = append(parts, stored)
		for _, part := range parts {
			maps.Copy(digests, part.Attachments)
		}
		signsIn := len(credentialsOf(inlined[0], run.Settings{})) > 0 || d.plan.Settings.Credential != "" && asksForAccount(inlined[0], asking)
		var firstRow []byte
		for _, row := range inlined[0].Runs() {
			r := store.Run{CaseID: stored.ID, CaseVersion: stored.Version, Lock: stored.Lock, Type: store.Autonomous}
			if retried != nil {
				earlier, wanted := retried(stored, row)
				if r.RetryOf, r.Type = earlier.ID, earlier.Type; !wanted {
					continue
				}
			}
			if stored.Manual {
				r.Type = store.Manual
			}
			// Every part acts with the credential, whichever of them names it.
			if signsIn && r.Type != store.Manual {
				for _, part := range parts {
					d.noteAuthor(part)
				}
			}
			frozen := protocol.Pack(row)
			if frozen.Attachments = digests; firstRow == nil {
				firstRow, _ = json.Marshal(frozen) // A case always has a spelling.
			}
			if frozenBytes += len(firstRow); frozenBytes > maxFrozenBytes {
				return refusal.Invalid("selection", "With a copy for each data row and each call, the cases come to more than %d MB. Split the set.", maxFrozenBytes>>20)
			}
			if err := s.add(d, r, frozen); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *draft) noteAuthor(c store.Case) {
	if d.plan.Authors == nil {
		d.plan.Authors = map[string]string{}
	}
	d.plan.Authors[c.AuthorID] = c.Case.ID
}

func (s *Service) addSent(ctx context.Context, d *draft, cases []protocol.Case) error {
	present := map[string]bool{}
	for i, c := range cases {
		field := fmt.Sprintf("cases[%d]", i)
		if len(c.Case.Steps)+len(c.Case.Preconditions) > 2*casefile.MaxStepsInCase || len(c.Case.DataTable.Rows) > 0 {
			return refusal.Invalid(field, "Send a case for each data row, with at most %d steps.", casefile.MaxStepsInCase)
		}
		if utf8.RuneCountInString(c.Case.ID) > store.MaxCaseIDLength {
			return refusal.Invalid(field+".case.id", "The case %.40q has more than %d characters in its ID.", c.Case.ID, store.MaxCaseIDLength)
		}
		for name, digest := range c.Attachments {
			if present[digest] {
				continue
			}
			if !store.IsDigest(digest) {
				return refusal.Invalid(field+".attachments", "Give the SHA-256 of %q, in hex.", name)
			}
			file, err := s.Blobs.Get(ctx, blob.AttachmentKey(d.ProjectID, digest))
			if err != nil {
				return refusal.MissingAs(field+".attachments", err)
			}
			file.Close()
			present[digest] = true
		}
		if err := s.add(d, store.Run{Type: store.Autonomous}, c); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) add(d *draft, r store.Run, frozen protocol.Case) error {
	if len(d.runs) == MaxRuns {
		return refusal.Invalid("selection", "An execution may have %d runs. Split the set.", MaxRuns)
	}
	c := &frozen.Case
	// A person has to read the values of a manual run.
	if r.Type != store.Manual {
		c.Parameters, c.RowValues = s.Store.Conceal(d.ProjectID, c.Parameters), s.Store.Conceal(d.ProjectID, c.RowValues)
		d.plan.Credentialed = d.plan.Credentialed || len(credentialsOf(frozen.Unpack(), d.plan.Settings)) > 0
	}
	r.ID, r.ProjectID, r.Position, r.State, r.Pool = store.NewID(), d.ProjectID, len(d.runs), store.Pending, d.Pool
	r.CaseKey, r.Title, r.DataRow, r.Steps = c.ID, fmt.Sprintf("%.1000s", c.Title), fmt.Sprintf("%.1000s", c.DataRow), len(c.Steps)
	d.runs = append(d.runs, store.NewRun{Run: r, Case: frozen})
	return nil
}

package runs

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/task"
)

// Tasks is told of the runs that are stretches of a task's work.
type Tasks interface {
	// Work returns what the run's robot is to do.
	Work(ctx context.Context, r store.Run) (*task.Work, error)
	// Hear takes each report once, in the transaction that stores its event.
	Hear(ctx context.Context, tx *store.Store, r store.Run, report task.Report, scene Scene) error
	// Ended is called in the transaction that finishes the run.
	Ended(ctx context.Context, tx *store.Store, r store.Run, conclusion *task.Conclusion) error
}

// Scene names the files of a run that go with a report. Either may be empty.
type Scene struct{ Screenshot, Source string }

// Stretch asks for a hidden run.
type Stretch struct {
	store.TaskSetup
	// Case is played as it is, with its calls followed. It may be empty.
	Case store.CaseContent
	// Components may be called by whatever the stretch makes up.
	Components    []store.Case
	NoCredentials bool
}

// Prepared is a stretch that has been permitted.
type Prepared struct {
	draft *draft
	// Credentials are the names of those that it is given.
	Credentials []string
}

// Settings returns the settings that a task's stretches would have now.
func (s *Service) Settings(ctx context.Context, project string, setup store.TaskSetup) (run.Settings, error) {
	d := &draft{Execution: store.Execution{ProjectID: project}}
	err := s.layerSettings(ctx, d, Order{Environment: setup.Environment, Settings: setup.Settings})
	return d.plan.Settings, err
}

// Prepare freezes a stretch, and refuses a model or credentials as for any execution.
func (s *Service) Prepare(ctx context.Context, t store.TaskSummary, stretch Stretch, by Person) (p Prepared, err error) {
	d := &draft{Execution: store.Execution{ProjectID: t.ProjectID, TaskID: t.ID, Name: t.Name, Parallel: 1}}
	if err := s.layerSettings(ctx, d, Order{Environment: stretch.Environment, Settings: stretch.Settings}); err != nil {
		return p, err
	}
	d.plan.Settings.Record = run.RecordOff // No page would show it.
	frozen := protocol.Pack(stretch.Case.Case)
	frozen.Attachments, frozen.Case.Title = map[string]string{}, cmp.Or(frozen.Case.Title, t.Name)
	for _, component := range stretch.Components {
		maps.Copy(frozen.Attachments, component.Attachments)
		if names := credentialsOf(component.Case, run.Settings{}); len(names) > 0 {
			p.Credentials = append(p.Credentials, names...)
			d.noteAuthor(component)
		}
	}
	maps.Copy(frozen.Attachments, stretch.Case.Attachments)
	frozen.Case.Attachments = slices.Sorted(maps.Keys(frozen.Attachments))
	p.Credentials = append(p.Credentials, credentialsOf(stretch.Case.Case, d.plan.Settings)...)
	slices.Sort(p.Credentials)
	if p.Credentials = slices.Compact(p.Credentials); stretch.NoCredentials {
		p.Credentials, d.plan.Settings.CredentialFolder, d.plan.Settings.Credential = nil, "", ""
	}
	if err := s.add(d, store.Run{Type: store.TaskRun, TaskID: t.ID}, frozen); err != nil {
		return p, err
	}
	p.draft, d.plan.Credentialed, d.CreatedBy = d, len(p.Credentials) > 0, by.Name
	return p, s.permit(ctx, t.ProjectID, d.plan, by)
}

// Launch queues a stretch. Note is given the run's ID, in the same transaction.
func (s *Service) Launch(ctx context.Context, prepared Prepared, note func(tx *store.Store, run string) error) error {
	d := prepared.draft
	d.with = func(p *progress) error {
		if err := note(p.Store, d.runs[0].ID); err != nil {
			return err
		}
		return p.releaseRun(ctx, d.runs[0].Run)
	}
	_, err := s.save(ctx, d, false)
	return err
}

// AnnounceTask tells a project's subscribers that a task has changed.
func (h hub) AnnounceTask(project, id string) { h.announce(project, Update{TaskID: id}) }

func (s *Service) taskReported(ctx context.Context, r store.Run, e protocol.Event, payload []byte) error {
	var scene Scene
	if len(payload) > 0 {
		scene.Screenshot = fmt.Sprintf("report-%d.jpg", e.Number)
		if err := s.keep(ctx, r, scene.Screenshot, payload); err != nil {
			return err
		}
	}
	if source := e.Task.Source; source != "" {
		scene.Source = fmt.Sprintf("report-%d.txt", e.Number)
		if err := s.keep(ctx, r, scene.Source, []byte(source[:min(len(source), task.MaxSourceBytes)])); err != nil {
			return err
		}
	}
	_, err := s.transition(ctx, func(tx *store.Store) (store.Run, error) {
		if added, err := tx.AddRunEvent(ctx, store.TaskEvent, protocol.Event{Lease: e.Lease, Number: e.Number}); err != nil || !added {
			return r, err
		}
		return r, s.Tasks.Hear(ctx, tx, r, *e.Task, scene)
	})
	return err
}

// finishStretch takes no verdict from the robot: a stretch has passed if it ended by itself.
func (s *Service) finishStretch(ctx context.Context, r store.Run, f protocol.Finish) error {
	ending, err := s.endingOf(ctx, r, f.Result)
	if err != nil {
		return err
	}
	if ending.Verdict = run.Error; f.Task != nil {
		ending.Verdict = run.Passed
	} else if r.Cancelling {
		ending.Verdict = run.Cancelled
	}
	return s.finish(ctx, r, ending, func(p *progress) error {
		p.stretch = f.Task
		return nil
	})
}

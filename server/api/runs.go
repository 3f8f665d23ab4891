package api

import (
	"context"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"

	"testhand/server/auth"
	"testhand/server/blob"
	"testhand/server/refusal"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/run"
)

// InRun is embedded in the input of the routes of one run.
type InRun struct {
	InProject
	Run string `path:"run" maxLength:"64"`
}

// Override is a person's verdict on a finished run.
type Override struct {
	Verdict run.Verdict `json:"verdict,omitempty" enum:"passed,failed,blocked" doc:"With none, an earlier override is taken back."`
	Reason  string      `json:"reason" minLength:"1" maxLength:"1000"`
}

func (a *API) runRoutes() {
	const one = "/api/projects/{project}/runs/{run}"
	route(a, op(auth.Viewer, "GET /api/projects/{project}/runs", "List the runs under way"), a.runsUnderWay)
	route(a, op(auth.Viewer, "GET /api/projects/{project}/cases/{case}/runs", "List a case's runs"), a.caseRuns)
	route(a, op(auth.Viewer, "GET "+one, "Get a run's trace"), ofRun(a, a.Runs.Trace))
	handle(a, givingFile(op(auth.Viewer, "GET "+one+"/files/{name}", "Get a run's screenshot or recording")), a.runFile)
	route(a, op(auth.Tester, "POST "+one+"/cancel", "Cancel a run"), ofRun(a, a.cancelRun))
	route(a, op(auth.Tester, "POST "+one+"/retry", "Run a run's case again"), a.retryRun)
	route(a, op(auth.Tester, "PUT "+one+"/override", "Override a run's verdict"), a.overrideRun)
	route(a, op(auth.Tester, "PUT "+one+"/marks/{step}", "Mark a step of a manual run"), a.markStep)
	route(a, op(auth.Tester, "POST "+one+"/conclude", "Finish a manual run"), ofRun(a, a.concludeRun))
}

// ofRun makes a handler of what needs only the run that the path names.
func ofRun[O any](a *API, handler func(context.Context, store.Run) (O, error)) func(context.Context, *InRun) (O, error) {
	return func(ctx context.Context, in *InRun) (out O, err error) {
		r, err := a.Store.Run(ctx, in.Project, in.Run)
		if err != nil {
			return out, err
		}
		return handler(ctx, r)
	}
}

func (a *API) runsUnderWay(ctx context.Context, in *struct {
	InProject
	store.Paging
}) (store.Page[store.Run], error) {
	return a.Store.RunsUnderWay(ctx, in.Project, in.Paging)
}

func (a *API) caseRuns(ctx context.Context, in *struct {
	InProject
	store.Paging
	Case string `path:"case" maxLength:"64"`
}) (page store.Page[store.Run], err error) {
	if _, err := a.Store.Case(ctx, in.Project, in.Case); err != nil {
		return page, err
	}
	return a.Store.RunsOfCase(ctx, in.Project, in.Case, in.Paging)
}

func (a *API) runFile(ctx context.Context, in *struct {
	InRun
	Name string `path:"name" pattern:"^[\\w-]{1,100}\\.(jpg|webm|txt)$" doc:"The last part of a screenshot's path in the trace, or recording.webm."`
}) (*huma.StreamResponse, error) {
	r, err := a.Store.Run(ctx, in.Project, in.Run)
	if err != nil {
		return nil, err
	}
	file, err := a.Blobs.Get(ctx, blob.RunKey(r.ProjectID, r.ID, in.Name))
	return &huma.StreamResponse{Body: func(c huma.Context) {
		defer file.Close()
		c.SetHeader("Content-Type", map[string]string{".jpg": "image/jpeg", ".webm": "video/webm", ".txt": "text/plain; charset=utf-8"}[path.Ext(in.Name)])
		if r.State == store.Finished {
			c.SetHeader("Cache-Control", "private, max-age=3600")
		}
		http.ServeContent(humagin.Unwrap(c).Writer, humagin.Unwrap(c).Request, "", time.Time{}, file)
	}}, err
}

func (a *API) cancelRun(ctx context.Context, r store.Run) (store.Run, error) {
	if _, err := a.Runs.Cancel(ctx, r.ProjectID, r.ExecutionID, r.ID, auth.From(ctx).Name); err != nil {
		return r, err
	}
	if err := a.audit(ctx, r.ProjectID, "run.cancel", r.CaseKey+" "+r.Title, "run "+r.ID); err != nil {
		return r, err
	}
	return a.Store.Run(ctx, r.ProjectID, r.ID)
}

func (a *API) retryRun(ctx context.Context, in *struct {
	InRun
	AskSeconds int `query:"ask_seconds" minimum:"0" maximum:"3600" doc:"How long the new run waits for a person where it would be blocked. The default is as before."`
}) (store.Execution, error) {
	r, err := a.Store.Run(ctx, in.Project, in.Run)
	if err != nil {
		return store.Execution{}, err
	}
	e, err := a.Store.Execution(ctx, r.ProjectID, r.ExecutionID)
	if err != nil {
		return e, err
	}
	again := runs.Again{Only: &r}
	if in.AskSeconds > 0 {
		again.Settings.AskSeconds = &in.AskSeconds
	}
	return a.Runs.Retry(ctx, e, again, person(ctx))
}

func (a *API) overrideRun(ctx context.Context, in *struct {
	InRun
	Body Override
}) (store.Run, error) {
	r, err := a.Store.Run(ctx, in.Project, in.Run)
	if err != nil {
		return r, err
	}
	if strings.TrimSpace(in.Body.Reason) == "" {
		return r, refusal.Invalid("reason", "Say why.")
	}
	change := "took the override back"
	if in.Body.Verdict != "" {
		change = string(r.Verdict) + " to " + string(in.Body.Verdict)
	}
	caller := auth.From(ctx)
	return a.Runs.Override(ctx, r, in.Body.Verdict, in.Body.Reason, caller.Name, func(tx *store.Store) error {
		return tx.Audit(ctx, caller.Did(r.ProjectID, "run.override", r.CaseKey+" "+r.Title, change+" in run "+r.ID+": "+in.Body.Reason))
	})
}

func (a *API) markStep(ctx context.Context, in *struct {
	InRun
	Step int `path:"step" minimum:"1"`
	Body runs.Mark
}) (store.Run, error) {
	r, err := a.Store.Run(ctx, in.Project, in.Run)
	if err != nil {
		return r, err
	}
	return a.Runs.Mark(ctx, r, in.Step, in.Body, auth.From(ctx).Name)
}

func (a *API) concludeRun(ctx context.Context, r store.Run) (store.Run, error) {
	if err := a.Runs.Conclude(ctx, r); err != nil {
		return r, err
	}
	return a.Store.Run(ctx, r.ProjectID, r.ID)
}

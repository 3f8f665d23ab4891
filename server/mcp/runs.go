package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"testhand/server/client"
	"testhand/server/refusal"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/run"
)

const (
	runsInReply        = 50
	maxScreenshotBytes = 4 << 20
)

func (t tools) addRunTools(server *sdk.Server) {
	add(server, changing("run_cases", "Run cases, or a set, in a real browser, and wait for their verdicts. The steps act on the app."), t.runCases)
	add(server, reading("get_execution", "Wait for an execution, and list its runs: first those that did not pass."), t.getExecution)
	add(server, reading("read_run", "Read a run: each step's verdict, and for one that did not pass what was expected and seen, the page's errors and a screenshot."), t.readRun)
}

type runOrder struct {
	Keys        []string          `json:"keys,omitempty" jsonschema:"The cases' keys. Give these or a set."`
	Set         string            `json:"set,omitempty"`
	Environment string            `json:"environment,omitempty" jsonschema:"The default is the set's, or the project's only one."`
	Parameters  map[string]string `json:"parameters,omitempty" jsonschema:"They outrank the environment's. baseUrl is the app's address."`
	Pool        string            `json:"pool,omitempty" jsonschema:"The pool of robots, such as one on this machine."`
	Patience
}

func (t tools) runCases(ctx context.Context, in runOrder) (shown shownExecution, err error) {
	order := runs.Order{Set: in.Set, Environment: in.Environment, Settings: run.Settings{Parameters: in.Parameters, Pool: in.Pool}}
	if (in.Set == "") == (len(in.Keys) == 0) {
		return shown, errors.New("give either keys or a set")
	}
	if in.Set == "" {
		order.Selection = &store.Selection{}
		for _, key := range in.Keys {
			id, err := t.idOf(ctx, key)
			if err != nil {
				return shown, err
			}
			order.Selection.Cases = append(order.Selection.Cases, id)
		}
		if order.Environment, err = t.orOnly(ctx, in.Environment); err != nil {
			return shown, err
		}
	}
	e, err := post[store.Execution](ctx, t, "/executions", order)
	if err != nil {
		return shown, err
	}
	if shown, err = t.getExecution(ctx, executionID{e.ID, in.Patience}); err != nil {
		err = fmt.Errorf("the execution %s was started, and could not be followed: %w", e.ID, err)
	}
	return shown, err
}

type executionID struct {
	Execution string `json:"execution"`
	Patience
}

type shownExecution struct {
	Execution string      `json:"execution"`
	State     store.State `json:"state"`
	Link      string      `json:"link"`
	Total     int         `json:"total"`
	store.Tally
	Runs    []shownRun `json:"runs"`
	LeftOut int        `json:"runs_left_out,omitempty"`
}

type shownRun struct {
	Run     string      `json:"run"`
	Key     string      `json:"key"`
	Title   string      `json:"title"`
	DataRow string      `json:"data_row,omitempty"`
	State   store.State `json:"state"`
	Waiting string      `json:"waits_for,omitempty"`
	store.Ending
}

func showRun(r store.Run) shownRun {
	r.Cause = ""
	return shownRun{r.ID, r.CaseKey, r.Title, r.DataRow, r.State, r.Waiting, r.Ending}
}

func (t tools) getExecution(ctx context.Context, in executionID) (shown shownExecution, err error) {
	id := url.PathEscape(in.Execution)
	waiting, cancel := in.limit(ctx)
	defer cancel()
	if _, err := t.api.Follow(waiting, t.project, id, client.Follower{Run: func(store.Run) error { return nil }}); err != nil && waiting.Err() == nil {
		return shown, err
	}
	e, listed, err := t.api.Execution(ctx, t.project, id)
	var unpassed, passed []shownRun
	for _, r := range listed {
		if r.Verdict == run.Passed {
			passed = append(passed, showRun(r))
		} else {
			unpassed = append(unpassed, showRun(r))
		}
	}
	all := slices.Concat(unpassed, passed)
	return shownExecution{e.ID, e.State, t.link("/executions/" + e.ID), e.Total, e.Tally, all[:min(len(all), runsInReply)], max(len(all)-runsInReply, 0)}, err
}

type runID struct {
	Run string `json:"run" jsonschema:"From run_cases, get_execution or list_cases."`
}

type shownTrace struct {
	shownRun
	Link          string     `json:"link"`
	Preconditions []run.Step `json:"preconditions,omitempty"`
	Steps         []run.Step `json:"steps"`
	screenshot    []byte
}

func (s shownTrace) jpeg() []byte { return s.screenshot }

func (t tools) readRun(ctx context.Context, in runID) (shown shownTrace, err error) {
	trace, err := get[runs.Trace](ctx, t, "/runs/"+url.PathEscape(in.Run))
	if err != nil {
		return shown, err
	}
	shown = shownTrace{shownRun: showRun(trace.Run), Link: t.link("/runs/" + trace.Run.ID), Preconditions: brief(trace.Result.Preconditions), Steps: brief(trace.Result.Steps)}
	steps := trace.Result.AllSteps()
	if at := slices.IndexFunc(steps, func(s run.Step) bool {
		return s.Verdict == trace.Run.Verdict && s.Verdict != run.Passed && s.Screenshot != ""
	}); at >= 0 {
		shown.screenshot, err = t.file(ctx, "/runs/"+trace.Run.ID+"/files/"+url.PathEscape(path.Base(steps[at].Screenshot)))
	}
	return shown, err
}

// brief keeps the details of only the steps that did not pass.
func brief(steps []run.Step) (shown []run.Step) {
	for _, s := range steps {
		if s.Screenshot, s.Marks = "", nil; s.Verdict == run.Passed {
			s.Done, s.Evidence, s.Reasoning = nil, nil, nil
		}
		shown = append(shown, s)
	}
	return shown
}

// file returns nothing for one that has not been kept.
func (t tools) file(ctx context.Context, path string) ([]byte, error) {
	body, err := t.api.Open(ctx, http.MethodGet, t.project+path, nil)
	if refusal.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer body.Close()
	return io.ReadAll(io.LimitReader(body, maxScreenshotBytes))
}

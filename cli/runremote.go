package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"testhand/agent/runner"
	"testhand/agent/video"
	"testhand/server/client"
	"testhand/server/refusal"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/report"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// cancelLimit is how long an interrupted command waits for the robots to stop.
const cancelLimit = 15 * time.Second

// remoteFlags send a run to a server.
type remoteFlags struct {
	serverFlags
	Environment string `placeholder:"NAME" help:"With --server: one of the project's environments."`
	Pool        string `placeholder:"NAME" help:"With --server: the pool of robots (default: the environment's or the project's)."`
	Folder      string `name:"credential-folder" placeholder:"NAME" help:"With --server: where the credentials are (default: the environment's or the project's)."`
}

// remoteExecution is an execution on a server, and the local copy of its results.
type remoteExecution struct {
	*client.Client
	project, out string
	progress     *progress
	results      []run.Run
	// waiting is the last thing that the person was told that the execution waits for.
	waiting string
}

// executeRemotely sends cases to a server, and writes the same files as a local run.
func (c runCommand) executeRemotely(ctx context.Context, cases []testcase.Case, parameters map[string]string) (err error) {
	if cases, err = c.runs(cases); err != nil {
		return err
	}
	order, err := c.order(parameters)
	if err != nil {
		return err
	}
	if err := clearOutput(c.Out); err != nil {
		return err
	}
	remote := remoteExecution{out: c.Out}
	if remote.Client, remote.project, err = c.connect(ctx); err != nil {
		return err
	}
	if order.Cases, err = remote.pack(ctx, cases); err != nil {
		return err
	}
	execution := run.Execution{Started: time.Now()}
	// An interrupt in the middle of this request would leave an execution that nobody cancels.
	created, err := client.Call[store.Execution](context.WithoutCancel(ctx), remote.Client, http.MethodPost, remote.project+"/executions", order)
	if err != nil {
		return err
	}
	remote.progress = newProgress(os.Stdout, len(cases))
	for _, sent := range cases {
		remote.results = append(remote.results, run.Unstarted(sent))
	}
	finished := remote.follow(ctx, created)
	execution.Runs, execution.Browser, execution.Model = remote.results, finished.Browser, created.Model
	return c.conclude(execution, remote.progress)
}

func (c runCommand) order(parameters map[string]string) (order runs.Order, err error) {
	if c.Parallel < 1 {
		return order, errors.New("--parallel must be at least 1")
	}
	order = runs.Order{Name: fmt.Sprintf("%.200s", filepath.Base(c.Files[0])), Environment: c.Environment, Parallel: c.Parallel}
	order.Settings, err = c.runSettings(parameters)
	order.Settings.Pool, order.Settings.CredentialFolder = c.Pool, c.Folder
	return order, err
}

// pack uploads the cases' attachments. One that cannot be read is left out, and so blocks its case as it would here.
func (e *remoteExecution) pack(ctx context.Context, cases []testcase.Case) (packed []protocol.Case, err error) {
	digests := map[string]string{}
	for _, c := range cases {
		p := protocol.Pack(c)
		p.Attachments = map[string]string{}
		for _, name := range c.Attachments {
			file, missing := c.AttachmentPath(name)
			if missing != nil {
				continue
			}
			if digests[file] == "" {
				if digests[file], err = e.upload(ctx, file); err != nil {
					return nil, fmt.Errorf("%s: the attachment %s: %w", c.Source, name, err)
				}
			}
			p.Attachments[name] = digests[file]
		}
		packed = append(packed, p)
	}
	return packed, nil
}

func (e *remoteExecution) upload(ctx context.Context, name string) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	stored, err := client.Call[struct{ Digest string }](ctx, e.Client, http.MethodPut, e.project+"/attachments", file)
	return stored.Digest, err
}

// follow gathers the results. An interrupt cancels the execution, and a result that cannot be had is an error.
func (e *remoteExecution) follow(interrupt context.Context, created store.Execution) store.Execution {
	ctx, giveUp := context.WithCancel(context.WithoutCancel(interrupt))
	defer giveUp()
	defer context.AfterFunc(interrupt, func() {
		time.AfterFunc(cancelLimit, giveUp)
		if err := e.Do(ctx, http.MethodPost, e.project+"/executions/"+created.ID+"/cancel", nil); err != nil && ctx.Err() == nil {
			fmt.Fprintln(os.Stderr, "testhand: the execution could not be cancelled:", report.Line(err.Error()))
		}
	})()
	finished, err := e.Follow(ctx, e.project, created.ID, client.Follower{Run: func(r store.Run) error { return e.take(ctx, r) }, Update: e.update})
	for i := range e.results {
		if r := &e.results[i]; r.Verdict == "" {
			r.Outcome = run.Outcome{Verdict: run.Error, Code: run.Interrupted, Reason: fmt.Sprintf("The result did not come from the server (%v). The run may still be under way there.", err)}
			e.progress.finished(*r)
		}
	}
	return finished
}

func (e *remoteExecution) update(u runs.Update) {
	if u.Step != nil && len(u.Runs) == 1 {
		e.progress.step(&run.Run{ID: u.Runs[0].CaseKey, Title: u.Runs[0].Title}, u.Step.Trace, u.Step.Precondition)
	}
}

// take copies a finished run's trace and files.
func (e *remoteExecution) take(ctx context.Context, r store.Run) error {
	if strings.HasPrefix(r.Waiting, "a robot") && r.Waiting != e.waiting {
		e.waiting = r.Waiting
		e.progress.print("Waiting for " + report.Line(r.Waiting) + "\n")
	}
	if r.State != store.Finished || r.Position < 0 || r.Position >= len(e.results) || e.results[r.Position].Verdict != "" {
		return nil
	}
	trace, err := client.Call[runs.Trace](ctx, e.Client, http.MethodGet, e.project+"/runs/"+r.ID, nil)
	if err != nil {
		return err
	}
	result, copies := trace.Result, map[string]string{"": ""}
	names := []*string{&result.Recording}
	for step := range result.EachStep {
		names = append(names, &step.Screenshot)
	}
	for _, name := range names {
		if _, copied := copies[*name]; !copied {
			if copies[*name], err = e.download(ctx, r, path.Base(*name)); err != nil {
				return err
			}
		}
		*name = copies[*name]
	}
	e.results[r.Position] = result
	e.progress.finished(result)
	return nil
}

// download saves a run's file under the name that a local run would give it. A file that the server lacks has no name.
func (e *remoteExecution) download(ctx context.Context, r store.Run, name string) (string, error) {
	// A robot takes each of its cases for the first.
	number := fmt.Sprint("case", r.Position+1)
	local := path.Join(runner.PictureFolder, strings.Replace(name, "case1", number, 1))
	if name == runs.RecordingName {
		local = path.Join(video.Folder, number+".webm")
	}
	content, err := e.Open(ctx, http.MethodGet, e.project+"/runs/"+r.ID+"/files/"+name, nil)
	if refusal.IsNotFound(err) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer content.Close()
	if err := os.MkdirAll(filepath.Join(e.out, path.Dir(local)), 0o755); err != nil {
		return "", err
	}
	file, err := os.Create(filepath.Join(e.out, local))
	if err != nil {
		return "", err
	}
	_, err = io.Copy(file, content)
	return local, errors.Join(err, file.Close())
}

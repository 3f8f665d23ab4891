package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"testhand/agent/explore"
	"testhand/shared/exploration"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

// exploreApp checks that the app can be reached, at each start: one that is down would make every case look unreliable.
func exploreApp(ctx context.Context, s *stretch, request task.ExploreRequest) (any, error) {
	config, err := s.explorerConfig(request)
	if err != nil {
		return nil, err
	}
	explorer, err := explore.New(config)
	if err != nil {
		return nil, fmt.Errorf("the exploration cannot start: %w", err)
	}
	defer explorer.Close()
	s.show(exploration.Activity{At: time.Now(), Kind: exploration.Began, Text: "Checking access", URL: request.Assignment.URL})
	if err := explorer.CheckAccess(ctx); err != nil {
		return nil, fmt.Errorf("The access check failed: %w", err) //nolint:staticcheck // Testers read it as it is.
	}
	s.report(task.Report{Activity: &task.Note{Text: "Reached the app from the pool " + s.robot.config.Pool, URL: request.Assignment.URL}}, nil)
	_, ending, err := explorer.Explore(ctx)
	if err == nil && ending == exploration.NeedsInput {
		err = errWaiting
	}
	return ending, err
}

func (s *stretch) explorerConfig(request task.ExploreRequest) (config explore.Config, err error) {
	config = explore.Config{
		Assignment: request.Assignment, Runner: s.config, Existing: request.Existing, Answers: s.permissions, OnActivity: s.explored,
		OnCase:       func(c testcase.Case) { s.report(task.Report{Case: &task.Proposal{Case: c}}, nil) },
		OnCheckpoint: func(c exploration.Checkpoint) { s.checkpoint(c) },
		OnFinding: func(f exploration.Finding, scene exploration.Scene) {
			s.reportScene(task.Report{Finding: &task.Note{Key: f.Text, Text: f.Text, Details: f.Steps, URL: f.URL}}, scene)
		},
		OnQuestion: func(q exploration.Question, scene exploration.Scene) {
			s.reportScene(task.Report{Question: &task.Note{Key: q.ID, Text: q.Text, URL: q.URL}}, scene)
		},
	}
	config.Runner.Browser = s.robot.browsers.program
	config.Runner.Browser.Settings = s.config.Browser.Settings
	for i, digest := range request.Digests[:min(len(request.Digests), len(request.Assignment.Attachments))] {
		if config.Assignment.Attachments[i].Data, err = os.ReadFile(filepath.Join(s.attachmentDir, filepath.Base(digest))); err != nil {
			return config, err
		}
	}
	if len(s.Task.Checkpoint) > 0 {
		err = json.Unmarshal(s.Task.Checkpoint, &config.Checkpoint)
	}
	return config, err
}

func (s *stretch) explored(a exploration.Activity, scene exploration.Scene) {
	if a.Kind == exploration.Began {
		s.show(a)
		return
	}
	deed := map[exploration.ActivityKind]string{
		exploration.Mapped: "Mapped", exploration.Wrote: "Published", exploration.Postponed: "Will retry", exploration.GaveUp: "Dropped",
	}[a.Kind]
	note := task.Note{Text: deed + ": " + a.Text, URL: a.URL}
	if a.Detail != "" {
		note.Details = []string{a.Detail}
	}
	s.reportScene(task.Report{Activity: &note}, scene)
}

func (s *stretch) reportScene(report task.Report, scene exploration.Scene) {
	report.Source = scene.Source
	s.report(report, scene.JPEG)
}

// permissions are the answers to the explorer's questions so far.
func (s *stretch) permissions() map[string]exploration.Answer {
	answers := map[string]exploration.Answer{}
	for _, q := range s.orders().Questions {
		if q.Answer != nil {
			answers[q.Key] = exploration.Answer(q.Answer.Text)
		}
	}
	return answers
}

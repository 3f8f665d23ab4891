package tasks

import (
	"context"
	"errors"
	"io"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"testhand/server/blob"
	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/readiness"
	"testhand/shared/run"
	"testhand/shared/task"
	"testhand/shared/testcase"
)

// How much of a project a model is told.
const (
	relatedCases       = 5
	offeredComponents  = 20
	runsInSummary      = 40
	deedsOnPage        = 5
	screenshotsOfCase  = 3
	maxScreenshotBytes = 1 << 20
	searchedReferences = 25
)

const pagesHeading = "Pages that recent runs saw, and what they did there:"

// describe gathers what planning is told of a project.
func (s *Service) describe(ctx context.Context, project string, a Authoring, settings run.Settings) (p task.Project, err error) {
	p.Credentials, p.Parameters = a.Credentials, slices.Sorted(maps.Keys(settings.Parameters))
	wanted := a.Prompt
	for _, message := range a.Conversation {
		if message.From == task.FromPerson {
			wanted += " " + message.Text
		}
	}
	if p.Related, err = s.nearest(ctx, project, wanted, false, relatedCases); err != nil {
		return p, err
	}
	if p.Components, err = s.nearest(ctx, project, wanted, true, offeredComponents); err != nil {
		return p, err
	}
	if p.Summary, err = s.summary(ctx, project); err != nil {
		return p, err
	}
	for _, id := range a.References {
		reference, err := s.reference(ctx, project, id)
		if err != nil {
			return p, err
		} else if len(reference.Screenshots) > 0 {
			p.References = append(p.References, reference)
		}
	}
	environments, err := s.Store.Environments().List(ctx, project)
	for _, e := range environments {
		p.Environments = append(p.Environments, task.Environment{Name: e.Name, URL: withoutUser(testcase.BaseURLIn(e.Settings.Parameters)), Credential: e.Settings.Credential})
	}
	return p, err
}

// withoutUser drops what may be a secret from an address.
func withoutUser(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	u.User, u.RawQuery, u.Fragment = nil, "", ""
	return u.String()
}

func (s *Service) nearest(ctx context.Context, project, text string, components bool, limit int) (cases []testcase.Case, err error) {
	found, err := s.Store.NearestCases(ctx, project, text, components, limit)
	for _, summary := range found {
		stored, err := s.Store.Case(ctx, project, summary.ID)
		if err != nil {
			return nil, err
		}
		cases = append(cases, readiness.Wording(stored.Case))
	}
	return cases, err
}

// findReferences picks the cases nearest to a prompt that have passed lately.
func (s *Service) findReferences(ctx context.Context, project, prompt string) (ids []string, err error) {
	found, err := s.Store.NearestCases(ctx, project, prompt, false, searchedReferences)
	for _, c := range found {
		if len(ids) < task.MaxReferences && !c.Manual && slices.ContainsFunc(c.Results, func(r store.CaseResult) bool { return r.Verdict == run.Passed }) {
			ids = append(ids, c.ID)
		}
	}
	return ids, err
}

// Screenshots returns the run in which a case last passed, and the names of a few of its files, spread over its pages.
func (s *Service) Screenshots(ctx context.Context, project string, c store.Case) (passed string, names []string, err error) {
	dataRow := c.Case.Runs()[0].DataRow
	if passed, err = s.Store.LastPass(ctx, store.Run{ProjectID: project, CaseID: c.ID, DataRow: dataRow}); passed == "" {
		return "", nil, err
	}
	result, err := s.Store.RunResult(ctx, passed)
	if refusal.IsNotFound(err) {
		return "", nil, nil
	}
	steps := slices.DeleteFunc(result.AllSteps(), func(step run.Step) bool { return step.Screenshot == "" })
	// The last step on a page shows the most of it.
	slices.Reverse(steps)
	steps = slices.CompactFunc(steps, func(a, b run.Step) bool { return a.URL == b.URL })
	for n := min(len(steps), screenshotsOfCase) - 1; n >= 0; n-- {
		names = append(names, path.Base(steps[n*len(steps)/min(len(steps), screenshotsOfCase)].Screenshot))
	}
	return passed, names, err
}

func (s *Service) reference(ctx context.Context, project, id string) (reference task.Reference, err error) {
	c, err := s.Store.Case(ctx, project, id)
	if err != nil {
		return reference, err
	}
	passed, names, err := s.Screenshots(ctx, project, c)
	reference.Title = readiness.Wording(c.Case).Title
	for _, name := range names {
		file, err := s.Blobs.Get(ctx, blob.RunKey(project, passed, name))
		if refusal.IsNotFound(err) {
			continue
		} else if err != nil {
			return reference, err
		}
		jpeg, err := io.ReadAll(io.LimitReader(file, maxScreenshotBytes))
		if err = errors.Join(err, file.Close()); err != nil {
			return reference, err
		} else if len(jpeg) < maxScreenshotBytes {
			reference.Screenshots = append(reference.Screenshots, jpeg)
		}
	}
	return reference, err
}

// summary is what has been written down about the app, and then what recent runs did on its pages, as far as there is room.
func (s *Service) summary(ctx context.Context, project string) (string, error) {
	summary, err := s.Store.AppSummary(ctx, project)
	if err != nil {
		return "", err
	}
	passes, err := s.Store.RecentPasses(ctx, project, runsInSummary)
	heading := "\n\n" + pagesHeading
	for _, line := range pagesSeen(passes) {
		if line = heading + "\n" + line; len(summary)+len(line) <= task.MaxSummary {
			summary, heading = summary+line, ""
		}
	}
	return strings.TrimSpace(summary), err
}

// valueInDeed is a case's data in a line of its trace. It may be a key or a PIN that went into a plain field.
var valueInDeed = regexp.MustCompile(`(?s)(^Typed|^Noted| made) ".*" (into|as|of) `)

func pagesSeen(passes []run.Run) (lines []string) {
	deeds := map[string][]string{}
	for _, pass := range passes {
		page := ""
		for _, step := range pass.AllSteps() {
			for _, done := range step.Done {
				if done = shortened(valueInDeed.ReplaceAllString(done, "$1 a value $2 "), 100); page != "" && len(deeds[page]) < deedsOnPage && !slices.Contains(deeds[page], done) {
					deeds[page] = append(deeds[page], done)
				}
			}
			if u, err := url.Parse(step.URL); err == nil && u.Host != "" {
				if page = shortened("/"+strings.TrimPrefix(u.Path, "/"), 100); deeds[page] == nil {
					deeds[page] = []string{}
				}
			}
		}
	}
	for _, page := range slices.Sorted(maps.Keys(deeds)) {
		lines = append(lines, strings.TrimSuffix(page+": "+strings.Join(deeds[page], "; "), ": "))
	}
	return lines
}

func keepSummary(ctx context.Context, tx *store.Store, project, summary string) error {
	// The pages are read anew each time, and would pile up.
	summary, _, _ = strings.Cut(summary, pagesHeading)
	if summary = strings.TrimSpace(summary); summary == "" {
		return nil
	}
	return tx.SetAppSummary(ctx, project, shortened(summary, task.MaxSummary))
}

package runs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/interpret"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// job gathers what a robot needs for a run. Recipes and credentials are those of this moment.
func (s *Service) job(ctx context.Context, r store.Run) (job protocol.Job, err error) {
	plan, err := s.Store.Plan(ctx, r.ExecutionID)
	if err != nil {
		return job, err
	}
	job.Lease, job.Settings = r.Lease(), plan.Settings
	if job.Case, err = s.Store.RunCase(ctx, r.ID); err != nil {
		return job, err
	}
	for _, parameters := range []*map[string]string{&job.Settings.Parameters, &job.Case.Case.Parameters, &job.Case.Case.RowValues} {
		if *parameters, err = s.Store.Reveal(r.ProjectID, *parameters); err != nil {
			return job, s.block(ctx, r, run.MissingValue, err.Error())
		}
	}
	if !run.Or(job.Settings.NoRecipes) {
		if job.Recipes, err = s.Store.Recipes(ctx, r.ProjectID, r.CaseKey); err != nil {
			return job, err
		}
	}
	if job.Settings.Model != "" {
		budget, err := s.Store.Budget(ctx, r.ProjectID)
		if err != nil {
			return job, err
		}
		if budget.MonthlyTokens > 0 {
			job.TokensLeft = new(budget.MonthlyTokens - budget.Used)
		}
	}
	names := credentialsOf(job.Case.Unpack(), job.Settings)
	if r.Type == store.TaskRun {
		if job.Task, err = s.Tasks.Work(ctx, r); err != nil {
			return job, err
		}
		names = job.Task.Credentials
	}
	if len(names) > 0 && job.Settings.CredentialFolder != "" {
		job.Envelopes, err = s.Store.Envelopes(ctx, job.Settings.CredentialFolder, r.Pool, names)
	}
	// Each robot that was sent it would hang up, and be sent it again.
	if err == nil && !protocol.Fits(job) {
		err = s.block(ctx, r, run.NotAllowed, fmt.Sprintf("its case, guidance and recipes come to more than %d MB", protocol.MaxMessageBytes>>20))
	}
	return job, err
}

// block ends a run that cannot be given to a robot. It returns a refusal.NotFound.
func (s *Service) block(ctx context.Context, r store.Run, code run.Code, why string) error {
	ending := store.Ending{Verdict: run.Blocked, Code: code, Reason: "The run could not start: " + why + "."}
	return errors.Join(s.finish(ctx, r, ending, nil), refusal.NotFound("run"))
}

// credentialsOf lists the names of the credentials that a run of a case is given.
func credentialsOf(c testcase.Case, settings run.Settings) (names []string) {
	uses, _ := interpret.Needs(c.Flat(), nil)
	for _, use := range uses {
		names = append(names, use.Name)
	}
	if settings.Credential != "" {
		names = append(names, settings.Credential)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// asksForAccount reports whether a case can get the default credential. Known remembers the sentences, which many cases share.
func asksForAccount(c testcase.Case, known map[string]bool) bool {
	texts := slices.Clone(c.Preconditions)
	for _, step := range c.Flat().Steps {
		texts = append(texts, step.Action)
	}
	return slices.ContainsFunc(texts, func(text string) bool {
		if _, seen := known[text]; !seen {
			known[text] = interpret.AsksForAccount(text)
		}
		return known[text]
	})
}

package runs

import (
	"context"
	"slices"

	"testhand/server/store"
	"testhand/shared/readiness"
	"testhand/shared/testcase"
)

// maxPreviewed bounds the runs whose steps a preview reads, since somebody is waiting for it.
const maxPreviewed = 2000

// Preview is what an order would come to. Its needs are those of the first 2,000 autonomous runs.
type Preview struct {
	Runs              int      `json:"runs"`
	Manual            int      `json:"manual" doc:"How many of the runs a person carries out."`
	MissingParameters []string `json:"missing_parameters" doc:"Those that some run needs and is not given."`
	Credentials       []string `json:"credentials" doc:"The names of those that the runs use, whether or not they exist."`
	NeedAccount       int      `json:"need_account" doc:"Runs that sign in without saying as whom, when there is no default credential."`
	NeedModel         int      `json:"need_model" doc:"Runs with a step that only a model, a recipe or a person can work out."`
}

// Preview says what an order needs, and stores nothing.
func (s *Service) Preview(ctx context.Context, project string, order Order) (Preview, error) {
	d, err := s.draftOf(ctx, project, order)
	if err != nil {
		return Preview{}, err
	}
	p, settings := Preview{Runs: len(d.runs), MissingParameters: []string{}, Credentials: []string{}}, d.plan.Settings
	var cases []testcase.Case
	for _, r := range d.runs {
		if r.Type == store.Manual {
			p.Manual++
		} else if len(cases) < maxPreviewed {
			c := r.Case.Unpack()
			cases, p.Credentials = append(cases, c), append(p.Credentials, credentialsOf(c, settings)...)
		}
	}
	slices.Sort(p.Credentials)
	p.Credentials = slices.Compact(p.Credentials)
	listed := map[string]bool{}
	for _, c := range readiness.Check(cases, readiness.Config{Parameters: settings.Parameters, DefaultCredential: settings.Credential}).Cases {
		for _, name := range c.MissingParameters {
			if key := testcase.NameKey(name); !listed[key] {
				p.MissingParameters, listed[key] = append(p.MissingParameters, name), true
			}
		}
		steps := slices.Concat(c.Preconditions, c.Steps)
		if slices.ContainsFunc(steps, func(step readiness.Step) bool { return step.NeedsModel }) {
			p.NeedModel++
		}
		if slices.ContainsFunc(steps, lacksAccount) {
			p.NeedAccount++
		}
	}
	return p, nil
}

func lacksAccount(step readiness.Step) bool {
	return slices.ContainsFunc(step.Findings, func(f readiness.Finding) bool { return f.Code == readiness.MissingCredential })
}

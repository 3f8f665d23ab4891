package runs

import (
	"context"
	"slices"

	"testhand/server/store"
	"testhand/shared/readiness"
	"testhand/shared/recipe"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// maxPreviewed bounds the runs whose steps a preview reads, since somebody is waiting for it.
const maxPreviewed = 2000

const maxUnreadNamed = 10

// Preview is what an order would come to. Its needs are those of the first 2,000 autonomous runs.
type Preview struct {
	Runs              int          `json:"runs"`
	Manual            int          `json:"manual" doc:"How many of the runs a person carries out."`
	MissingParameters []string     `json:"missing_parameters" doc:"Those that some run needs and is not given."`
	Credentials       []string     `json:"credentials" doc:"The names of those that the runs use, whether or not they exist."`
	NeedAccount       int          `json:"need_account" doc:"Runs that sign in without saying as whom, when there is no default credential."`
	NeedModel         int          `json:"need_model" doc:"Runs with a step that has no recipe, and that only a model or a person can work out."`
	Unread            []UnreadCase `json:"unread,omitempty" doc:"The first ten cases of those runs."`
}

// UnreadCase is a case with a step that needs a model or a person.
type UnreadCase struct {
	ID  string `json:"id,omitempty"`
	Key string `json:"key"`
}

// Preview says what an order needs, and stores nothing.
func (s *Service) Preview(ctx context.Context, project string, order Order) (Preview, error) {
	d, err := s.draftOf(ctx, project, order)
	if err != nil {
		return Preview{}, err
	}
	p, settings := Preview{Runs: len(d.runs), MissingParameters: []string{}, Credentials: []string{}}, d.plan.Settings
	var cases []testcase.Case
	ids := map[string]string{}
	for _, r := range d.runs {
		if r.Type == store.Manual {
			p.Manual++
		} else if len(cases) < maxPreviewed {
			c := r.Case.Unpack()
			ids[c.ID] = r.CaseID
			cases, p.Credentials = append(cases, c), append(p.Credentials, credentialsOf(c, settings)...)
		}
	}
	slices.Sort(p.Credentials)
	p.Credentials = slices.Compact(p.Credentials)
	recipes := map[string][]recipe.Recipe{}
	if !run.Or(settings.NoRecipes) {
		all, err := s.Store.AllRecipes(ctx, project)
		if err != nil {
			return p, err
		}
		for _, c := range all {
			recipes[c.CaseKey] = c.Recipes
		}
	}
	config := readiness.Config{Parameters: settings.Parameters, DefaultCredential: settings.Credential, Recipes: func(id string) []recipe.Recipe { return recipes[id] }}
	listed := map[string]bool{}
	for _, c := range readiness.Check(cases, config).Cases {
		for _, name := range c.MissingParameters {
			if key := testcase.NameKey(name); !listed[key] {
				p.MissingParameters, listed[key] = append(p.MissingParameters, name), true
			}
		}
		steps := slices.Concat(c.Preconditions, c.Steps)
		if slices.ContainsFunc(steps, func(step readiness.Step) bool { return step.NeedsModel }) {
			p.NeedModel++
			if named := (UnreadCase{ids[c.ID], c.ID}); len(p.Unread) < maxUnreadNamed && !slices.Contains(p.Unread, named) {
				p.Unread = append(p.Unread, named)
			}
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

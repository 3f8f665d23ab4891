package store

import (
	"context"
	"fmt"

	"testhand/server/refusal"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// Demo is what the last start left of the demo. It goes by IDs, so that its project and environment can be renamed.
type Demo struct {
	Project     string `json:"project"`
	Environment string `json:"environment"`
	// Address is where its app was served.
	Address string `json:"address"`
}

// DemoContent is what a demo project starts with.
type DemoContent struct {
	Name, Address, Credential string
	Cases                     []testcase.Case
}

// Demo returns the demo, which is empty if there has been none.
func (s *Store) Demo(ctx context.Context) (Demo, error) {
	demo, err := document[Demo](ctx, s, "demo", `SELECT doc FROM site WHERE name = 'demo'`)
	if refusal.IsNotFound(err) {
		err = nil
	}
	return demo, err
}

// RefreshDemo makes the demo's project if it is not there. In one that is, it changes only an address that is still the demo's own.
func (s *Store) RefreshDemo(ctx context.Context, content DemoContent) (demo Demo, err error) {
	err = s.Alone(ctx, func(tx *Store) error {
		if demo, err = tx.Demo(ctx); err != nil {
			return err
		}
		if _, err = tx.Project(ctx, demo.Project); refusal.IsNotFound(err) {
			demo, err = tx.createDemo(ctx, content)
		} else if err == nil {
			err = tx.moveDemo(ctx, demo, content.Address)
		}
		if err != nil {
			return err
		}
		demo.Address = content.Address
		return tx.do(ctx, `INSERT INTO site (name, doc) VALUES ('demo', ?) ON CONFLICT (name) DO UPDATE SET doc = excluded.doc`, asJSON(demo))
	})
	return demo, err
}

func (s *Store) createDemo(ctx context.Context, content DemoContent) (Demo, error) {
	// A case runs with the rights of its author.
	author, err := one[string](ctx, s, "administrator", `SELECT id FROM users WHERE administrator AND NOT disabled ORDER BY password_hash = '', id`)
	if err != nil {
		return Demo{}, err
	}
	project, err := s.CreateProject(ctx, content.Name)
	if err != nil {
		return Demo{}, fmt.Errorf("making its project: %w", err)
	}
	file := Import{Name: "the demo"}
	for _, c := range content.Cases {
		file.Cases = append(file.Cases, CaseContent{Case: c})
	}
	if _, err := s.ImportCases(ctx, project.ID, author, file); err != nil {
		return Demo{}, err
	}
	settings := run.Settings{Parameters: map[string]string{testcase.BaseURL: content.Address}, Credential: content.Credential}
	environment, err := s.Environments().Save(ctx, project.ID, Environment{Named{Name: content.Name}, settings})
	if err != nil {
		return Demo{}, err
	}
	smoke := Selection{Filter: &CaseFilter{Tags: []string{"smoke"}}}
	_, err = s.Sets().Save(ctx, project.ID, Set{Named: Named{Name: "Smoke test"}, Selection: smoke, Environment: environment.ID})
	return Demo{Project: project.ID, Environment: environment.ID}, err
}

func (s *Store) moveDemo(ctx context.Context, demo Demo, address string) error {
	environment, err := s.Environments().Get(ctx, demo.Project, demo.Environment)
	if refusal.IsNotFound(err) {
		return nil
	} else if err != nil || address == demo.Address || environment.Settings.Parameters[testcase.BaseURL] != demo.Address {
		return err
	}
	environment.Settings.Parameters[testcase.BaseURL] = address
	_, err = s.Environments().Save(ctx, demo.Project, environment)
	return err
}
